// Whether a grid's tasks run in the sandbox, settled before anything has run.
import { errorMessage } from '@/lib/words/errors';
import type { TrialConfig } from '../config';
import { RunFolders } from '../run-folders';
import { execute, inShell, shellWords, type Launch } from '../capture/execute';
import { namedFiles, type Limits } from './bubblewrap';
import { Sandbox } from './sandbox';

const PATIENCE_SECONDS = 120;
const OPT_OUT = 'To let the models’ commands run as you, on this machine, pass --no-sandbox.';

/**
 * Null where the config's wrapper is a sandbox itself, or where there is none and only the user's own commands run.
 * Throws where a real model's commands would run as the user. `file` is the config's own.
 */
export async function chooseSandbox(config: TrialConfig, file: string, out: string): Promise<Limits | null> {
  const { sandbox, tasks, wrapper, models } = config;
  const folders = new RunFolders();
  const limits = {
    network: sandbox.network,
    readable: [...sandbox.readable, ...namedFiles(wrapper)],
    hidden: [file, out, ...tasks.flatMap(({ tests }) => tests ?? [])],
  };
  const box = new Sandbox(limits, folders.all);
  const fill = folders.filler({ install: folders.home });
  let output = '';
  const wrapped = (line: string): Launch => ({
    name: 'The wrapper',
    command: [...wrapper.map(fill), ...inShell(line)],
    cwd: folders.workspace,
    env: folders.environment(),
    timeoutSeconds: PATIENCE_SECONDS,
    onOutput: (_, chunk) => (output += chunk.toString()),
  });
  try {
    // A container cannot start inside the sandbox. It is told from `nice` or `env` by what it keeps out of sight.
    if (wrapper.length > 0 && (await execute(wrapped(`test ! -e ${shellWords([file])}`))).exitCode === 0)
      return null;
    output = '';
    const tried = await box.execute(wrapped('true')).catch((error: unknown) => {
      if (models.every((model) => typeof model === 'string')) return null;
      throw new Error(
        `There is no sandbox for the models’ commands (${errorMessage(error)}). It needs Linux, bubblewrap ` +
          `and user namespaces: see docs/trial.md. ${OPT_OUT}`,
      );
    });
    if (tried && tried.exitCode !== 0)
      throw new Error(
        `The wrapper does not start inside the sandbox (${output.trim() || tried.ending}). ${OPT_OUT}`,
      );
    return tried && limits;
  } finally {
    await box.close();
    folders.remove();
  }
}
