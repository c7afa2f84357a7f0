import { InvalidArgumentError, type Command } from 'commander';
import { readSettings } from '@/lib/settings/settings';
import { isWebAddress } from '@/lib/settings/web-address';
import { NAME_FIELDS } from '@/lib/trace/names';
import type { CaptureOptions } from '@/lib/trial/capture/capture-command';
import { interruption } from './interruption';

const more = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function addCaptureCommand(program: Command): void {
  const command = program
    .command('capture')
    .description('run any agent behind a recording proxy, and write the run as a bundle')
    .usage('--out DIR [options] -- COMMAND...')
    .argument('<command...>', 'the agent; it must read OPENAI_BASE_URL or ANTHROPIC_BASE_URL')
    .requiredOption('--out <folder>', 'gets one new folder for this run')
    .option(
      '--upstream <url>',
      'the provider (default: the base URLs that are set, else OpenAI and Anthropic)',
      parseUrl,
    )
    .option('--verify <command>', 'a shell command, run afterwards; the run passed if it exits with 0')
    .option('--trace <path>', 'the agent’s own trace, where it is not in this folder; can be repeated', more)
    .option('--allow-env <name>', 'let this variable’s value into the bundle; can be repeated', more)
    .option('--timeout <seconds>', 'stop the agent after this long', parseSeconds)
    .option('--terminal', 'give the agent the terminal itself, and leave its output unrecorded')
    .option('--task <name>', 'set the run’s task');
  for (const field of NAME_FIELDS) command.option(`--${field} <name>`, `set the run’s ${field}`);
  command.action(capture);
}

/** Exits as the agent did, so that it can stand in the agent's place in a script. */
async function capture(command: string[], options: CaptureOptions): Promise<void> {
  const { captureCommand } = await import('@/lib/trial/capture/capture-command');
  const { redactPatterns } = readSettings();
  const { folder, record } = await captureCommand(command, options, {
    signal: interruption(),
    redactPatterns,
  });
  const [agent] = record.agent;
  console.error([agent?.ending, record.verify?.ending, `Recorded in ${folder}`].filter(Boolean).join(' '));
  process.exitCode = agent?.stopped === 'interrupt' ? 130 : agent?.exitCode;
}

function parseUrl(text: string): string {
  if (!isWebAddress(text)) throw new InvalidArgumentError('Expected an http:// or https:// address.');
  return text;
}

function parseSeconds(text: string): number {
  if (!(Number(text) > 0 && Number(text) < 2e6))
    throw new InvalidArgumentError('Expected a number of seconds.');
  return Number(text);
}
