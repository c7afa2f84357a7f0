// The programs of one run: its set-up, its harness and its verifier.
import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CAPTURE_FILES as FILES, type Execution } from '@/lib/import/capture/record';
import { execute, inShell, sendSignal, type Launch } from './capture/execute';
import { proxyVariables, type Recording } from './capture/recording';
import { takeSnapshot } from './capture/workspace';
import type { Harness } from './harness';
import { RunFolders } from './run-folders';
import { harnessFiles, type Limits } from './sandbox/bubblewrap';
import { Sandbox } from './sandbox/sandbox';
import { copyTaskFiles } from './task-files';

/** For a harness's own signal to reach the processes that it started. */
const SETTLE_MS = 500;

export interface Setting {
  harness: Harness;
  /** Where the harness is installed. */
  install: string;
  /** With none, the programs run as the caller. */
  sandbox: Limits | null;
  wrapper: readonly string[];
  timeoutSeconds: number;
}

export interface Session {
  model: { name: string; url: string; key?: string };
  /** A second prompt resumes the first session. */
  prompts: string[];
  signal: AbortSignal;
}

export class Workbench {
  private readonly folders = new RunFolders();
  readonly workspace = this.folders.workspace;
  private readonly sandbox: Sandbox | null;

  constructor(
    private readonly recording: Recording,
    private readonly setting: Setting,
  ) {
    const { sandbox: limits, install, harness } = setting;
    const readable = [...harnessFiles(install, harness.command), ...(limits?.readable ?? [])];
    this.sandbox = limits && new Sandbox({ ...limits, readable }, this.folders.all);
  }

  write(file: string, text: string, folder = this.workspace): void {
    mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    writeFileSync(path.join(folder, file), text);
  }

  read(file: string): string | null {
    return existsSync(path.join(this.workspace, file))
      ? readFileSync(path.join(this.workspace, file), 'utf8')
      : null;
  }

  /** False where it failed, so that the agent cannot start. */
  async setUp(command: string, signal: AbortSignal): Promise<boolean> {
    const setup = await this.shell('The set-up', command, FILES.setup, { signal });
    this.recording.record.setup = setup;
    return setup.exitCode === 0;
  }

  /** Runs the harness with an empty environment, a temporary home and a dummy key, and records all that it did. */
  async runAgent({ model, prompts, signal }: Session): Promise<void> {
    const {
      recording,
      setting: { harness, timeoutSeconds },
    } = this;
    const dummy = `dummy-${randomBytes(12).toString('hex')}`;
    if (model.key) recording.secrets.add(model.key);
    recording.secrets.add(dummy);
    const before = takeSnapshot(this.workspace, '');
    const proxy = await recording.startProxy(
      {
        openai: model.url,
        anthropic: model.url,
        key: model.key ? { dummy, real: model.key } : undefined,
      },
      await this.sandbox?.listen(),
    );
    for (const [turn, task] of prompts.entries()) {
      const fill = this.filler({ task, model: model.name, baseUrl: `${proxy.url}/v1`, key: dummy });
      for (const [file, content] of Object.entries(harness.files)) {
        this.write(
          file,
          typeof content === 'string'
            ? fill(content)
            : JSON.stringify(content, (_, value: unknown) =>
                typeof value === 'string' ? fill(value) : value,
              ),
          this.folders.home,
        );
      }
      const env = {
        ...this.folders.environment(),
        ...Object.fromEntries(harness.passEnv.map((name) => [name, process.env[name]])),
        ...proxyVariables(proxy),
        ...{
          OPENAI_API_KEY: dummy,
          ANTHROPIC_API_KEY: dummy,
          FAULTLINE_TASK: task,
          FAULTLINE_MODEL: model.name,
          FAULTLINE_TRACE: this.folders.trace,
        },
        ...Object.fromEntries(Object.entries(harness.env).map(([name, value]) => [name, fill(value)])),
      };
      const command = [...this.setting.wrapper, ...((turn > 0 && harness.resume) || harness.command)].map(
        fill,
      );
      const execution = await recording
        .run(
          { name: 'The agent', command, cwd: this.workspace, env, signal, timeoutSeconds },
          FILES,
          this.start,
        )
        .catch(async (error: unknown) => {
          await proxy.stop();
          throw error;
        });
      recording.record.agent.push(execution);
      if (execution.exitCode !== 0 || execution.stopped) break;
    }
    await proxy.stop();
    if (this.folders.running().length > 0) await sleep(SETTLE_MS);
    recording.record.leftBehind = this.folders
      .running()
      .map(({ command }) => recording.secrets.text(command));
    recording.keepTrace(this.folders.trace);
    recording.keepWorkspace(before, takeSnapshot(this.workspace, ''));
  }

  /** The tests are copied in only now, to a folder whose name the agent never had. A server that it started runs on. */
  async verify(
    command: string,
    options: { tests?: string; env?: object; timeoutSeconds?: number; signal: AbortSignal },
  ): Promise<void> {
    const tests = this.gradingFolder('tests', options.tests);
    const env = { HOME: this.gradingFolder('home'), TESTS: tests, ...options.env };
    this.recording.record.verify = await this.shell('The verifier', command, FILES.verify, {
      ...options,
      env,
    });
  }

  /** Ends what still runs in these folders, and removes them. */
  async clear(): Promise<void> {
    if (this.sandbox) await this.sandbox.close();
    else for (const { pid } of this.folders.running()) sendSignal(pid, 'SIGKILL');
    this.folders.remove();
  }

  private readonly start = (launch: Launch): Promise<Execution> =>
    this.sandbox ? this.sandbox.execute(launch) : execute(launch);

  /** Filled out of the sandbox's reach, where nothing that the agent left running can redirect the copy. */
  private gradingFolder(name: string, content?: string): string {
    const draft = mkdtempSync(path.join(this.folders.root, `${name}-`));
    if (content) copyTaskFiles(content, draft);
    const folder = path.join(this.folders.grading, path.basename(draft));
    renameSync(draft, folder);
    return folder;
  }

  private shell(
    name: string,
    line: string,
    file: string,
    options: { env?: object; timeoutSeconds?: number; signal: AbortSignal },
  ): Promise<Execution> {
    const { signal, timeoutSeconds = this.setting.timeoutSeconds } = options;
    const command = [...this.setting.wrapper.map(this.filler({})), ...inShell(line)];
    const env = { ...this.folders.environment(), ...options.env };
    return this.recording.run(
      { name, command, cwd: this.workspace, env, signal, timeoutSeconds },
      { stdout: file, stderr: file },
      this.start,
    );
  }

  private filler(values: Record<string, string>): (text: string) => string {
    return this.folders.filler({ install: this.setting.install, ...values });
  }
}
