// What the tracing formats share once their spans are read: one run for each trace id.
import type { FileImporter, Problem, SourceFile, SourceFolder } from '../importer';
import { hasTooManySpans, TOO_MANY_SPANS } from '../limits';
import { assembleTrace } from './assemble';
import type { JsonObject } from '../values';
import { isRoot, type RawSpan } from './raw-span';

interface TracingFormat extends Pick<FileImporter, 'format' | 'title' | 'detect'> {
  /** Whether its producers write a new file for each batch of spans, so that one trace may lie in several. */
  splitsTraces?: true;
  /** Null stands for an entry that has no ids. */
  spans(file: SourceFile, folder: SourceFolder): Iterable<RawSpan | null>;
  sideTables?(folder: SourceFolder): SideTables | null;
}

/** What other files say of the traces in a folder. */
interface SideTables {
  /** Those that hold no run. */
  files: readonly SourceFile[];
  /** Attributes for each trace's root, by trace id. */
  byTrace: ReadonlyMap<string, JsonObject>;
  /** What was left out of `files`, to be reported while this file is read. */
  problemsFor(file: SourceFile): readonly Problem[];
}

/** A folder's files are searched for the rest of a trace up to this total, because all are then in memory at once. */
const MAX_JOINED_BYTES = 128 * 2 ** 20;

export function tracingImporter(source: TracingFormat): FileImporter {
  const groupsByFolder = new WeakMap<SourceFolder, Map<SourceFile, SourceFile[]>>();
  const groupOf = (file: SourceFile, folder: SourceFolder): SourceFile[] => {
    if (!source.splitsTraces) return [file];
    const groups = groupsByFolder.get(folder) ?? groupFiles(folder, source);
    groupsByFolder.set(folder, groups);
    return groups.get(file) ?? [file];
  };

  return {
    format: source.format,
    title: source.title,
    assumesScale: true,
    detect: source.detect,
    *read(file, { folder, consume, report }) {
      const traces = new Map<string, RawSpan[]>();
      for (const part of groupOf(file, folder)) {
        consume(part);
        const nameless = collect(source.spans(part, folder), part, traces);
        if (nameless > 0)
          report({
            path: part.path,
            message: `Spans left out for want of a trace id or a span id: ${nameless}.`,
          });
      }
      const tables = source.sideTables?.(folder);
      if (traces.size === 0 && !tables) throw new Error('It holds no spans.');
      tables?.files.forEach(consume);
      tables?.problemsFor(file).forEach(report);
      const beside = tables?.byTrace;
      for (const [traceId, spans] of traces) {
        const root = spans.find(isRoot) ?? spans[0];
        if (root && beside?.has(traceId)) root.attributes = { ...beside.get(traceId), ...root.attributes };
        traces.delete(traceId);
        if (hasTooManySpans(spans)) {
          report({ path: file.path, message: TOO_MANY_SPANS });
          continue;
        }
        const draft = assembleTrace(spans, file.name);
        yield source.splitsTraces ? { ...draft, raw: { spans, warnings: draft.warnings ?? [] } } : draft;
      }
    },
  };
}

/** Adds the spans to their traces, and counts those that have none. */
function collect(spans: Iterable<RawSpan | null>, file: SourceFile, traces: Map<string, RawSpan[]>): number {
  const counts = new Map<string, number>();
  let nameless = 0;
  for (const span of spans) {
    if (!span) {
      nameless += 1;
      continue;
    }
    const index = counts.get(span.traceId) ?? 0;
    counts.set(span.traceId, index + 1);
    const trace = traces.get(span.traceId) ?? [];
    if (!hasTooManySpans(trace)) trace.push({ index, ...span, file: file.name });
    traces.set(span.traceId, trace);
  }
  return nameless;
}

/** The files of a folder that hold parts of one trace. Two that each hold its root are copies or rivals, not parts. */
function groupFiles(folder: SourceFolder, source: TracingFormat): Map<SourceFile, SourceFile[]> {
  const groups = new Map<SourceFile, SourceFile[]>();
  const files = folder.files().filter((file) => folder.file(file.name) === file);
  if (files.length < 2 || files.reduce((sum, { size }) => sum + size, 0) > MAX_JOINED_BYTES) return groups;

  const holders = new Map<string, { file: SourceFile; hasRoot: boolean }[]>();
  for (const file of files) {
    for (const [traceId, hasRoot] of tracesIn(file, folder, source)) {
      const parts = holders.get(traceId) ?? [];
      parts.push({ file, hasRoot });
      holders.set(traceId, parts);
    }
  }
  for (const parts of holders.values()) {
    if (parts.length < 2 || parts.filter(({ hasRoot }) => hasRoot).length > 1) continue;
    const joined = [...new Set(parts.map(({ file }) => groups.get(file) ?? [file]))].flat();
    for (const file of joined) groups.set(file, joined);
  }
  return groups;
}

function tracesIn(file: SourceFile, folder: SourceFolder, source: TracingFormat): Map<string, boolean> {
  const traces = new Map<string, boolean>();
  try {
    for (const span of source.detect(file) ? source.spans(file, folder) : []) {
      if (span) traces.set(span.traceId, traces.get(span.traceId) || span.parentId === null);
    }
  } catch {
    // The file is refused, with this cause, when its own turn comes.
    traces.clear();
  }
  return traces;
}
