// Every model call is sent the whole conversation again. This tells it once: a span for each message where it first
// appears, and each reply on the call that gave it.
import { withoutTags } from '@/lib/trace/marks';
import { createSpan, type Span } from '@/lib/trace/span';
import { joinTexts } from '../content';
import type { CallLedger } from './call-ledger';
import type { ChatMessage } from './chat-message';

/** Harnesses add the stop sequence back to a reply, or cut it off: `</code>`, `<end_code>`, `Observation:`. */
const STOP_SEQUENCE_LENGTH = 20;

/** How smolagents opens the message in which it restates the calls of a reply. */
const RESTATED_CALLS = 'Calling tools:\n[';

export class Conversation {
  /** For each message, the most times that it has stood in one request: a second "yes" is a new message. */
  private readonly shown = new Map<string, number>();
  private readonly replies = new Set<string>();
  private readonly lastCalls = new Map<string, Span>();
  /** Calls that succeeded, and whose reply the producer did not record. */
  private readonly unrecorded = new Set<Span>();

  constructor(private readonly ledger: CallLedger) {}

  /** The spans for what is new in the messages that `call` was sent. They stand before it. */
  hear(call: Span, sent: readonly ChatMessage[]): Span[] {
    const previous = this.lastCalls.get(call.agent);
    const turnStart = this.lastCalls.size === 0 ? startOfTurn(sent) : 0;
    const fresh = this.unseen(sent, previous);
    const lastReply = sent.findLastIndex(({ role }) => role === 'assistant');
    return fresh.flatMap(([position, message]) => {
      if (message.role === 'tool' && this.ledger.answer(call.agent, message, call.startedAt)) return [];
      if (
        message.role === 'assistant' &&
        previous &&
        position === lastReply &&
        this.recoverReply(previous, message)
      ) {
        return this.ledger.request(previous, message.calls);
      }
      if (message.role === 'assistant' && this.isEcho(message, previous)) return [];
      return messageSpan(call, position, message, position < turnStart) ?? [];
    });
  }

  /** Puts the reply on its call. Returns the stand-ins of the tool calls that it asks for. */
  answer(call: Span, messages: readonly ChatMessage[]): Span[] {
    const standIns = this.ledger.request(
      call,
      messages.flatMap(({ calls }) => calls),
    );
    const reply = messages.filter((message) => !this.isHostedResult(call, message));
    call.output = joinTexts(reply.map(({ text }) => text));
    call.reasoning = joinTexts(reply.map(({ reasoning }) => reasoning));
    call.images = reply.flatMap(({ images }) => images);
    call.stopReason = reply.findLast(({ stopReason }) => stopReason)?.stopReason ?? call.stopReason;
    for (const text of reply.map((message) => message.text).concat(call.output))
      this.replies.add(withoutTags(text?.trim() ?? ''));
    if (reply.length === 0 && call.status === 'ok') this.unrecorded.add(call);
    this.lastCalls.set(call.agent, call);
    return standIns;
  }

  /** The result of a tool that the provider ran comes within the reply. It goes to its call, and counts as shown. */
  private isHostedResult(call: Span, message: ChatMessage): boolean {
    if (message.role !== 'tool' || !this.ledger.answer(call.agent, message, call.endedAt)) return false;
    const key = keyOf(message);
    this.shown.set(key, (this.shown.get(key) ?? 0) + 1);
    return true;
  }

  private unseen(sent: readonly ChatMessage[], previous: Span | undefined): [number, ChatMessage][] {
    const counts = new Map<string, number>();
    // A request with no history starts afresh, so its question is asked again, unless it is a retry.
    const startsAfresh =
      previous?.status !== 'error' && sent.every(({ role }) => role === 'system' || role === 'user');
    return [...sent.entries()].filter(([position, message]) => {
      const key = keyOf(message);
      const count = (counts.get(key) ?? 0) + 1;
      counts.set(key, count);
      const isNew = count > (this.shown.get(key) ?? 0);
      if (isNew) this.shown.set(key, count);
      return isNew || (startsAfresh && position === sent.length - 1 && message.role === 'user');
    });
  }

  /** Where a producer records requests only, a reply is known from the request after it. */
  private recoverReply(call: Span, message: ChatMessage): boolean {
    if (!this.unrecorded.delete(call)) return false;
    call.output = message.text;
    call.reasoning = message.reasoning;
    return true;
  }

  /** Whether a message of the history is a reply that is already shown, give or take a stop sequence at its end. */
  private isEcho(message: ChatMessage, previous: Span | undefined): boolean {
    if (!previous && this.replies.size === 0) return false;
    const text = message.text?.trim() ?? '';
    const last = previous?.output?.trim();
    if (text === '' || this.replies.has(withoutTags(text)) || text.startsWith(RESTATED_CALLS)) return true;
    return (
      !!last &&
      (text.startsWith(last) || last.startsWith(text)) &&
      Math.abs(text.length - last.length) <= STOP_SEQUENCE_LENGTH
    );
  }
}

/** Where the run's own turn starts in its first request. What comes before is from earlier turns, or examples. */
function startOfTurn(sent: readonly ChatMessage[]): number {
  const question = sent.findLastIndex(({ role }) => role === 'user');
  return (
    sent.slice(0, Math.max(0, question)).findLastIndex(({ role }) => role !== 'user' && role !== 'system') + 1
  );
}

/** A password's tag changes where the server was restarted between two batches of a live trace. */
function keyOf({ role, callId, text, images, calls }: ChatMessage): string {
  const pictures = images.map(({ base64 }) => `${base64.length}${base64.slice(-64)}`);
  const requests = calls.map((call) => call.id ?? `${call.name}${call.arguments}`);
  return withoutTags(`${role}\n${callId}\n${pictures.join()}\n${requests.join()}\n${text}`);
}

function messageSpan(call: Span, position: number, message: ChatMessage, isEarlier: boolean): Span | null {
  const { role, images, calls } = message;
  const input = joinTexts([
    message.text,
    ...calls.map((request) => `${request.name} ${request.arguments ?? ''}`),
  ]);
  if (input === null && images.length === 0) return null;
  const label = role === 'tool' ? 'tool result' : `${role} message`;
  const description: Pick<Span, 'kind' | 'role' | 'name'> =
    role === 'system'
      ? { kind: 'context', role: 'system-prompt', name: 'system prompt' }
      : role === 'user' && !isEarlier
        ? { kind: 'user', role: null, name: 'user' }
        : { kind: 'context', role: 'injected', name: isEarlier ? `earlier ${label}` : label };
  return createSpan({
    ...description,
    id: `${call.id}:message-${position}`,
    parentId: call.kind === 'llm' ? call.parentId : call.id,
    agent: call.agent,
    startedAt: call.startedAt,
    endedAt: call.startedAt,
    status: 'ok',
    input,
    images,
    source: call.source,
  });
}
