// The trajectory of a benchmark trial, from the best file that the harness left.
import type { Span, Usage } from '@/lib/trace/span';
import { isTrajectory, readTrajectory } from './atif/trajectory';
import { readCallFiles } from './call-files';
import { ERROR_EVENT, NOT_A_LOG } from './harness-files';
import type { RunDraft, SourceFile } from './importer';
import { tryParseJson } from './json';
import { firstEvent, opensObject } from './json-lines';
import { readPochi } from './pochi';
import { isPochiLine } from './pochi/log';
import type { RunFolder } from './run-folder';
import { unwrapScreen } from './screen-events';
import { CachedFile } from './source/file';
import { readEpisodes } from './terminus/episodes';
import type { Transcript } from './transcript';
import { addUsage } from './usage';

export interface HarnessTrace {
  /** One for each session of the harness, in order. The spans' files are paths from the run's folder. */
  drafts: RunDraft[];
  /** The files that the drafts were read from. */
  paths: string[];
  /** Where the file is a terminal's screen: its text, with each event on one line. */
  screen?: string;
}

const TRACE_FILE = /\.(?:jsonl?|ndjson|traj|txt|log|out|pane)$/;
const TRAJECTORY = /(?:^|\/)trajectory\.json$/;
const SCREEN = /\.(?:txt|log|out|pane)$/;

/** A harness's home folder can hold thousands of files; its sessions are among the first. */
const MAX_CANDIDATES = 200;

/**
 * ATIF comes first, unless it has no step of the agent. Pochi's own log comes before that, because Pochi's ATIF leaves out
 * failed calls' errors and exit codes.
 */
export function findTrace(run: RunFolder, paths: string[]): HarnessTrace | null {
  const candidates = paths
    .filter((path) => TRACE_FILE.test(path) && !NOT_A_LOG.test(path))
    .slice(0, MAX_CANDIDATES);
  // A broken trajectory is reported even where another file stands in for it.
  for (const path of candidates) if (TRAJECTORY.test(path)) run.object(path);
  const readers = [
    () => pochiTrace(run, candidates),
    () => atifTrace(run, candidates),
    () => sessionTrace(run, candidates, readCallFiles(run, paths)),
    () => terminusTrace(run, paths),
    () => screenTrace(run, candidates),
  ];
  let hollow: HarnessTrace | null = null;
  for (const read of readers) {
    const trace = read();
    if (trace && countSteps(trace.drafts) > 0) return withLastError(run, candidates, trace);
    hollow ??= trace;
  }
  return hollow && withLastError(run, candidates, hollow);
}

/** A session file and its ATIF often stop without a word, where what the harness printed ends with the cause. */
function withLastError(run: RunFolder, candidates: string[], trace: HarnessTrace): HarnessTrace {
  const last = trace.drafts.at(-1);
  if (!last?.spans || last.spans.at(-1)?.error) return trace;
  for (const path of candidates.filter((other) => other.endsWith('.txt') && !trace.paths.includes(other))) {
    const end = run.text(path)?.trimEnd() ?? '';
    if (!ERROR_EVENT.test(end.slice(end.lastIndexOf('\n') + 1))) continue;
    const [printed] = located(run.attempt(path, (file) => run.context.readNested(file)) ?? [], path).drafts;
    const failure = printed?.spans?.at(-1);
    if (failure?.kind !== 'llm' || failure.error === null) continue;
    last.spans.push({ ...failure, id: 'last-error', parentId: null, usage: null });
    last.ending = printed?.ending;
    break;
  }
  return trace;
}

function pochiTrace(run: RunFolder, candidates: string[]): HarnessTrace | null {
  for (const path of candidates.filter((candidate) => /(?:^|\/)pochi\//.test(candidate)).reverse()) {
    const draft = run.attempt(path, (file) =>
      isPochiLine(firstEvent(file.text())) ? readPochi(file) : null,
    );
    if (draft) return located([draft], path);
  }
  return null;
}

function atifTrace(run: RunFolder, candidates: string[]): HarnessTrace | null {
  for (const path of candidates.filter((candidate) => TRAJECTORY.test(candidate))) {
    const folder = run.folder.folder(path.slice(0, path.lastIndexOf('/') + 1));
    const draft = run.attempt(path, (file) => {
      const value = file.json();
      return folder && isTrajectory(value) ? readTrajectory(value, file, folder, run.context) : null;
    });
    if (draft) return located([draft], path);
  }
  return null;
}

/** Each request of a log of calls reads as a conversation, so a session's own log stands in only where it is as full. */
function sessionTrace(run: RunFolder, candidates: string[], calls: HarnessTrace | null): HarnessTrace | null {
  const native = nativeTrace(
    run,
    candidates.filter((path) => !calls?.paths.includes(path)),
  );
  return calls && (!native || fullness(calls) > fullness(native)) ? calls : native;
}

/** Harnesses often leave one run twice, as a session file and as what they printed: the fullest counts. */
function nativeTrace(run: RunFolder, candidates: string[]): HarnessTrace | null {
  const byKind = new Map<string, HarnessTrace>();
  for (const path of candidates) {
    if (/\/subagents\//.test(path)) continue;
    const drafts = run.attempt(path, (file) => (holdsJson(file) ? run.context.readNested(file) : null));
    if (!drafts?.some((draft) => draft.spans?.length)) continue;
    const found = located(drafts, path);
    // Session files side by side, each with an id of its own, are one harness started several times.
    const kind = `${path.slice(0, path.lastIndexOf('/'))}/*${path.slice(path.lastIndexOf('.'))}`;
    const known = byKind.get(kind);
    const isNewSession = known?.drafts.every(
      ({ sourceId, harness }) =>
        sourceId && sourceId !== drafts[0]?.sourceId && harness === drafts[0]?.harness,
    );
    if (known && isNewSession)
      byKind.set(kind, { drafts: known.drafts.concat(found.drafts), paths: [...known.paths, path] });
    else byKind.set(known ? path : kind, found);
  }
  const [best] = [...byKind.values()].sort((a, b) => fullness(b) - fullness(a));
  best?.drafts.sort((a, b) => startOf(a) - startOf(b));
  return best ?? null;
}

function terminusTrace(run: RunFolder, paths: string[]): HarnessTrace | null {
  const draft = readEpisodes(run, paths);
  return draft && { drafts: [draft], paths: [] };
}

/** A harness's events on a terminal's screen. Only a known harness counts: the agent may have printed any JSON there. */
function screenTrace(run: RunFolder, candidates: string[]): HarnessTrace | null {
  const traces = candidates
    .filter((path) => SCREEN.test(path))
    .flatMap((path) => {
      const screen = run.file(path);
      const text = run.text(path) ?? '';
      if (!screen || !text.includes('{"')) return [];
      const lines = unwrapScreen(text);
      const bytes = new TextEncoder().encode(
        lines.filter((line) => opensObject(line) && tryParseJson(line)).join('\n'),
      );
      const read = (limit = bytes.length, offset = 0): Uint8Array => bytes.subarray(offset, offset + limit);
      const events = new CachedFile(screen.path, { path: screen.path, size: bytes.length, read }, new Set());
      const drafts = run.context.readNested(events)?.filter(({ harness }) => harness) ?? [];
      return drafts.length > 0 ? [{ ...located(drafts, path), screen: lines.join('\n') }] : [];
    });
  return traces.sort((a, b) => fullness(b) - fullness(a))[0] ?? null;
}

function holdsJson(file: SourceFile): boolean {
  return file.peek().length > 0 || firstEvent(file.text()) !== null;
}

function located(drafts: RunDraft[], path: string): HarnessTrace {
  const folder = path.slice(0, path.lastIndexOf('/') + 1);
  const spans = drafts.flatMap((draft) => draft.spans ?? []);
  for (const span of spans) span.source = { ...span.source, file: folder + span.source.file };
  return { drafts, paths: [path] };
}

export function countSteps(drafts: RunDraft[], kinds: Span['kind'][] = ['llm', 'tool']): number {
  return drafts.reduce(
    (sum, { spans = [] }) =>
      sum + spans.filter((span) => kinds.includes(span.kind) && hasContent(span)).length,
    0,
  );
}

function hasContent({ kind, output, reasoning, error }: Span): boolean {
  return kind !== 'llm' || Boolean(output ?? reasoning ?? error);
}

/** Tool calls decide, then whether the log has the prompt, then the rest. */
function fullness({ drafts }: HarnessTrace): number {
  return (
    countSteps(drafts, ['tool']) + (countSteps(drafts, ['user']) > 0 ? 0.5 : 0) + countSteps(drafts) / 1e9
  );
}

function startOf({ startedAt, spans }: RunDraft): number {
  return startedAt ?? spans?.find((span) => span.startedAt !== null)?.startedAt ?? 0;
}

/** What the harness's own records say that it used. */
export function tracedUsage(drafts: RunDraft[]): Usage | null {
  const usages = drafts.flatMap(({ tokens, costUsd = null, spans = [] }) =>
    tokens ? [{ ...tokens, costUsd }] : spans.map(({ usage }) => usage),
  );
  return usages.reduce(addUsage, null);
}

/** Hangs the trace's spans below a phase. They keep their ids, unless another span of the run has one already. */
export function graft(transcript: Transcript, trace: HarnessTrace, parentId: string): void {
  for (const { spans = [] } of trace.drafts) {
    const renamed = new Map<string, string>();
    const seen = new Set<string>();
    for (const span of spans) {
      const { id } = span;
      transcript.adopt(span);
      if (span.id !== id && !seen.has(id)) renamed.set(id, span.id);
      seen.add(id);
    }
    for (const span of spans)
      span.parentId = span.parentId === null ? parentId : (renamed.get(span.parentId) ?? span.parentId);
  }
}
