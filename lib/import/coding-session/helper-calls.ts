// A harness also calls a model for its own ends: for a title, to route a request, to probe a quota.
import type { Span } from '@/lib/trace/span';
import type { Entry, Transcript } from '../transcript';
import { knownSettings } from './draft';

const HELPER = 'helper';

/** Keeps a span in sight, and out of the agent's model, turns and tokens. Its figures become attributes. */
export function markAsHelper(span: Span): void {
  const { model, usage } = span;
  const figures = knownSettings({
    model,
    inputTokens: usage?.input,
    cachedTokens: usage?.cached,
    outputTokens: usage?.output,
    costUsd: usage?.costUsd,
  });
  if (span.kind === 'llm') span.name = 'helper call';
  Object.assign(span, {
    kind: 'other',
    role: null,
    agent: HELPER,
    model: null,
    usage: null,
    attributes: { ...span.attributes, ...figures },
  });
}

export function addHelperCall(transcript: Transcript, entry: Entry): void {
  markAsHelper(transcript.branch({ idPrefix: `${HELPER}/` }).llm(entry));
}
