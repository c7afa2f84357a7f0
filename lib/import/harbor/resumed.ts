// With `resume_trajectory`, a step continues the session of the one before it, so its log repeats every earlier step.
// Source: harbor-framework/harbor, src/harbor/trial/multi_step.py.
import { group } from 'd3-array';
import { digest } from '@/lib/trace/digest';
import type { Span, Usage } from '@/lib/trace/span';
import { tracedUsage, type HarnessTrace } from '../harness-trace';
import { totalsOf } from '../stated-usage';

/** Ids can be mere positions and times can be missing, so a reply is known by its calls as well as its words. */
function keysOf(spans: Span[]): string[] {
  const below = group(spans, ({ parentId }) => parentId);
  return spans.map(({ id, kind, startedAt, input, output }) => {
    const calls = (below.get(id) ?? []).map((call) => [call.id, call.input]);
    return digest([id, kind, startedAt, input, kind === 'llm' ? [output, calls] : null]);
  });
}

/** Takes out of each trace what an earlier one has. Returns whether any call of the model was repeated. */
export function dropRepeats(traces: HarnessTrace[]): boolean {
  const seen = new Set<string>();
  let stated: Usage | null = null;
  let hasRepeats = false;
  for (const trace of traces) {
    const before: Usage | null = stated;
    stated = tracedUsage(trace.drafts);
    const spans = trace.drafts.flatMap((draft) => draft.spans ?? []);
    const keys = keysOf(spans);
    const repeats = new Set(spans.filter((_, position) => seen.has(keys[position] ?? '')));
    for (const key of keys) seen.add(key);
    const firstReply = spans.find(({ kind }) => kind === 'llm');
    if (!firstReply || !repeats.has(firstReply)) continue;
    hasRepeats = true;

    const gone = new Set([...repeats].map(({ id }) => id));
    for (const draft of trace.drafts) {
      draft.spans = draft.spans
        ?.filter((span) => !repeats.has(span))
        .map((span) => (gone.has(span.parentId ?? '') ? { ...span, parentId: null } : span));
      // Its totals run from the session's start. What is left of its steps says what this step used.
      draft.tokens = draft.costUsd = undefined;
    }
    const [first] = trace.drafts;
    if (first && spans.every(({ usage }) => usage === null)) {
      const added = (figure: keyof Usage): number | null => {
        const [now, earlier] = [stated?.[figure] ?? null, before?.[figure] ?? 0];
        return now === null || now < earlier ? now : now - earlier;
      };
      const usage = { input: added('input'), cached: added('cached'), output: added('output') };
      Object.assign(first, totalsOf({ ...usage, costUsd: added('costUsd') }));
    }
  }
  return hasRepeats;
}
