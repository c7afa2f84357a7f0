import { z } from 'zod';
import type { RunView } from '@/lib/facts/view';
import type { Span } from '@/lib/trace/span';
import { offsetInput, paged } from '../paging';
import type { Section } from '../reply';
import { findSpan, spanMark } from '../span-ids';
import { argumentsOf, spanLabel } from '../span-text';
import { Refusal, requireCase, runIdInput, tool } from '../tool';

const MOST_IDS = 50;
/** A longer argument, or one of several lines, gets a heading of its own. */
const SHORT_ARGUMENT = 200;

const spanId = z.string().max(2000);

const input = z.object({
  runId: runIdInput,
  spanIds: z.array(spanId).max(MOST_IDS).nullish(),
  from: spanId.nullish().describe('Or a range: its first span’s id. Left out, the run’s start'),
  to: spanId.nullish().describe('Its last span’s id. Left out, the run’s end'),
  offset: offsetInput,
});

export const readSteps = tool({
  name: 'read_steps',
  description: 'Read spans in full: steps, prompts or tests. Give several ids in one call, or a range.',
  input,
  role: 'viewer',
  blindSafe: true,
  async run(asked, { casebook, room }) {
    const { view } = await requireCase(casebook, asked.runId);
    if (view.run.spans.length === 0)
      return { note: 'This run has no spans. read_artifact lists what it has.' };
    return paged(sectionsOf(chosen(view, asked)), asked.offset ?? 0, room);
  },
});

function chosen(view: RunView, { spanIds, from, to }: z.output<typeof input>): Span[] {
  const find = (id: string, field: string): Span => {
    const span = findSpan(view, id);
    if (!span) throw new Refusal(`${field}: no span has this id. brief gives the ids, in square brackets.`);
    return span;
  };
  const listed = (spanIds ?? []).map((id, index) => find(id, `spanIds[${index}]`));
  if (listed.length > 0 && !from && !to) return [...new Set(listed)];
  const first = from ? view.position(find(from, 'from')) : 0;
  const last = to ? view.position(find(to, 'to')) : view.run.spans.length - 1;
  if (last < first) throw new Refusal('The span `to` comes before the span `from`. Swap them.');
  return [...new Set([...listed, ...view.run.spans.slice(first, last + 1)])];
}

function* sectionsOf(spans: readonly Span[]): Generator<Section> {
  for (const span of spans) {
    const args = argumentsOf(span.input);
    const long = new Set(
      args.filter(({ key, text }) => key && (text.length > SHORT_ARGUMENT || text.includes('\n'))),
    );
    const short = args
      .filter((each) => !long.has(each))
      .map(({ key, text }) => (key ? `${key}: ${text}` : text));
    const stop = span.stopReason ? `, stop reason ${span.stopReason}` : '';
    yield { heading: `${spanMark(span.id)} ${spanLabel(span)}${stop}`, text: short.join('\n') };
    for (const { key, text } of long) yield { heading: `input ${key}`, text };
    for (const field of ['reasoning', 'output', 'error'] as const) {
      const text = span[field];
      if (text) yield { heading: field, text };
    }
    const attributes = Object.entries(span.attributes).filter(([key]) => key !== 'resultIndex');
    if (attributes.length > 0)
      yield {
        heading: 'attributes (not quotable)',
        text: attributes.map(([key, value]) => `${key}: ${value}`).join('\n'),
      };
  }
}
