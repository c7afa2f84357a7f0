import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import pidtree from 'pidtree';
import type { Execution } from '@/lib/import/capture/record';

/** From the polite signal to SIGKILL. */
const GRACE_MS = 5000;
/** A process that was left running can hold the pipes open for good. */
const DRAIN_MS = 300;

export type Stop = NonNullable<Execution['stopped']>;

export interface Launch {
  /** Such as `The agent`, for the sentence on how it ended. */
  name: string;
  command: readonly string[];
  cwd: string;
  env: Record<string, string | undefined>;
  onOutput(stream: 'stdout' | 'stderr', chunk: Buffer): void;
  timeoutSeconds?: number;
  /** Its reason is a `Stop`. */
  signal?: AbortSignal;
  /** It takes this process's input. At a terminal it then gets Ctrl-C by itself, and is not sent another. */
  interactive?: boolean;
  /** It shares the terminal's output too, which then goes unrecorded. */
  terminal?: boolean;
}

export function shellWords(command: readonly string[]): string {
  return command
    .map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`))
    .join(' ');
}

export function inShell(line: string): string[] {
  return process.platform === 'win32' ? ['cmd', '/d', '/c', line] : ['/bin/sh', '-c', line];
}

/** Never rejects: a program that cannot be started ends as it would in a shell, with 127. */
export async function execute(launch: Launch): Promise<Execution> {
  const { command, cwd, env, signal, timeoutSeconds, interactive, terminal } = launch;
  const [program = '', ...args] = command;
  const sharesTerminal = Boolean(interactive && process.stdin.isTTY) || process.platform === 'win32';
  const output = terminal ? 'inherit' : 'pipe';
  const startedAt = Date.now();
  const child = spawn(program, args, {
    cwd,
    env: env as NodeJS.ProcessEnv,
    detached: !sharesTerminal,
    stdio: [interactive ? 'inherit' : 'ignore', output, output],
  });
  for (const stream of ['stdout', 'stderr'] as const)
    child[stream]?.on('data', (chunk: Buffer) => launch.onOutput(stream, chunk));
  const closed = once(child, 'close').catch(() => undefined);

  const signalAll = sharesTerminal ? signalTree : signalGroup;
  let stopped: Stop | null = null;
  const timers: NodeJS.Timeout[] = [];
  const stop = (reason: Stop): void => {
    stopped ??= reason;
    if (!interactive) child.kill('SIGTERM');
    else if (reason === 'timeout') void signalAll(child, 'SIGTERM');
    else if (!sharesTerminal) signalGroup(child, 'SIGINT');
    timers.push(setTimeout(() => void signalAll(child, 'SIGKILL'), GRACE_MS));
  };
  const onAbort = (): void => stop(signal?.reason as Stop);
  signal?.addEventListener('abort', onAbort);
  if (signal?.aborted) onAbort();
  if (timeoutSeconds) timers.push(setTimeout(stop, timeoutSeconds * 1000, 'timeout'));

  const [code, killedBy] = (await once(child, 'exit').catch((error: Error) => {
    launch.onOutput('stderr', Buffer.from(`${program}: command not found (${error.message})\n`));
    return [127, null];
  })) as [number | null, NodeJS.Signals | null];
  const endedAt = Date.now();
  signal?.removeEventListener('abort', onAbort);
  timers.forEach(clearTimeout);
  await Promise.race([closed, sleep(DRAIN_MS, undefined, { ref: false })]);
  for (const stream of [child.stdout, child.stderr]) stream?.destroy();

  const exitCode = code ?? 128 + (killedBy ? constants.signals[killedBy] : 0);
  return executionOf(launch, { startedAt, endedAt, exitCode, stopped });
}

export function executionOf(
  { name, command }: Launch,
  end: Omit<Execution, 'command' | 'ending'>,
): Execution {
  const { startedAt, endedAt, exitCode, stopped } = end;
  const [program, ...args] = command;
  const how = {
    timeout: `timed out after ${Math.round((endedAt - startedAt) / 1000)} seconds`,
    interrupt: 'was interrupted',
    none: `exited with code ${exitCode}`,
  };
  const isShell = program === inShell('')[0] && args.length === inShell('').length - 1;
  return {
    command: isShell ? (args.at(-1) ?? '') : shellWords(command),
    ...end,
    ending: `${name} ${how[stopped ?? 'none']}.`,
  };
}

function signalGroup({ pid }: ChildProcess, signal: NodeJS.Signals): void {
  if (pid) sendSignal(-pid, signal);
}

/** A child that shares the terminal is in this process's own group, so its descendants are looked up instead. */
async function signalTree(child: ChildProcess, signal: NodeJS.Signals): Promise<void> {
  const descendants = child.pid ? await pidtree(child.pid).catch(() => []) : [];
  child.kill(signal);
  for (const pid of descendants) sendSignal(pid, signal);
}

export function sendSignal(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // It has gone already.
  }
}
