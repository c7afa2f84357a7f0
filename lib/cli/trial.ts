import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { CAPTURE_FILES, type CaptureRecord } from '@/lib/import/capture/record';
import { readSettings } from '@/lib/settings/settings';
import { liesWithin } from '@/lib/trial/task-files';
import { errorMessage } from '@/lib/words/errors';
import { plural } from '@/lib/words/figures';
import { WrongCall } from './exit-codes';
import { interruption } from './interruption';
import { printable } from './terminal';

const NEEDS_MORE =
  '  It ended before any model call. If it needs your files or the network, set "sandbox" in the config and remove this run.';

interface Options {
  out?: string;
  probe?: string[];
  cache: string;
  concurrency?: number;
  installOnly?: boolean;
  sandbox: boolean;
}

export function addTrialCommand(program: Command): void {
  program
    .command('trial')
    .description('run a grid of harnesses, models and tasks, or the probe suite')
    .argument('[config]', 'a JSON file: see docs/trial.md')
    .option('--probe <harness...>', 'with no config: run the probe suite on these harnesses')
    .option('--out <folder>', 'gets the runs; those that it already holds are not made again')
    .option('--concurrency <runs>', 'how many to run at once', parseCount)
    .addOption(
      new Option('--cache <folder>', 'where harnesses are installed')
        .env('FAULTLINE_HARNESS_CACHE')
        .default(path.join(homedir(), '.cache', 'faultline'), '~/.cache/faultline'),
    )
    .option('--install-only', 'install the harnesses and stop, so that the trial can run offline')
    .option(
      '--no-sandbox',
      'let the models’ commands run as you, with all that you can read, change and reach',
    )
    .action(trial);
}

async function trial(
  file: string | undefined,
  { out, probe, cache, concurrency, installOnly, sandbox: wantsSandbox }: Options,
): Promise<void> {
  const { probeConfig, readTrialConfig } = await import('@/lib/trial/config');
  const { planRuns, runGrid, unfinished } = await import('@/lib/trial/grid');
  const { installHarness } = await import('@/lib/trial/harness');
  const { chooseSandbox } = await import('@/lib/trial/sandbox/choose');
  if (!file === !probe) throw new WrongCall('Give a config file or --probe, and not both.');
  if (!out && !installOnly) throw new WrongCall('Name a folder for the runs with --out.');
  const config = asWrongCall(() => (file ? readTrialConfig(file) : probeConfig(probe ?? [])));
  const sandbox =
    wantsSandbox && file && out && !installOnly && config.tasks.length > 0
      ? await chooseSandbox(config, path.resolve(file), path.resolve(out)).catch(refuse)
      : null;
  const announce = (packages: string[]): void => console.error(`Installing ${packages.join(', ')}`);
  const installs = new Map(
    config.harnesses.map((harness) => [harness.name, installHarness(harness, path.resolve(cache), announce)]),
  );
  if (!out || installOnly) return;

  const holder = config.tasks.find(({ files, tests }) =>
    [files, tests].some((each) => each && liesWithin(out, each)),
  );
  if (holder)
    throw new WrongCall(`${out} lies inside a folder of the task ${holder.name}. Choose another --out.`);
  const planned = planRuns(config);
  const runs = asWrongCall(() => unfinished(planned, out));
  if (runs.length < planned.length)
    console.error(`${out} already holds ${planned.length - runs.length} of the ${planned.length} runs.`);
  const signal = interruption();
  await runGrid(runs, {
    ...{ ...config, out, installs, sandbox, signal, redactPatterns: readSettings().redactPatterns },
    concurrency: concurrency ?? config.concurrency,
    onDone({ folder, sandboxed }, record, done) {
      console.error(`[${done}/${runs.length}] ${folder}: ${printable(resultOf(record))}`);
      const neverStarted =
        record.agent.some(({ exitCode, stopped }) => exitCode !== 0 && !stopped) &&
        !statSync(path.join(out, folder, CAPTURE_FILES.wire), { throwIfNoEntry: false })?.size;
      if (sandbox && sandboxed && (neverStarted || record.setup?.exitCode)) console.error(NEEDS_MORE);
    },
  });
  if (signal.aborted) process.exitCode = 130;
  console.log(
    signal.aborted
      ? 'Interrupted. The same command goes on from here.'
      : `${plural(planned.length, 'run')} in ${out}. Next: faultline scores ${out}`,
  );
}

function resultOf({ probe, verify, setup }: CaptureRecord): string {
  if (probe) return [probe.verdict, probe.why].filter(Boolean).join('. ');
  if (!verify || verify.stopped) return (verify ?? setup)?.ending ?? 'not graded';
  return verify.exitCode === 0 ? 'passed' : 'failed';
}

function asWrongCall<Value>(read: () => Value): Value {
  try {
    return read();
  } catch (error) {
    return refuse(error);
  }
}

function refuse(error: unknown): never {
  throw new WrongCall(errorMessage(error));
}

function parseCount(text: string): number {
  if (!/^[1-9]\d{0,2}$/.test(text)) throw new InvalidArgumentError('Expected 1 to 999.');
  return Number(text);
}
