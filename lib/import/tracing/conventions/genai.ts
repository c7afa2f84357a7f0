// OpenTelemetry's GenAI convention (`gen_ai.*`): messages as attributes or as span events, in the current spelling and
// the older ones, and the few keys that Pydantic AI, Strands and any-agent use in their place.
// Ignores `gen_ai.aggregated_usage.*`.
// Spec: https://opentelemetry.io/docs/specs/semconv/gen-ai/
import type { SpanKind } from '@/lib/trace/span';
import { sumKnown } from '../../usage';
import { asArray, asObject, asObjects, asString, isObject, type JsonObject } from '../../values';
import { structured, type Attributes } from '../attributes';
import { requestedCall } from '../call-parts';
import { chatMessage, partsOrText, readMessages, type ChatMessage } from '../chat-message';
import { readTools, systemMessages } from '../payloads';
import { mergeReadings, type RawEvent, type Recorded, type Reading } from '../raw-span';
import { reconcileTokens } from '../token-figures';

const KINDS = new Map<unknown, SpanKind>([
  ['chat', 'llm'],
  ['text_completion', 'llm'],
  ['generate_content', 'llm'],
  ['call_llm', 'llm'],
  ['execute_tool', 'tool'],
  ['invoke_agent', 'agent'],
  ['create_agent', 'setup'],
  ['retrieval', 'memory'],
  ['embeddings', 'memory'],
  ['invoke_workflow', 'other'],
]);

const MESSAGE_EVENT = /^gen_ai\.(system|user|assistant|tool)\.message$/;
const CHOICE_EVENT = 'gen_ai.choice';
/** Events whose attributes are the span's own, moved there because they are large. */
const DETAIL_EVENT = /^gen_ai\.(?:client\.inference\.operation\.details|content\.(?:prompt|completion))$/;

export function isGenAiEvent({ name }: RawEvent): boolean {
  return name === CHOICE_EVENT || MESSAGE_EVENT.test(name) || DETAIL_EVENT.test(name);
}

export function genAiDetails(events: readonly RawEvent[]): JsonObject {
  const details = events.filter(({ name }) => DETAIL_EVENT.test(name));
  return Object.fromEntries(details.flatMap(({ attributes }) => Object.entries(attributes)));
}

export function readGenAi(attributes: Attributes, { events }: Recorded): Reading {
  if (!attributes.hasPrefix('gen_ai.') && events.length === 0) return {};
  const toolName = attributes.string('gen_ai.tool.name');
  const kind = KINDS.get(attributes.peek('gen_ai.operation.name')) ?? (toolName ? 'tool' : null);
  const stopReasons = structured(
    attributes.take('gen_ai.response.finish_reasons', 'gen_ai.response.finish_reason'),
  );
  const allEvents = events.concat(inlineEvents(attributes));
  const reading = mergeReadings([
    {
      kind,
      toolName,
      callId: attributes.string('gen_ai.tool.call.id'),
      agentName: attributes.string('gen_ai.agent.name'),
      model:
        asString(attributes.peek('gen_ai.response.model')) ??
        asString(attributes.peek('gen_ai.request.model')),
      input: attributes.take(
        'gen_ai.tool.call.arguments',
        'gen_ai.tool.args',
        'tool_arguments',
        'gen_ai.prompt',
      ),
      output: attributes.take(
        'gen_ai.tool.call.result',
        'tool_response',
        'final_result',
        'gen_ai.completion',
      ),
      sent: readMessages(structured(attributes.take('gen_ai.input.messages')), 'user'),
      reply: readMessages(structured(attributes.take('gen_ai.output.messages')), 'assistant'),
      tools: readTools(attributes.take('gen_ai.tool.definitions')),
      usage: readUsage(attributes),
      stopReason: asString(stopReasons) ?? asString(asArray(stopReasons)[0]),
    },
    kind === 'tool' ? readToolEvents(allEvents) : readMessageEvents(allEvents),
    readAnyAgentOutput(attributes.take('gen_ai.output')),
  ]);
  if (reading.sent) {
    reading.sent = systemMessages(structured(attributes.take('gen_ai.system_instructions'))).concat(
      reading.sent,
    );
  }
  return reading;
}

function readUsage(attributes: Attributes): Reading['usage'] {
  const figure = (...names: string[]): number | null =>
    attributes.number(...names.map((name) => `gen_ai.usage.${name}`));
  return reconcileTokens({
    input: figure('input_tokens', 'prompt_tokens'),
    output: figure('output_tokens', 'completion_tokens'),
    total: figure('total_tokens') ?? attributes.number('llm.usage.total_tokens'),
    cacheRead: figure(
      'cache_read.input_tokens',
      'cache_read_input_tokens',
      'input_tokens.cached',
      'cache_read_tokens',
      'details.cache_read_tokens',
      'details.cache_read_input_tokens',
      'details.cached_tokens',
    ),
    cacheWrite: figure(
      'cache_write.input_tokens',
      'cache_creation.input_tokens',
      'cache_creation_input_tokens',
      'cache_write_input_tokens',
      'cache_write_tokens',
      'details.cache_creation_input_tokens',
    ),
    reasoning: figure('reasoning.output_tokens', 'reasoning_tokens'),
    costUsd:
      figure('cost') ??
      attributes.number('operation.cost') ??
      sumKnown(figure('input_cost'), figure('output_cost')),
  });
}

/** Logfire and early Pydantic AI keep the events as JSON text, in the attribute `events`. */
function inlineEvents(attributes: Attributes): RawEvent[] {
  const events = asObjects(structured(attributes.peek('events')))
    .map((event) => ({ name: asString(event['event.name']) ?? '', attributes: event }))
    .filter(isGenAiEvent);
  if (events.length > 0) attributes.take('events');
  return events;
}

function bodyOf({ attributes }: RawEvent): JsonObject {
  const body = structured(attributes['gen_ai.event.content']);
  return isObject(body) ? body : attributes;
}

function readMessageEvents(events: readonly RawEvent[]): Reading {
  const sent = events.flatMap((event): ChatMessage[] => {
    const role = MESSAGE_EVENT.exec(event.name)?.[1];
    if (!role) return [];
    const body = bodyOf(event);
    return readMessages({ ...body, role, content: partsOrText(body.content), tool_call_id: body.id }, 'user');
  });
  const choiceEvent = events.find(({ name }) => name === CHOICE_EVENT);
  if (!choiceEvent) return { sent };
  const choice = bodyOf(choiceEvent);
  const whole = asObject(structured(choice.message));
  const isWhole = 'content' in whole || 'tool_calls' in whole || 'role' in whole;
  const content = partsOrText(choice.message ?? choice['message.content'] ?? choice.content);
  return {
    sent,
    reply: readMessages(
      { tool_calls: choice.tool_calls, ...(isWhole ? whole : { content }), role: 'assistant' },
      'assistant',
    ),
    stopReason: asString(choice.finish_reason),
  };
}

/** Strands records a tool's arguments and result as the events of a model call. */
function readToolEvents(events: readonly RawEvent[]): Reading {
  return {
    input: events.find(({ name }) => name === 'gen_ai.tool.message')?.attributes.content,
    output: events.find(({ name }) => name === CHOICE_EVENT)?.attributes.message,
  };
}

function readAnyAgentOutput(output: unknown): Reading {
  const calls = asObjects(structured(output))
    .filter((call) => 'tool.name' in call)
    .map((call) => requestedCall({ name: call['tool.name'], arguments: call['tool.args'] }));
  return calls.length > 0 ? { reply: [chatMessage('assistant', { calls })] } : { output };
}
