// The output of `gemini --output-format json`: the last reply or an error, and each model's totals.
import type { Ending } from '@/lib/trace/run';
import type { Usage } from '@/lib/trace/span';
import { sessionDraft } from '../coding-session/draft';
import { addHelperCall } from '../coding-session/helper-calls';
import type { RunDraft } from '../importer';
import { totalsIfKnown } from '../stated-usage';
import { Transcript } from '../transcript';
import { addUsage, sumKnown, usageOf } from '../usage';
import { asObject, asString, at, isObject, type JsonObject } from '../values';

const ERROR_KEYS = new Set(['session_id', 'error', 'warnings']);
/** The CLI's own classes of error, and how it words a provider's. */
const OWN_ERROR = /^Fatal\w+Error |^\w+ \[API Error: /;
/** The roles of the CLI's own calls, such as to route a request. Compressing the history is a part of the agent's work. */
const HELPER_ROLE = /^utility_(?!compressor)/;

export function isGeminiResult(record: unknown): record is JsonObject {
  const said = typeof at(record, 'response') === 'string' || isObject(at(record, 'error'));
  const hasStats = isObject(at(record, 'stats', 'models')) && isObject(at(record, 'stats', 'tools'));
  return said && (hasStats || isFatalError(asObject(record)));
}

/** An error that ends the CLI is printed with no totals. Many APIs answer alike, so one more mark is needed. */
function isFatalError(record: JsonObject): boolean {
  const { type, message } = asObject(record.error);
  if (typeof type !== 'string' || typeof message !== 'string') return false;
  const isMarked =
    (typeof record.session_id === 'string' && type.endsWith('Error')) || OWN_ERROR.test(`${type} ${message}`);
  return isMarked && Object.keys(record).every((key) => ERROR_KEYS.has(key));
}

export function readResult(result: JsonObject, file: string, index: number): RunDraft {
  const shares = Object.entries(asObject(at(result, 'stats', 'models'))).flatMap(([model, stats]) => {
    // Older versions do not divide a model's totals by role.
    const roles = Object.entries(asObject(at(stats, 'roles')));
    return (roles.length > 0 ? roles : [['main', stats] as const]).map(([role, share]) => ({
      model,
      role,
      usage: usageOfStats(share),
    }));
  });
  const own = shares.filter(({ role }) => !HELPER_ROLE.test(role));
  // Without roles, the model that routes the request is known by reading far less than the one that answers.
  const [main] = own
    .filter(({ role }) => role === 'main')
    .sort((a, b) => (b.usage?.input ?? 0) - (a.usage?.input ?? 0));
  const transcript = new Transcript({ file });
  for (const { model, role, usage } of shares)
    if (HELPER_ROLE.test(role))
      addHelperCall(transcript, { index, model, usage, attributes: { purpose: role } });
  const error = asString(at(result, 'error', 'message'));
  transcript.llm({ index, model: main?.model, output: asString(result.response), error });
  return {
    ...sessionDraft(transcript.spans),
    ...totalsIfKnown(own.map(({ usage }) => usage).reduce(addUsage, null)),
    ...(isObject(result.error) && { ending: endingOfError(result.error) }),
    sourceId: asString(result.session_id),
  };
}

export function endingOfError(error: unknown): Ending {
  const name = asString(at(error, 'type'));
  if (name === 'FatalCancellationError') return { kind: 'cancelled', name };
  return { kind: name === 'FatalTurnLimitedError' ? 'limit' : 'exception', name };
}

function usageOfStats(stats: unknown): Usage | null {
  const { prompt, cached, candidates, thoughts } = asObject(at(stats, 'tokens'));
  return usageOf({ input: prompt, cached, output: sumKnown(candidates, thoughts) });
}
