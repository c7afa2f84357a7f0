// One trace from the parts of it that several files hold.
import type { Run } from '@/lib/trace/run';
import type { Scrubber } from '../finish/scrub';
import { finishRun } from '../finish/run';
import type { RawTrace } from '../importer';
import { assembleTrace } from '../tracing/assemble';
import { mergeReadings, type RawSpan } from '../tracing/raw-span';
import type { RunRecord } from './record';

type Part = RunRecord & { raw: RawTrace };

/** The records, with the parts of a trace made one. Where one part holds all that the others say, they stay as they are. */
export function joinParts(records: readonly RunRecord[], scrub: Scrubber): RunRecord[] {
  const parts = records.filter((record): record is Part => record.raw !== undefined);
  const main = parts.find(hasRoot) ?? parts[0];
  if (!main || parts.length === 1) return [...records];
  const spans = unite(parts.map(({ raw }) => raw.spans));
  const isWhole = ({ raw }: Part): boolean => {
    const own = unite([raw.spans]);
    return own.length === spans.length && countEnds(own) === countEnds(spans);
  };
  const wholes = parts.filter(isWhole);
  const saysMore = (part: Part): boolean =>
    hasFigures(part.run) && !wholes.some(({ run }) => figuresOf(run) === figuresOf(part.run));
  if (wholes.length > 0 && !parts.some(saysMore))
    return records.filter((record) => !record.raw || wholes.includes(record as Part));

  const { id, source } = main.run;
  const draft = assembleTrace(spans, source.path);
  const ofFiles = parts.flatMap(({ run, raw }) =>
    run.warnings.filter((text) => !raw.warnings.includes(text)),
  );
  const run = finishRun({ ...draft, id, warnings: ofFiles.concat(draft.warnings ?? []) }, source, scrub);
  // A grade that came with the root, and that a later part has changed, is history.
  const graded = parts.filter((part) => hasRoot(part) && part.run.outcome !== 'unknown');
  const earlier = run.outcome === 'unknown' ? [] : graded.filter((part) => part.run.score !== run.score);
  return [...records.filter(({ raw }) => !raw), ...earlier, { run }];
}

const hasRoot = ({ raw }: Part): boolean => raw.spans.some(({ parentId }) => parentId === null);
const hasFigures = ({ outcome, scores }: Run): boolean => outcome !== 'unknown' || scores.length > 0;
const figuresOf = ({ outcome, score, scores }: Run): string => JSON.stringify([outcome, score, scores]);

const countEnds = (spans: readonly RawSpan[]): number =>
  spans.reduce(
    (sum, { startedAt, endedAt }) => sum + Number(startedAt !== null) + Number(endedAt !== null),
    0,
  );

/** Each span once. Its start and its end may have been written apart, as LangSmith's post and patch are. */
function unite(parts: readonly (readonly RawSpan[])[]): RawSpan[] {
  const byId = new Map<string, RawSpan[]>();
  for (const span of parts.flat()) {
    const namesakes = byId.get(span.id) ?? [];
    const at = namesakes.findIndex(
      ({ startedAt }) => startedAt === null || span.startedAt === null || startedAt === span.startedAt,
    );
    const known = namesakes[at];
    if (known) namesakes[at] = completed(known, span);
    else namesakes.push(span);
    byId.set(span.id, namesakes);
  }
  return [...byId.values()].flat();
}

function completed(known: RawSpan, incoming: RawSpan): RawSpan {
  const [early, late] = incoming.endedAt === null ? [incoming, known] : [known, incoming];
  const attributes = { ...early.attributes, ...late.attributes };
  if (early.endedAt !== null && late.startedAt !== null) return { ...late, attributes };
  return {
    ...(late.startedAt === null ? early : late),
    endedAt: late.endedAt,
    failed: late.failed,
    statusMessage: late.statusMessage,
    attributes,
    stated: mergeReadings([late.stated, early.stated]),
  };
}
