// One run's sandbox, from outside. All that comes out of it is checked, as a model's commands run there.
import { spawn, type ChildProcess, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { Server } from 'node:net';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { z } from 'zod';
import { executionSchema, type Execution } from '@/lib/import/capture/record';
import { tryParseJson } from '@/lib/import/json';
import { packageRoot } from '@/lib/settings/package-root';
import { executionOf, type Launch, type Stop } from '../capture/execute';
import { bubblewrapArguments, type Limits } from './bubblewrap';
import type { Order } from './resident';

const RESIDENT = '/run/faultline/sandbox.cjs';
/** The resident keeps a command's time limit. This long after it, the resident itself must have been stopped. */
const OVERDUE_SECONDS = 15;
/** As a shell reports SIGKILL. */
const KILLED = 137;

const reportSchema = z.union([
  z.object({ stream: z.enum(['stdout', 'stderr']), base64: z.string() }),
  executionSchema,
]);
export type Report = z.output<typeof reportSchema>;

interface Resident {
  child: ChildProcess;
  /** Resolves, once it has ended, to what it or bubblewrap complained of. */
  ended: Promise<string>;
}

export class Sandbox {
  private resident: Resident | null = null;
  private onReport: (report: Report) => void = () => undefined;

  constructor(
    private readonly limits: Limits,
    private readonly writable: readonly string[],
  ) {}

  /** A listening socket on the sandbox's loopback: the one way out of it. */
  async listen(): Promise<Server> {
    const resident = await this.started();
    order(resident, 'listen');
    const [, server] = await nextMessage(resident);
    if (!(server instanceof Server)) throw new Error('The sandbox gave no socket for the proxy.');
    return server;
  }

  /** As `execute`, for one command at a time. Where the command ends the whole sandbox, the next gets a new one. */
  async execute(launch: Launch): Promise<Execution> {
    const { name, command, cwd, env, signal, timeoutSeconds = 0 } = launch;
    const resident = await this.started();
    const startedAt = Date.now();
    let stopped: Stop | null = null;
    const stop = (reason: Stop): void => {
      stopped = reason;
      resident.child.kill('SIGKILL');
    };
    const onAbort = (): void => stop(signal?.reason as Stop);
    const timer = timeoutSeconds && setTimeout(stop, (timeoutSeconds + OVERDUE_SECONDS) * 1000, 'timeout');
    signal?.addEventListener('abort', onAbort);
    const reported = new Promise<Execution>((resolve) => {
      this.onReport = (report) =>
        'stream' in report
          ? launch.onOutput(report.stream, Buffer.from(report.base64, 'base64'))
          : resolve(report);
    });
    if (signal?.aborted) onAbort();
    else order(resident, { name, command, cwd, env, timeoutSeconds });
    const execution = await Promise.race([
      reported,
      resident.ended.then(() =>
        executionOf(launch, { startedAt, endedAt: Date.now(), exitCode: KILLED, stopped }),
      ),
    ]);
    clearTimeout(timer);
    signal?.removeEventListener('abort', onAbort);
    return execution;
  }

  /** Ends every process in it. */
  async close(): Promise<void> {
    this.resident?.child.kill('SIGKILL');
    await this.resident?.ended;
  }

  private async started(): Promise<Resident> {
    if (this.resident) return this.resident;
    const program = ['--ro-bind', path.join(packageRoot(), 'dist/sandbox.cjs'), RESIDENT];
    const child = spawn(
      'bwrap',
      [...bubblewrapArguments(this.limits, this.writable), ...program, process.execPath, RESIDENT],
      {
        // Its environment can be read from inside.
        env: { PATH: process.env.PATH } as unknown as NodeJS.ProcessEnv,
        detached: true,
        stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
      },
    );
    await once(child, 'spawn').catch((cause: unknown) => {
      throw new Error('bubblewrap is not installed', { cause });
    });
    const { stdout, stderr } = child as ChildProcessWithoutNullStreams;
    createInterface(stdout).on('line', (line) => {
      const report = reportSchema.safeParse(tryParseJson(line)).data;
      if (report) this.onReport(report);
    });
    const ended = text(stderr).finally(() => (this.resident = null));
    this.resident = { child, ended };
    await nextMessage(this.resident);
    return { child, ended };
  }
}

/** An order that cannot be sent shows as the resident's end. */
function order({ child }: Resident, message: Order): void {
  child.send(message, () => undefined);
}

function nextMessage({ child, ended }: Resident): Promise<unknown[]> {
  return Promise.race([
    once(child, 'message'),
    ended.then((complaint) => Promise.reject(new Error(complaint.trim() || 'The sandbox has ended.'))),
  ]);
}
