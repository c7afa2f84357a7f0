// The web process's part in live traces: check the spans, redact them and store them. The worker does the rest (live-assemble.ts).
import { identifyDraft } from '@/lib/import/finish/run';
import { createScrubber } from '@/lib/import/finish/scrub';
import { sizeText } from '@/lib/import/limits';
import { requestSpans } from '@/lib/import/otlp/request';
import { isRoot, type RawSpan } from '@/lib/import/tracing/raw-span';
import { currentSettings } from '@/lib/settings/settings';
import { overdueBytes, storeArrivals, type Arrival } from '@/lib/store/live-traces';
import { admitSpans } from './live-memory';

const MIB = 2 ** 20;

/** Sizes of spans as JSON. A trace is assembled in memory, at several times its size, within the worker's 4 GB. */
export const LIVE_LIMITS = { traceBytes: 512 * MIB, backlogBytes: 128 * MIB };

/** So many traces are needed to fill a project's backlog. Refusing one long trace would not help the worker. */
const FEWEST_TRACES = 8;

/** A root ends last, so once it is here this only waits for exporters that send in parallel or retry. */
export const QUIET_MS = 3000;

export interface Receipt {
  rejectedSpans: number;
  /** Why, for the sender's log. Empty where none was rejected. */
  errorMessage: string;
}

/** Each project has a backlog of its own. */
export async function isBacklogFull(
  projectId: string,
  now = new Date(),
  limits = LIVE_LIMITS,
): Promise<boolean> {
  return (await overdueBytes(projectId, now, limits.backlogBytes / FEWEST_TRACES)) >= limits.backlogBytes;
}

/** Resolves once the request's valid spans are durable. */
export async function receiveSpans(
  projectId: string,
  request: unknown,
  now = new Date(),
  limits = LIVE_LIMITS,
): Promise<Receipt> {
  const spans = [...requestSpans(request)];
  const valid = spans.filter(hasValidIds);
  const arrivals = await arrivalsOf(projectId, valid, now);
  const refused = valid.length > 0 ? await storeArrivals(projectId, arrivals, now, limits.traceBytes) : [];
  const invalid = spans.length - valid.length;
  const oversize = refused.reduce((count, arrival) => count + arrival.spans.length, 0);
  const reasons = [
    invalid > 0 &&
      `Spans without a valid trace id (16 bytes, not all zero) and span id (8 bytes): ${invalid}.`,
    oversize > 0 && `Spans of a trace that is over the limit of ${sizeText(limits.traceBytes)}: ${oversize}.`,
  ];
  return { rejectedSpans: invalid + oversize, errorMessage: reasons.filter(Boolean).join(' ') };
}

function hasValidIds(span: RawSpan | null): span is RawSpan {
  return span !== null && /^[\da-f]{32}$/.test(span.traceId) && /^[\da-f]{16}$/.test(span.id);
}

async function arrivalsOf(projectId: string, spans: readonly RawSpan[], now: Date): Promise<Arrival[]> {
  const traces = new Map<string, RawSpan[]>();
  for (const span of spans) {
    const trace = traces.get(span.traceId) ?? [];
    trace.push(span);
    traces.set(span.traceId, trace);
  }
  const scrub = createScrubber(currentSettings().redactPatterns);
  const arrivals: Arrival[] = [];
  for (const [sourceId, own] of traces) {
    const runId = identifyDraft({ sourceId }).id;
    const hasRoot = own.some(isRoot);
    // A trace that comes whole is stored once, settled, instead of open and then again.
    const firstDueAt = new Date(now.getTime() + (hasRoot ? QUIET_MS : 0));
    // Redacted before anything is written: the database's log would keep what a later pass took out.
    arrivals.push({ runId, hasRoot, firstDueAt, ...(await admitSpans(projectId, runId, own, scrub)) });
  }
  return arrivals;
}
