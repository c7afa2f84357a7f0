// Which harness and model a trial ran, and what they used.
import type { Span, Usage } from '@/lib/trace/span';
import { reportedUsage } from '../stated-usage';
import { known } from '../atif/trajectory';
import { tracedUsage } from '../harness-trace';
import type { RunDraft } from '../importer';
import { addUsage } from '../usage';
import { asObject, asObjects, asString, at, type JsonObject } from '../values';

const VERSION = /(?:^|[\s/])v?(\d{1,4}\.\d{1,4}\.\d{1,6}(?:[-+][\w.]{1,30})?)(?=\s|$)/;
const MAX_VERSION_LINE = 60;

export function agentOf(record: JsonObject, config: JsonObject, trace: RunDraft, spans: Span[]): RunDraft {
  const info = asObject(record.agent_info);
  const configured = asString(at(config, 'agent', 'name') ?? at(config, 'agent', 'import_path'));
  const className = configured?.includes(':')
    ? configured.slice(configured.lastIndexOf(':') + 1).toLowerCase()
    : null;
  const recorded = [at(info, 'model_info', 'provider'), at(info, 'model_info', 'name')]
    .filter(asString)
    .join('/');
  return {
    harness:
      asString(info.name) ?? (className ? (trace.harness ?? className) : (configured ?? trace.harness)),
    harnessVersion: versionIn(known(asString(info.version))) ?? trace.harnessVersion,
    model:
      asString(at(config, 'agent', 'model_name')) ??
      asString(recorded) ??
      trace.model ??
      spans.find((span) => span.model)?.model,
  };
}

/** Harbor takes the version from whatever the harness prints, which can be a page of log lines before it. */
function versionIn(printed: string | null): string | null {
  const text = printed?.trim() ?? '';
  if (/^\S{1,60}$/.test(text)) return text.replace(/^v(?=\d)/, '');
  const lines = text.split('\n').filter((line) => line.length <= MAX_VERSION_LINE);
  return lines.map((line) => VERSION.exec(line)?.[1]).findLast(Boolean) ?? null;
}

/** `hasRepeats`: later steps' logs repeat the earlier ones, and so do the figures that Harbor took from those logs. */
export function usageOfTrial(
  record: JsonObject,
  drafts: RunDraft[],
  spans: Span[],
  hasRepeats: boolean,
): Usage | null {
  const sum = (usages: (Usage | null)[]): Usage | null => usages.reduce(addUsage, null);
  const results = record.agent_result ? [record] : asObjects(record.step_results).slice(hasRepeats ? -1 : 0);
  const recorded = sum(
    results.map(({ agent_result }) => {
      const { n_input_tokens, n_cache_tokens, n_output_tokens, cost_usd } = asObject(agent_result);
      return reportedUsage({
        input: n_input_tokens,
        cached: n_cache_tokens,
        output: n_output_tokens,
        costUsd: cost_usd,
      });
    }),
  );
  const traced = tracedUsage(drafts);
  // Pochi's adapter fills these fields from the size of the last call.
  const fromOneCall = spans.some((span) => 'contextTokens' in span.attributes);
  const usage = traced?.input ? traced : fromOneCall ? null : recorded;
  // Some harnesses state the cost of the session and others of the step, so with repeats only the calls' own costs count.
  const costUsd = (hasRepeats ? null : recorded?.costUsd) ?? traced?.costUsd ?? null;
  return usage && { ...usage, costUsd };
}
