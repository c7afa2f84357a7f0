import type { Span, Usage } from '@/lib/trace/span';
import { addUsage, largestUsage, sumKnown, usageOf } from '../usage';
import { asNumber, asObject, type JsonObject } from '../values';
import { partyOf } from './roles';

/**
 * The sample's `model_usage` also holds its graders' calls, even those of a scoring that has been overwritten since. So
 * the agent's own calls come first, and the total less the others' share gives only what those do not state.
 */
export function agentUsage(sample: JsonObject, spans: readonly Span[]): Usage | null {
  const total = sum(Object.values(asObject(sample.model_usage)).map(modelUsage));
  const own = sum(spans.map(({ kind, usage }) => (kind === 'llm' ? usage : null)));
  const others = largestUsage(
    sum(spans.map(({ kind, usage }) => (kind === 'llm' ? null : usage))),
    sum(
      Object.entries(asObject(sample.role_usage)).map(([role, usage]) =>
        partyOf(role) === 'agent' ? null : modelUsage(usage),
      ),
    ),
  );
  const rest = (figure: keyof Usage): number | null => {
    const [all, taken] = [total?.[figure] ?? null, others ? others[figure] : 0];
    return all !== null && taken !== null && all > taken ? all - taken : null;
  };
  if (!own)
    return usageOf({
      input: rest('input'),
      cached: rest('cached'),
      output: rest('output'),
      costUsd: rest('costUsd'),
    });
  const ofModel = Object.values(asObject(sample.model_usage))
    .map(modelUsage)
    .find((usage) => usage?.input === own.input);
  return {
    ...own,
    costUsd: own.costUsd ?? ofModel?.costUsd ?? (rest('input') === own.input ? rest('costUsd') : null),
  };
}

const sum = (usages: (Usage | null)[]): Usage | null => usages.reduce(addUsage, null);

/** Inspect has counted the cache inside `input_tokens` and apart from it, and reasoning likewise. `total_tokens` tells which. */
export function modelUsage(value: unknown): Usage | null {
  const usage = asObject(value);
  const [input, output, total] = [usage.input_tokens, usage.output_tokens, usage.total_tokens].map(asNumber);
  if (!input && !output) return null;
  const cache = sumKnown(usage.input_tokens_cache_read, usage.input_tokens_cache_write) ?? 0;
  const reasoning = asNumber(usage.reasoning_tokens) ?? 0;
  const rest = total ? total - (input ?? 0) - (output ?? 0) : cache;
  const cacheApart = rest === cache || rest === cache + reasoning || cache > (input ?? 0);
  const reasoningApart = rest === (cacheApart ? cache : 0) + reasoning;
  return usageOf({
    input: sumKnown(input, cacheApart ? cache : 0),
    cached: usage.input_tokens_cache_read,
    output: sumKnown(output, reasoningApart ? reasoning : 0),
    costUsd: usage.total_cost,
  });
}
