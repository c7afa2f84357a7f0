// One trace from the parts of it that several files hold.
import type { Scrubber } from '../finish/scrub';
import { finishRun } from '../finish/run';
import type { RawTrace } from '../importer';
import { assembleTrace } from '../tracing/assemble';
import { mergeReadings, type RawSpan } from '../tracing/raw-span';
import type { RunRecord } from './record';

type Part = RunRecord & { raw: RawTrace };

/** The records, with the parts of a trace made one. Where one part holds all the others, they stay as they are. */
export function joinParts(records: readonly RunRecord[], scrub: Scrubber): RunRecord[] {
  const parts = records.filter((record): record is Part => record.raw !== undefined);
  const main = parts.find(({ raw }) => raw.spans.some(({ parentId }) => parentId === null)) ?? parts[0];
  if (!main || parts.length === 1) return [...records];
  const spans = unite(parts.map(({ raw }) => raw.spans));
  const isWhole = ({ raw }: Part): boolean => {
    const own = unite([raw.spans]);
    return own.length === spans.length && countEnds(own) === countEnds(spans);
  };
  const wholes = parts.filter(isWhole);
  if (wholes.length > 0) return records.filter((record) => !record.raw || wholes.includes(record as Part));

  const { id, source } = main.run;
  const draft = assembleTrace(spans, source.path);
  const ofFiles = parts.flatMap(({ run, raw }) =>
    run.warnings.filter((text) => !raw.warnings.includes(text)),
  );
  const run = finishRun({ ...draft, id, warnings: ofFiles.concat(draft.warnings ?? []) }, source, {}, scrub);
  return [...records.filter(({ raw }) => !raw), { run }];
}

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
  if (early.endedAt !== null && late.startedAt !== null) return late;
  return {
    ...(late.startedAt === null ? early : late),
    endedAt: late.endedAt,
    failed: late.failed,
    statusMessage: late.statusMessage,
    attributes: { ...early.attributes, ...late.attributes },
    stated: mergeReadings([late.stated, early.stated]),
  };
}
