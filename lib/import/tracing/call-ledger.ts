// Joins the three records of one tool call: the model's request, the tool's own span, and the result that the next model
// call is sent. Any of them may be missing, and so may the ids.
import { createSpan, type Span } from '@/lib/trace/span';
import { roleOfTool } from '../final-answer';
import { structured } from './attributes';
import type { RequestedCall } from './call-parts';
import type { ChatMessage } from './chat-message';

interface Request {
  call: RequestedCall;
  /** Stands in for the call until, and unless, a span of the trace claims it. */
  standIn: Span;
  claimedBy: Span | null;
  answered: boolean;
}

/** How far back the span of a result is looked for: more calls than any reply makes at once. */
const LOOKBACK = 100;

export class CallLedger {
  private readonly byId = new Map<string, Request[]>();
  /** The requests of each agent's latest reply that had any. */
  private readonly latest = new Map<string, Request[]>();
  /** Tool spans that no recorded reply asked for. */
  private readonly unrequested: Span[] = [];
  /** The stand-ins whose calls turned out to have spans. */
  readonly superseded = new Set<Span>();

  /** A request with neither span nor result may never have been meant to run, so its stand-in is no tool call yet. */
  request(reply: Span, calls: readonly RequestedCall[]): Span[] {
    const requests = calls.map((call, position): Request => {
      const standIn = createSpan({
        id: `${reply.id}:call-${position}`,
        parentId: reply.id,
        kind: 'other',
        role: roleOfTool(call.name),
        name: call.name,
        agent: reply.agent,
        startedAt: reply.endedAt,
        endedAt: reply.endedAt,
        input: call.arguments,
        attributes: {
          ...(call.id && { callId: call.id }),
          note: 'The model asked for this call. The trace holds no result.',
        },
        source: reply.source,
      });
      return { call, standIn, claimedBy: null, answered: false };
    });
    // Some models number their calls from the start in every reply, so a new request replaces an old one.
    for (const { call } of requests) if (call.id) this.byId.set(call.id, []);
    for (const request of requests) if (request.call.id) this.byId.get(request.call.id)?.push(request);
    if (requests.length > 0) this.latest.set(reply.agent, requests);
    return requests.map(({ standIn }) => standIn);
  }

  isRequested(span: Span): boolean {
    return this.named(span.agent, span.name).some(({ claimedBy, answered }) => !claimedBy && !answered);
  }

  claim(span: Span, callId: string | null): void {
    const named = this.named(span.agent, span.name).filter(({ claimedBy }) => !claimedBy);
    const request =
      this.byId.get(callId ?? '')?.find(({ claimedBy }) => !claimedBy) ??
      named.find(({ call }) => isSameText(call.arguments, span.input)) ??
      named[0];
    const id = callId ?? request?.call.id;
    if (id) span.attributes.callId = id;
    if (!request) {
      this.unrequested.push(span);
      return;
    }
    request.claimedBy = span;
    this.superseded.add(request.standIn);
    // LangChain records the arguments as Python prints them; the request has them as JSON.
    const isPrinted = span.input?.startsWith("{'") && typeof structured(span.input) === 'string';
    if (span.input === null || isPrinted) span.input = request.call.arguments ?? span.input;
  }

  /** Gives a result to its call. False where the trace holds no such call. */
  answer(agent: string, result: ChatMessage, sentAt: number | null): boolean {
    const candidates = result.callId ? this.byId.get(result.callId) : this.named(agent, result.toolName);
    const request = candidates?.find(({ answered }) => !answered);
    if (request) request.answered = true;
    const span =
      request?.claimedBy ??
      this.adopt(result.callId, request) ??
      (request && promote(request.standIn, sentAt));
    if (!span) return false;

    if (result.failed) {
      span.status = 'error';
      span.error ??= result.text;
    } else if (span.status === 'unknown') span.status = 'ok';
    if (span.images.length === 0) span.images = result.images;
    if (span.output === null && !isSameText(span.error, result.text)) span.output = result.text;
    else if (result.text && !holds(result.text, span.output ?? span.error ?? ''))
      span.attributes.sentToModel = result.text;
    return true;
  }

  /** A tool span that missed its request: it came before that was known, or names the tool differently, as a handoff does. */
  private adopt(callId: string | null, request: Request | undefined): Span | undefined {
    const recent = this.unrequested.slice(-LOOKBACK);
    const standIn = request?.standIn;
    const nameless = recent.filter(({ agent, attributes }) => agent === standIn?.agent && !attributes.callId);
    const span =
      recent.findLast(({ attributes }) => attributes.callId === callId) ??
      nameless.find(({ name }) => name === standIn?.name) ??
      nameless.find(({ startedAt }) => (startedAt ?? -Infinity) >= (standIn?.startedAt ?? Infinity));
    if (!span) return undefined;
    this.unrequested.splice(this.unrequested.lastIndexOf(span), 1);
    if (standIn) this.superseded.add(standIn);
    span.input ??= standIn?.input ?? null;
    return span;
  }

  private named(agent: string, name: string | null): Request[] {
    return (this.latest.get(agent) ?? []).filter(({ call }) => name === null || call.name === name);
  }
}

function promote(standIn: Span, endedAt: number | null): Span {
  standIn.kind = 'tool';
  standIn.status = 'ok';
  standIn.endedAt = endedAt === null ? null : Math.max(endedAt, standIn.startedAt ?? endedAt);
  standIn.attributes.note = 'Read from the messages of the model calls around it. It has no span of its own.';
  return standIn;
}

/** The text without the spacing and quoting that differ between two serialisers. */
const bare = (text: string): string => text.replace(/[\s"']+/g, '');

export function isSameText(a: string | null, b: string | null): boolean {
  return a === b || (a !== null && b !== null && bare(a) === bare(b));
}

/** Whether the model was sent the whole result, at most with a label such as "Observation:" before it. */
function holds(sent: string, result: string): boolean {
  return sent === result || (result !== '' && bare(sent).endsWith(bare(result)));
}
