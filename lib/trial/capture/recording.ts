// A run's folder as it is written. Everything that goes into it passes `Secrets` here or in the wire's log.
import { randomUUID } from 'node:crypto';
import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import type { Server } from 'node:net';
import path from 'node:path';
import { StringDecoder } from 'node:string_decoder';
import {
  CAPTURE_FILES as FILES,
  CAPTURE_VERSION,
  type CaptureRecord,
  type Execution,
} from '@/lib/import/capture/record';
import { jsonText, tryParseJson } from '@/lib/import/json';
import { execute, type Launch } from './execute';
import { startProxy, type Proxy, type Upstream } from './proxy';
import type { Secrets } from './secrets';
import { WireLog } from './wire-log';
import { changedFiles, diffOf, PRIVATE, WORKSPACE_LIMITS, type Snapshot } from './workspace';

/** Of each stream of output. The end says how a run ended, so past this the start goes. */
const MOST_OUTPUT = 20_000_000;
const MOST_TRACE_BYTES = 200_000_000;

export class Recording {
  readonly record: CaptureRecord;
  private readonly wires: WireLog[] = [];

  constructor(
    readonly folder: string,
    readonly secrets: Secrets,
    fields: Partial<CaptureRecord>,
  ) {
    this.record = {
      faultlineCapture: CAPTURE_VERSION,
      id: randomUUID(),
      startedAt: Date.now(),
      environment: {},
      agent: [],
      leftBehind: [],
      ...fields,
    };
    this.save();
  }

  /** Whole or not at all. */
  save(): void {
    this.write(`${FILES.record}.new`, `${JSON.stringify(this.record, null, 2)}\n`);
    renameSync(this.path(`${FILES.record}.new`), this.path(FILES.record));
  }

  /** Throws where the wire has gaps, which a reader would take for the agent's. */
  finish(): void {
    for (const { failure } of this.wires) if (failure) throw failure;
    this.record.endedAt = Date.now();
    this.save();
  }

  path(name: string): string {
    return path.join(this.folder, name);
  }

  read(name: string): string {
    return existsSync(this.path(name)) ? readFileSync(this.path(name), 'utf8') : '';
  }

  keep(name: string, text: string): void {
    this.write(name, this.secrets.text(text));
  }

  startProxy(upstream: Upstream, socket?: Server): Promise<Proxy> {
    const wire = new WireLog(this.path(FILES.wire), this.secrets);
    this.wires.push(wire);
    return startProxy(upstream, wire, this.secrets, socket);
  }

  /** Runs a program, and records its output line by line: in one file, or in two. */
  async run(
    launch: Omit<Launch, 'onOutput'> & Partial<Launch>,
    files: { stdout: string; stderr: string },
    start: typeof execute = execute,
  ): Promise<Execution> {
    const streams = { stdout: this.lineWriter(files.stdout), stderr: this.lineWriter(files.stderr) };
    // A full disk is reported once the program has ended. Thrown at once, it would leave the program running.
    let failure: Error | undefined;
    const execution = await start({
      ...launch,
      onOutput(stream, chunk) {
        try {
          streams[stream](chunk);
        } catch (error) {
          failure ??= error as Error;
        }
        launch.onOutput?.(stream, chunk);
      },
    });
    if (failure) throw failure;
    for (const write of Object.values(streams)) write(null);
    // Once more as a whole: for secrets of several lines, and keys that were first seen on the wire.
    for (const name of new Set(Object.values(files)))
      if (existsSync(this.path(name))) this.keep(name, this.read(name).slice(-MOST_OUTPUT));
    return { ...execution, command: this.secrets.text(execution.command) };
  }

  /** Keeps the texts that changed, and those that the wire names, which show what a read should have returned. */
  keepWorkspace(before: Snapshot, after: Snapshot, traces: readonly string[] = []): void {
    const changed = changedFiles(before, after).filter((file) => !traces.includes(file));
    const wire = this.read(FILES.wire);
    const named = [...before.keys()].filter(
      (file) => before.get(file)?.text && wire.includes(path.basename(file)),
    );
    for (const file of [...new Set([...changed, ...named])].slice(0, WORKSPACE_LIMITS.keptFiles)) {
      const [old, now] = [before.get(file)?.text, after.get(file)?.text];
      const name = this.secrets.text(file);
      if (old) this.keep(FILES.before + name, old);
      if (now && changed.includes(file)) this.keep(FILES.after + name, now);
    }
    if (changed.length > 0)
      this.write(
        FILES.diff,
        diffOf(before, after, changed, (text) => this.secrets.text(text)),
      );
    const listed = (files: Snapshot): object =>
      Object.fromEntries(
        [...files].map(([file, { size, stamp }]) => [this.secrets.text(file), `${size} ${stamp}`]),
      );
    this.write(
      FILES.listing,
      `${JSON.stringify({ before: listed(before), after: listed(after) }, null, 1)}\n`,
    );
  }

  /** The harness's own trace: a file, or a folder's files that were written during the run. */
  keepTrace(place: string): void {
    if (!existsSync(place)) return;
    const names = statSync(place).isDirectory() ? filesBelow(place) : [''];
    for (const name of names.filter((each) => !PRIVATE.test(each))) {
      const stats = statSync(path.join(place, name), { throwIfNoEntry: false });
      if (!stats?.isFile() || stats.size > MOST_TRACE_BYTES || stats.mtimeMs < this.record.startedAt - 1000)
        continue;
      const text = readFileSync(path.join(place, name), 'utf8');
      if (!text.includes('\0'))
        this.write(FILES.native + this.secrets.text(name || path.basename(place)), this.cleanTrace(text));
    }
  }

  /** JSON is cleaned value by value, so that it stays JSON. */
  private cleanTrace(text: string): string {
    const clean = (document: string): string => {
      const value = tryParseJson(document);
      return value === undefined ? this.secrets.text(document) : jsonText(this.secrets.json(value));
    };
    return tryParseJson(text) === undefined ? text.split('\n').map(clean).join('\n') : clean(text);
  }

  /** Null ends the last line. */
  private lineWriter(name: string): (chunk: Buffer | null) => void {
    const decoder = new StringDecoder();
    let [open, written] = ['', 0];
    return (chunk) => {
      const text = open + (chunk ? decoder.write(chunk) : decoder.end());
      const end = chunk && text.length < MOST_OUTPUT ? text.lastIndexOf('\n') + 1 : text.length;
      open = text.slice(end);
      if (end === 0) return;
      appendFileSync(this.path(name), this.secrets.text(text.slice(0, end)));
      if ((written += end) < 2 * MOST_OUTPUT) return;
      this.write(name, this.read(name).slice(-MOST_OUTPUT));
      written = MOST_OUTPUT;
    };
  }

  private write(name: string, text: string): void {
    mkdirSync(path.dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), text);
  }
}

/** Links are not followed: the agent may have made them, to files that it cannot read itself. */
function filesBelow(root: string, folder = ''): string[] {
  return readdirSync(path.join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    if (entry.isDirectory()) return filesBelow(root, `${folder}${entry.name}/`);
    return entry.isFile() ? [folder + entry.name] : [];
  });
}

export function proxyVariables({ url }: Proxy): Record<string, string> {
  return { OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_BASE: `${url}/v1`, ANTHROPIC_BASE_URL: url };
}
