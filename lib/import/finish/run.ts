// Turns an importer's draft into a run that keeps every promise of the `Run` type.
import { digest } from '@/lib/trace/digest';
import { contentId } from '@/lib/trace/identity';
import { createRun, type Run, type RunSource } from '@/lib/trace/run';
import type { RunDraft } from '../importer';
import { hasTooManySpans, TOO_MANY_SPANS, TooLargeError } from '../limits';
import { READER_VERSION } from '../version';
import { firstRequest, mainModel, timeRange, totalUsage } from './derive';
import { createScrubber, type Scrubber } from './scrub';
import { numberRepeats, repairTree } from './tree';

export type IdentifiedDraft = RunDraft & Pick<Run, 'id'>;

/** The id owes nothing to the path, the labels or the redaction patterns, so a run keeps it when those change. */
export function identifyDraft(draft: RunDraft): IdentifiedDraft {
  const id = draft.id ?? (draft.sourceId ? digest(draft.sourceId) : contentId(draft));
  const aliases = draft.aliases ?? draft.otherSourceIds?.map((other) => digest(other)) ?? [];
  return { ...draft, id, aliases: [...new Set(aliases)].filter((alias) => alias !== id) };
}

/** Throws where the run is over the limit of spans. The draft is left as it was. */
export function finishRun(draft: RunDraft, source: RunSource, scrub: Scrubber = createScrubber()): Run {
  if (hasTooManySpans(draft.spans)) throw new TooLargeError(TOO_MANY_SPANS);
  const run = scrub.run(
    createRun({
      ...withDerivedFields(identifyDraft(draft)),
      source: draft.source ?? source,
      // A run that was exported says where it was first read, and by which version unless that was the first.
      readerVersion: draft.source ? draft.readerVersion : READER_VERSION,
    }),
  );
  run.warnings = [...new Set(run.warnings.concat(repairTree(run.spans)))];
  numberRepeats(run.artifacts, 'path');
  detachFromMissingSpans(run);
  return run;
}

/** A field that the draft sets to null is one that the source leaves unknown, and stays so. */
function withDerivedFields(draft: IdentifiedDraft): IdentifiedDraft {
  const spans = draft.spans ?? [];
  const range = timeRange(spans);
  const {
    tokens = {
      input: totalUsage(spans, 'input'),
      cached: totalUsage(spans, 'cached'),
      output: totalUsage(spans, 'output'),
    },
    costUsd = totalUsage(spans, 'costUsd'),
    startedAt = range.startedAt,
    endedAt = range.endedAt,
    model = mainModel(spans),
    taskText = firstRequest(spans),
  } = draft;
  return { ...draft, tokens, costUsd, startedAt, endedAt, model, taskText };
}

function detachFromMissingSpans({ spans, artifacts }: Run): void {
  if (artifacts.every(({ spanId }) => spanId === null)) return;
  const ids = new Set(spans.map(({ id }) => id));
  for (const artifact of artifacts) {
    if (artifact.spanId !== null && !ids.has(artifact.spanId)) artifact.spanId = null;
  }
}
