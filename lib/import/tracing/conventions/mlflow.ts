// MLflow Tracing (`mlflow.spanType`), whose values are JSON text, strings included. A call's inputs and outputs are the
// library's own request and response; until version 3 most integrations also wrote them as `mlflow.chat.messages`.
// Source: https://github.com/mlflow/mlflow, mlflow/tracing/constant.py
import type { SpanKind } from '@/lib/trace/span';
import { providerUsage } from '../../usage';
import { asArray, asObject, asString, at } from '../../values';
import { structured, unquoted, type Attributes } from '../attributes';
import { readMessages } from '../chat-message';
import { readResponse, readTools } from '../payloads';
import type { Reading } from '../raw-span';
import { reconcileTokens } from '../token-figures';

/** UNKNOWN, and a type of the user's own, are left to what the span holds. */
const KINDS = new Map<unknown, SpanKind>([
  ['LLM', 'llm'],
  ['CHAT_MODEL', 'llm'],
  ['TOOL', 'tool'],
  ['AGENT', 'agent'],
  ['RETRIEVER', 'memory'],
  ['RERANKER', 'memory'],
  ['EMBEDDING', 'memory'],
  ['MEMORY', 'memory'],
  ['EVALUATOR', 'grader'],
  ['CHAIN', 'other'],
  ['PARSER', 'other'],
  ['WORKFLOW', 'other'],
  ['TASK', 'other'],
  ['GUARDRAIL', 'other'],
]);

export function readMlflow(attributes: Attributes): Reading {
  if (!attributes.hasPrefix('mlflow.span')) return {};
  const text = (key: string): string | null => asString(unquoted(attributes.peek(key)));
  const value = (...keys: string[]): unknown => {
    const json = attributes.take(...keys);
    return json === 'null' ? undefined : unquoted(json);
  };
  const kind = KINDS.get(text('mlflow.spanType')?.toUpperCase());
  const input = value('mlflow.spanInputs');
  const output = value('mlflow.spanOutputs');
  if (kind === 'tool') {
    // Several integrations name the span after a method or a class, and the tool in an attribute.
    return {
      kind,
      input,
      output,
      toolName: text('tool_name') ?? text('name'),
      callId: text('tool_call_id') ?? text('tool_id'),
    };
  }

  const parameters = structured(attributes.peek('invocation_params'));
  const messages = asArray(structured(value('mlflow.chat.messages')));
  // The reply is added to the list once there is one.
  const replyStart =
    output === undefined
      ? messages.length
      : messages.findLastIndex((item) => at(item, 'role') !== 'assistant') + 1;
  return {
    kind,
    input,
    output,
    model:
      text('mlflow.llm.model') ??
      text('model') ??
      text('model_name') ??
      asString(at(parameters, 'model') ?? at(parameters, 'model_name')),
    sent: readMessages(messages.slice(0, replyStart), 'user'),
    reply: readMessages(messages.slice(replyStart), 'assistant'),
    tools: readTools(value('mlflow.chat.tools') ?? at(parameters, 'tools')),
    usage: readUsage(attributes, kind === 'llm' ? output : undefined),
  };
}

/** Some versions leave Anthropic's cache out of their own count of the input. The response has it whole. */
function readUsage(attributes: Attributes, output: unknown): Reading['usage'] {
  const figures = (key: string): Record<string, unknown> => asObject(structured(attributes.peek(key)));
  const own = figures('mlflow.chat.tokenUsage');
  const counted = reconcileTokens({
    input: own.input_tokens,
    output: own.output_tokens,
    total: own.total_tokens,
    cacheRead: own.cache_read_input_tokens,
    cacheWrite: own.cache_creation_input_tokens,
  });
  const answered = readResponse(output).usage ?? providerUsage(figures('usage'));
  const usage = (answered?.input ?? 0) > (counted?.input ?? 0) ? answered : (counted ?? answered);
  return (
    usage &&
    reconcileTokens({
      ...usage,
      cacheRead: usage.cached ?? answered?.cached,
      costUsd: figures('mlflow.llm.cost').total_cost ?? usage.costUsd,
    })
  );
}
