// Makes one run of the raw spans of one trace. Files and live OTLP both come through here.
import type { ToolDefinition } from '@/lib/trace/run';
import { MAIN_AGENT, type Span } from '@/lib/trace/span';
import { joinTexts } from '../content';
import { roleOfTool } from '../final-answer';
import { totalUsage } from '../finish/derive';
import type { RunDraft } from '../importer';
import { asArray, asNumber, asObject, at } from '../values';
import { structured } from './attributes';
import { CallLedger } from './call-ledger';
import { chatMessage, isMessage, readMessages, readResult, type ChatMessage } from './chat-message';
import { joinClaudeCodeSpans } from './conventions/claude-code';
import { Conversation } from './conversation';
import { countOnce } from './count-once';
import { toolArguments, toolResult } from './payloads';
import type { RawSpan } from './raw-span';
import { runFields } from './run-fields';
import { ancestorsOfAny, buildTree, nearestAncestors, type TraceNode } from './trace-tree';

const isCall = ({ span }: TraceNode): boolean => span.kind === 'llm' || span.kind === 'tool';

export function assembleTrace(raws: readonly RawSpan[], file: string): RunDraft {
  const { nodes, warnings } = buildTree(raws, file);
  warnings.push(...joinClaudeCodeSpans(nodes));
  countOnce(nodes);
  nameAgents(nodes);
  markDelegations(nodes);
  const fields = runFields(nodes);
  const spans = tellSteps(nodes);
  if (!nodes.some((node) => isCall(node) || node.span.kind === 'agent' || node.span.kind === 'grader')) {
    warnings.push('No span is a model call, a tool call or an agent in a convention that Faultline knows.');
  }
  const own = spans.filter(({ kind }) => kind !== 'grader');
  return {
    ...fields,
    tokens: {
      input: totalUsage(own, 'input'),
      cached: totalUsage(own, 'cached'),
      output: totalUsage(own, 'output'),
    },
    costUsd: totalUsage(own, 'costUsd'),
    sourceId: raws[0]?.traceId,
    otherSourceIds: raws.flatMap(({ formerTraceId }) => formerTraceId ?? []),
    taskText: fields.taskText ?? openingRequest(spans),
    spans,
    tools: offeredTools(nodes.filter(({ span }) => span.kind !== 'grader')),
    warnings: warnings.concat(fields.warnings),
  };
}

/** Each span belongs to the nearest agent around it. Where one agent does all the work, it is the main one. */
function nameAgents(nodes: readonly TraceNode[]): void {
  const owners = nearestAncestors(nodes, ({ span }) => span.kind === 'agent');
  for (const node of nodes) {
    const { span, reading } = node;
    if (reading.worker) span.agent = reading.worker;
    else if (span.kind === 'agent') span.name = span.agent = reading.agentName ?? span.name;
    else
      span.agent = owners.get(node)?.span.agent ?? reading.agentName ?? node.parent?.span.agent ?? MAIN_AGENT;
  }
  const workers = new Set(nodes.filter(isCall).map(({ span }) => span.agent));
  if (workers.size <= 1) for (const { span } of nodes) span.agent = MAIN_AGENT;
}

/** An agent that takes up this much of a tool call's time, and starts and ends within it, is that call's work. */
const DELEGATED_SHARE = 0.9;

/** A tool call that runs an agent. Some instrumentations put the agent's span beside the call's, and not below it. */
function markDelegations(nodes: readonly TraceNode[]): void {
  const holdAgents = ancestorsOfAny(nodes, ({ span }) => span.kind === 'agent');
  let latestCall: Span | undefined;
  for (const node of nodes) {
    const { span } = node;
    if (span.kind === 'tool') {
      latestCall = span;
      if (holdAgents.has(node)) span.role = 'delegation';
    } else if (span.kind === 'agent' && latestCall && fills(span, latestCall)) latestCall.role = 'delegation';
  }
}

function fills(inner: Span, outer: Span): boolean {
  const lengthOf = ({ startedAt, endedAt }: Span): number => (endedAt ?? NaN) - (startedAt ?? NaN);
  return (
    (inner.endedAt ?? NaN) <= (outer.endedAt ?? NaN) && lengthOf(inner) > lengthOf(outer) * DELEGATED_SHARE
  );
}

function tellSteps(nodes: readonly TraceNode[]): Span[] {
  const ledger = new CallLedger();
  const conversation = new Conversation(ledger);
  const holdCalls = ancestorsOfAny(nodes, isCall);
  const hasRequests = nodes.some(({ span, reading }) => span.kind === 'llm' && reading.sent);
  const steps = nodes.flatMap((node): Span[] => {
    const { span, reading } = node;
    // Some integrations give a tool's span no type: it is known by the request that it follows.
    if (
      span.kind === 'other' &&
      !node.repeatsCall &&
      !holdCalls.has(node) &&
      node.parent?.span.kind !== 'tool' &&
      ledger.isRequested(span)
    ) {
      span.kind = 'tool';
    }
    if (span.kind === 'tool') {
      fillTool(node, ledger);
      return [span];
    }
    if (span.kind === 'llm') {
      span.model = reading.model ?? null;
      span.stopReason = reading.stopReason ?? null;
      span.input = readResult(reading.input).text;
      return conversation
        .hear(span, reading.sent ?? [])
        .concat(span, conversation.answer(span, reading.reply ?? []));
    }
    fillStep(node, hasRequests);
    return span.kind === 'agent'
      ? [span].concat(conversation.hear(span, promptOf(node, hasRequests)))
      : [span];
  });
  return steps.filter((span) => !ledger.superseded.has(span));
}

function fillTool({ span, reading }: TraceNode, ledger: CallLedger): void {
  const result = toolResult(reading.output);
  span.name = reading.toolName ?? span.name;
  span.role ??= roleOfTool(span.name);
  span.input = toolArguments(reading.input) ?? reading.sent?.[0]?.calls[0]?.arguments ?? null;
  span.output = result.text ?? reading.reply?.[0]?.text ?? null;
  span.images = result.images;
  span.exitCode = asNumber(span.attributes['process.exit.code']);
  if (result.failed || span.exitCode) span.status = 'error';
  else if (span.status === 'unknown' && (span.output !== null || span.exitCode === 0)) span.status = 'ok';
  ledger.claim(span, reading.callId ?? result.callId);
}

/** An agent, a chain, a retriever or anything else. Of a conversation that the model calls tell, it shows the end. */
function fillStep({ span, reading, parent }: TraceNode, isTold: boolean): void {
  const textOf = (value: unknown, messages: ChatMessage[] | undefined): string | null => {
    const lastText = (list: ChatMessage[] = []): string | null =>
      list.findLast(({ text }) => text)?.text ?? null;
    return (isTold ? lastText(messagesIn(value)) : null) ?? readResult(value).text ?? lastText(messages);
  };
  const onlyPassesOn = isTold && parent && span.kind === 'other' && messagesIn(reading.input).length > 0;
  span.input = onlyPassesOn ? null : textOf(reading.input, reading.sent);
  span.output = textOf(reading.output, reading.reply);
  if (span.kind === 'agent' || span.kind === 'grader') span.model = reading.model ?? null;
}

/** The messages of a value that holds nothing else, such as the state of a LangGraph agent. */
function messagesIn(payload: unknown): ChatMessage[] {
  const value = structured(payload);
  const state = asObject(at(value, '__type') === 'tool_call_with_context' ? at(value, 'state') : value);
  const list = asArray(Object.keys(state).length === 1 ? state.messages : value);
  return list.every(isMessage) ? readMessages(list, 'user') : [];
}

/** What an agent was given. Where the model calls tell the conversation, they may still lack its instructions. */
function promptOf({ span, reading }: TraceNode, isTold: boolean): ChatMessage[] {
  if (isTold) return reading.sent?.filter(({ role }) => role === 'system') ?? [];
  return reading.sent ?? (span.input ? [chatMessage('user', { text: span.input })] : []);
}

/** All that the user said before the first call, which some frameworks send as several messages. */
function openingRequest(spans: readonly Span[]): string | undefined {
  const firstCall = spans.findIndex(({ kind }) => kind === 'llm');
  const opening = spans.slice(0, Math.max(0, firstCall)).filter(({ kind }) => kind === 'user');
  return joinTexts(opening.map(({ input }) => input)) ?? undefined;
}

function offeredTools(nodes: readonly TraceNode[]): ToolDefinition[] {
  return [
    ...new Map(nodes.flatMap(({ reading }) => reading.tools ?? []).map((tool) => [tool.name, tool])).values(),
  ];
}
