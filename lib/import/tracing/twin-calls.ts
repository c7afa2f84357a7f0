// Two instrumentations that do not share a context, such as LangChain's and OpenAI's, record one call as two spans
// side by side. Calls that merely run at the same time are told from these by who recorded them and what they hold.
import { isSameText } from './call-ledger';
import type { ChatMessage } from './chat-message';
import { toolArguments } from './payloads';
import type { TraceNode } from './trace-tree';

/** How much later than the span around it the inner one may seem to end: each reads the clock in its own way. */
const SKEW_MS = 50;

/** More calls than an agent has running at once. */
const LOOKBACK = 200;

const PROVIDER_OR_DATE = /^.*\/|-(?:\d{4}-\d\d-\d\d|\d{4}|\d{8}|latest)$/g;

/** For each second record of a call, the first: the one that started earlier, and so belongs to the framework. */
export function findTwins(nodes: readonly TraceNode[], kind: 'llm' | 'tool'): Map<TraceNode, TraceNode> {
  const isSameCall = kind === 'llm' ? isSameModelCall : isSameToolCall;
  const firsts = new Map<TraceNode, TraceNode>();
  let running: { first: TraceNode; seconds: TraceNode[] }[] = [];
  for (const node of nodes) {
    const { startedAt, endedAt } = node.raw;
    if (node.span.kind !== kind || startedAt === null || endedAt === null) continue;
    running = running.filter(({ first }) => (first.raw.endedAt ?? 0) > startedAt).slice(-LOOKBACK);
    const call = running.find(
      ({ first, seconds }) =>
        endedAt <= (first.raw.endedAt ?? 0) + SKEW_MS &&
        isSameCall(first, node) &&
        seconds.every((second) => haveOtherRecorders(second, node)),
    );
    if (call) {
      call.seconds.push(node);
      firsts.set(node, call.first);
    } else running.push({ first: node, seconds: [] });
  }
  return firsts;
}

/** One SDK, such as Langfuse's or MLflow's, has one scope for all its integrations, which name and fill spans unalike. */
function haveOtherRecorders({ raw: a }: TraceNode, { raw: b }: TraceNode): boolean {
  if (a.scope && b.scope && a.scope !== b.scope) return true;
  return a.name !== b.name && Object.keys(a.attributes).join() !== Object.keys(b.attributes).join();
}

function isSameModelCall(a: TraceNode, b: TraceNode): boolean {
  const response = a.span.attributes['gen_ai.response.id'];
  if (response && response === b.span.attributes['gen_ai.response.id']) return true;
  const [x, y] = [a.reading, b.reading];
  const [modelX, modelY] = [x, y].map(({ model }) => model?.replace(PROVIDER_OR_DATE, ''));
  if ((modelX && modelY && modelX !== modelY) || !haveOtherRecorders(a, b)) return false;

  const [questionX, questionY] = [x, y].map(({ sent }) => sent?.at(-1)?.text);
  const [replyX, replyY] = [x, y].map(({ reply }) => gistOf(reply));
  if (x.usage?.output && y.usage?.output) {
    // One of two may count the cache as input where the other does not.
    const sameInput = x.usage.input === y.usage.input || (!!replyX && replyX === replyY);
    return x.usage.output === y.usage.output && sameInput;
  }
  if (replyX && replyY) return replyX === replyY;
  if (questionX && questionY) return isSameText(questionX, questionY);
  // With neither tokens nor messages, as where a call failed, only the two ends of the call are left to compare.
  return (
    !!modelX &&
    modelX === modelY &&
    a.raw.scope !== b.raw.scope &&
    a.raw.failed === b.raw.failed &&
    endTogether(a, b)
  );
}

function gistOf(reply: readonly ChatMessage[] = []): string {
  return reply
    .map(({ text, calls }) => `${text?.trim() ?? ''}${calls.map(({ name }) => name).join()}`)
    .join('');
}

const endTogether = (a: TraceNode, b: TraceNode): boolean =>
  Math.abs((a.raw.endedAt ?? 0) - (b.raw.endedAt ?? 0)) <= SKEW_MS;

export const toolNameOf = ({ reading, span }: TraceNode): string => reading.toolName ?? span.name;

function isSameToolCall(a: TraceNode, b: TraceNode): boolean {
  if (toolNameOf(a) !== toolNameOf(b) || !haveOtherRecorders(a, b)) return false;
  if (a.reading.callId && b.reading.callId) return a.reading.callId === b.reading.callId;
  return haveSameArguments(a, b) ?? (a.raw.scope !== b.raw.scope && endTogether(a, b));
}

/** Null where one of them does not record its arguments. */
export function haveSameArguments(a: TraceNode, b: TraceNode): boolean | null {
  const [x = null, y = null] = [a, b].map(({ reading }) => toolArguments(reading.input));
  return x === null || y === null ? null : isSameText(x, y);
}
