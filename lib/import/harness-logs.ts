// The logs that a harness left in a benchmark trial, as artifacts.
import { joinTexts } from './content';
import { ERROR_EVENT, NOT_A_LOG } from './harness-files';
import { countSteps, type HarnessTrace } from './harness-trace';
import { firstEvent, opensObject } from './json-lines';
import type { RunFolder } from './run-folder';

const LOG_FILE = /\.(?:jsonl|ndjson|txt|log|out|err|stdout|stderr)$/;
const MAX_LOGS = 50;

const NOT_TEXT =
  /\.(?:cast|png|jpe?g|gif|webp|pdf|zip|gz|tgz|zst|tar|db|sqlite\d?|pyc|bin|lock)$|-(?:wal|shm)$/;

/** A harness's home folder also holds its settings and its keys. */
const SETTINGS =
  /(?:^|\/)(?:\.|(?:skills|node_modules|blobs|plugins|shell-snapshots|statsig|todos)\/)|(?:auth|credential|creds|secret|token|key|config|settings|account|env)[^/]*$/i;
const MAX_UNKNOWN = 20;

/** Beside a trace, a JSON file larger than this is another form of it. */
const MAX_SIDE_JSON_BYTES = 100_000;

/** Keeps the harness's logs. Of one that repeats the trajectory, only the error events and plain lines are kept. */
export function keepLogs(run: RunFolder, paths: string[], trace: HarnessTrace | null, spanId: string): void {
  const marks = marksOf(trace);
  const isLog = (path: string): boolean => LOG_FILE.test(path) && !NOT_A_LOG.test(path);
  for (const path of nearestFirst(paths.filter(isLog)).slice(0, MAX_LOGS)) {
    const isRead = trace?.paths.includes(path);
    const text = (isRead ? trace?.screen : null) ?? run.text(path);
    if (text === null) continue;
    const isRawForm = isRead || (isEventStream(text) && marks.some((mark) => text.includes(mark)));
    run.keep(path, 'harness-log', spanId, isRawForm ? residue(text) : text);
  }
  keepUnknown(
    run,
    paths.filter((path) => !isLog(path) && !/\.(?:diff|patch)$/.test(path)),
    trace,
    spanId,
  );
  for (const { path, role, text } of trace?.drafts.flatMap((draft) => draft.artifacts ?? []) ?? []) {
    if (role === 'diff' || role === 'exception') run.keep(`${trace?.paths[0]}#${path}`, role, spanId, text);
  }
}

/** Keeps files of no known kind as evidence. Nothing says whose words they hold, so no check reads them as the harness's. */
export function keepUnknown(
  run: RunFolder,
  paths: string[],
  trace: HarnessTrace | null,
  spanId: string | null,
): void {
  const hasSteps = trace !== null && countSteps(trace.drafts) > 0;
  const repeatsTrace = (path: string): boolean =>
    NOT_A_LOG.test(path) ||
    (path.endsWith('.json') &&
      (/trajector[^/]*$/.test(path) || (run.file(path)?.size ?? 0) > MAX_SIDE_JSON_BYTES));
  const unknown = paths.filter(
    (path) =>
      !NOT_TEXT.test(path) &&
      !SETTINGS.test(path) &&
      !trace?.paths.includes(path) &&
      !(hasSteps && repeatsTrace(path)),
  );
  for (const path of nearestFirst(unknown).slice(0, MAX_UNKNOWN))
    if (!run.attempt(path, (file) => file.head().includes('\0'))) run.keep(path, 'file', spanId);
}

function nearestFirst(paths: string[]): string[] {
  const depth = (path: string): number => path.split('/').length;
  return paths.toSorted((a, b) => depth(a) - depth(b));
}

/** Pieces of the first steps' texts that no escaping changes, by which another form of the same trace is known. */
function marksOf(trace: HarnessTrace | null): string[] {
  return (trace?.drafts ?? [])
    .flatMap(({ spans = [] }) => spans.filter(({ kind }) => kind === 'llm' || kind === 'tool').slice(0, 20))
    .flatMap(({ id, output }) => [/^[\w-]{16,}$/.exec(id)?.[0], /[\w ,.-]{24}/.exec(output ?? '')?.[0]])
    .filter((mark) => mark !== undefined);
}

function isEventStream(text: string): boolean {
  const event = firstEvent(text);
  return event !== null && ['type', 'role', 'kind', 'msg'].some((key) => key in event) && !('level' in event);
}

function residue(text: string): string | null {
  if (/^\s*(?:\[\s*\{|\{\s*\n)/.test(text.slice(0, 100))) return null;
  return joinTexts(text.split('\n').filter((line) => !opensObject(line) || ERROR_EVENT.test(line)));
}
