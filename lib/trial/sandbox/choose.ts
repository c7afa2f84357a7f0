// Whether a grid's tasks run in the sandbox, settled before anything has run.
import { existsSync } from 'node:fs';
import { errorMessage } from '@/lib/words/errors';
import type { Task, TrialConfig } from '../config';
import { RunFolders } from '../run-folders';
import { execute, inShell, shellWords, type Launch } from '../capture/execute';
import { namedFiles, type Limits } from './bubblewrap';
import { Sandbox } from './sandbox';

const PATIENCE_SECONDS = 120;
const OPT_OUT = 'To let the models’ commands run as you, on this machine, pass --no-sandbox.';
/** A word of a shell command that is an absolute path, unless the command only checks that nothing is there. */
const NEEDED_PATH = /(?<=^|[\s'"=(<])(?<!! -[def] ['"]?)\/[^\s'"`;:&|()<>]+/g;

/**
 * Null where the config's wrapper is a sandbox itself, or where there is none and only the user's own commands run.
 * Throws where a real model's commands would run as the user, or a task needs what the sandbox does not show.
 * `file` is the config's own.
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
    // Its exit code would not tell, as one that pipes the output to a log ends with 0 whatever happens.
    if (wrapper.length > 0) await execute(wrapped(`test -e ${shellWords([file])}; echo "config-missing=$?"`));
    if (output.includes('config-missing=1')) return null;
    output = '';
    const tried = await box.execute(wrapped('true')).catch((error: unknown) => {
      if (models.every((model) => typeof model === 'string')) return null;
      throw new Error(
        `There is no sandbox for the models’ commands (${errorMessage(error)}). It needs Linux, bubblewrap ` +
          `and user namespaces: see docs/trial.md. ${OPT_OUT}`,
      );
    });
    if (!tried) return null;
    if (tried.exitCode !== 0)
      throw new Error(
        `The wrapper does not start inside the sandbox (${output.trim() || tried.ending}). ${OPT_OUT}`,
      );
    // Every run would otherwise count as the model's failure.
    for (const [place, task] of neededPlaces(tasks)) {
      const { exitCode } = await box.execute({ ...wrapped(''), command: ['test', '-e', place] });
      if (exitCode !== 0)
        throw new Error(
          `${task}: its commands name ${place}, which the sandbox does not show. Put it in the task’s "files" or ` +
            `"tests", or in "sandbox.readable", where the agent can read it too: see docs/trial.md.`,
        );
    }
    return limits;
  } finally {
    await box.close();
    folders.remove();
  }
}

/** What set-ups and verifiers name on this machine, each with a task that does. */
function neededPlaces(tasks: readonly Task[]): Map<string, string> {
  return new Map(
    tasks.flatMap(({ name, setup = '', verify }) =>
      [...`${setup}\n${verify}`.matchAll(NEEDED_PATH)]
        .filter(([place]) => existsSync(place))
        .map(([place]) => [place, name] as const),
    ),
  );
}
