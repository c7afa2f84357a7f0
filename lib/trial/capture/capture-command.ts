// `faultline capture`: one command, in the current folder and with the caller's own environment.
import { randomBytes } from 'node:crypto';
import path from 'node:path';
import { readPaths } from '@/lib/bundle/read-paths';
import { CAPTURE_FILES as FILES, type CaptureRecord } from '@/lib/import/capture/record';
import { isWebAddress } from '@/lib/settings/web-address';
import { inShell } from './execute';
import { proxyVariables, Recording } from './recording';
import { Secrets } from './secrets';
import { changedFiles, takeSnapshot, type Snapshot } from './workspace';

const MOST_TRACE_CANDIDATES = 20;

export interface CaptureOptions extends Partial<Pick<CaptureRecord, 'suite' | 'task' | 'harness' | 'model'>> {
  out: string;
  upstream?: string;
  verify?: string;
  trace?: string[];
  allowEnv?: string[];
  timeout?: number;
  terminal?: boolean;
}

export async function captureCommand(
  command: string[],
  options: CaptureOptions,
  { signal, redactPatterns }: { signal: AbortSignal; redactPatterns: RegExp[] },
): Promise<Recording> {
  const { out, upstream, verify, trace = [], allowEnv = [], timeout, terminal, ...names } = options;
  const [cwd, { env }] = [process.cwd(), process];
  const providers = {
    openai: upstream ?? (env.OPENAI_BASE_URL || env.OPENAI_API_BASE || 'https://api.openai.com/v1'),
    anthropic: upstream ?? (env.ANTHROPIC_BASE_URL || 'https://api.anthropic.com'),
  };
  if (!Object.values(providers).every(isWebAddress)) {
    throw new Error('A base URL in the environment is no http:// or https:// address.');
  }
  const allowed = Object.entries(env).filter((entry): entry is [string, string] =>
    allowEnv.includes(entry[0]),
  );
  const secrets = new Secrets(
    Object.fromEntries(Object.entries(env).filter(([name]) => !allowEnv.includes(name))),
    redactPatterns,
  );
  const folder = path.resolve(
    out,
    `${new Date().toISOString().replace(/\D/g, '').slice(0, 14)}-${randomBytes(2).toString('hex')}`,
  );
  const own = path.resolve(out) === cwd ? folder : path.resolve(out);
  const before = takeSnapshot(cwd, own);
  const environment = Object.fromEntries(
    allowed.map(([name, value]) => [name, secrets.text(`${name}=${value}`).slice(name.length + 1)]),
  );
  const recording = new Recording(folder, secrets, { ...names, environment });

  const proxy = await recording.startProxy(providers);
  const shown = {
    cwd,
    signal,
    onOutput: (stream: 'stdout' | 'stderr', chunk: Buffer) => void process[stream].write(chunk),
  };
  const direct = [env.NO_PROXY ?? env.no_proxy, '127.0.0.1'].filter(Boolean).join();
  const agentEnv = { ...env, ...proxyVariables(proxy), NO_PROXY: direct, no_proxy: direct };
  const agent = await recording
    .run(
      {
        ...shown,
        name: 'The agent',
        command,
        env: agentEnv,
        timeoutSeconds: timeout,
        interactive: true,
        terminal,
      },
      FILES,
    )
    .finally(() => proxy.stop());
  recording.record.agent.push(agent);
  recording.save();

  const after = takeSnapshot(cwd, own);
  const traces =
    trace.length > 0 ? trace.map((each) => path.relative(cwd, each)) : await findTraces(before, after);
  for (const each of traces) recording.keepTrace(path.resolve(each));
  recording.keepWorkspace(before, after, traces);
  if (verify && !signal.aborted) {
    const files = { stdout: FILES.verify, stderr: FILES.verify };
    recording.record.verify = await recording.run(
      { ...shown, name: 'The verifier', command: inShell(verify), env },
      files,
    );
  }
  recording.finish();
  return recording;
}

/** The files that the agent wrote and that some importer reads as a trace. */
async function findTraces(before: Snapshot, after: Snapshot): Promise<string[]> {
  const candidates = changedFiles(before, after).filter(
    (file) => after.has(file) && /\.(?:jsonl?|traj)$/.test(file),
  );
  const traces: string[] = [];
  for (const file of candidates.slice(0, MOST_TRACE_CANDIDATES)) {
    const { runs } = await readPaths([file]);
    if (runs.some(({ spans }) => spans.some(({ kind }) => kind === 'llm' || kind === 'tool')))
      traces.push(file);
  }
  return traces;
}
