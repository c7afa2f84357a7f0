// Builds a run's spans from a conversation, for every format that records one message after another.
import { createSpan, MAIN_AGENT, type Span, type SpanKind } from '@/lib/trace/span';
import { hasTooManySpans } from './limits';

/** What an importer knows of a span. `index` is the entry's position in the source's own list. */
export type Entry = Partial<Omit<Span, 'id' | 'kind' | 'source'>> & {
  index: number | null;
  /** The source's own id. Without one, the id is made from the kind and the position. */
  id?: string | null;
};

/** What a tool's result adds to its call. `status` defaults to what the exit code and `error` say, else `ok`. */
export type ToolResult = Pick<
  Entry,
  'index' | 'name' | 'output' | 'error' | 'exitCode' | 'status' | 'endedAt' | 'images' | 'attributes'
>;

export interface Scope {
  file: string;
  agent?: string;
  /** The span that this conversation hangs below. */
  parentId?: string | null;
  /** Starts every id that is made from a position, so that two files of one run cannot clash. */
  idPrefix?: string;
}

/** The spans of one run, and how often each id has been asked for. */
interface Store {
  spans: Span[];
  idCounts: Map<string, number>;
}

/**
 * One agent's conversation. Each method returns its span, which the caller may go on filling in. An id depends only on
 * what came before it, so a conversation that has grown keeps its ids.
 */
export class Transcript {
  /** Calls that wait for a result, oldest first. Some models give every call the same id. */
  private readonly waiting = new Map<string, Span[]>();
  private lastReply: Span | null = null;
  private callsOfLastReply: Span[] = [];
  private replyIsOpen = false;

  constructor(
    private readonly scope: Scope,
    private readonly store: Store = { spans: [], idCounts: new Map() },
  ) {}

  /** Every span so far, those of branches included, in the order in which they were added. */
  get spans(): Span[] {
    return this.store.spans;
  }

  /** The last reply, while only its own calls have followed it: for formats that write a reply in pieces. */
  get openReply(): Span | null {
    return this.replyIsOpen ? this.lastReply : null;
  }

  /** The span that this conversation hangs below. */
  get parentId(): string | null {
    return this.scope.parentId ?? null;
  }

  /** Another conversation in the same run, such as a subagent's. */
  branch(scope: Partial<Scope>): Transcript {
    return new Transcript({ ...this.scope, ...scope }, this.store);
  }

  add(kind: SpanKind, entry: Entry): Span {
    const { file, agent = MAIN_AGENT, parentId = null, idPrefix = '' } = this.scope;
    // On Node 20 a spread that gains keys is much slower than this, and every span comes through here.
    const fields = Object.assign({}, entry, {
      id: this.uniqueId(entry.id ?? `${idPrefix}${kind}-${entry.index ?? 'head'}`),
      kind,
      name: entry.name ?? kind,
      agent: entry.agent ?? agent,
      parentId: entry.parentId === undefined ? parentId : entry.parentId,
      status: entry.status ?? (entry.error ? 'error' : 'ok'),
      source: { file, index: entry.index },
    });
    const span = createSpan(fields);
    if (!hasTooManySpans(this.store.spans)) this.store.spans.push(span);
    if (kind !== 'tool') this.replyIsOpen = kind === 'llm';
    return span;
  }

  /** Takes in a span that another importer made. Its id changes only where the run has that id already. */
  adopt(span: Span): void {
    span.id = this.uniqueId(span.id);
    this.store.spans.push(span);
  }

  /** What a person, or a simulated one, wrote. The text goes in `input`. */
  user(entry: Entry): Span {
    return this.add('user', entry);
  }

  /** What the harness put in the conversation. The role defaults to `injected`. */
  context(entry: Entry): Span {
    const role = entry.role === undefined ? 'injected' : entry.role;
    return this.add('context', { ...entry, role, name: entry.name ?? role?.replace('-', ' ') });
  }

  /** One call of the model. The tool calls that follow hang below it. */
  llm(entry: Entry): Span {
    this.lastReply = this.add('llm', entry);
    this.lastReply.name = entry.name ?? entry.model ?? 'assistant';
    this.callsOfLastReply = [];
    return this.lastReply;
  }

  /** Opens a tool call, whose `id` is the call id. It stays `pending` until its result comes. */
  call(entry: Entry): Span {
    const span = this.add('tool', entry);
    span.status = entry.status ?? 'pending';
    if (entry.parentId === undefined && this.lastReply) span.parentId = this.lastReply.id;
    this.callsOfLastReply.push(span);
    if (entry.id) {
      const calls = this.waiting.get(entry.id);
      if (calls) calls.push(span);
      else this.waiting.set(entry.id, [span]);
    }
    return span;
  }

  /**
   * The call that a result would be joined to. Without a call id, it is the last reply's first unanswered call, of
   * that name if one is given.
   */
  pendingCall(callId: string | null, name?: string): Span | null {
    if (callId === null) {
      const fits = (call: Span): boolean => call.status === 'pending' && (!name || call.name === name);
      return this.callsOfLastReply.find(fits) ?? null;
    }
    const calls = this.waiting.get(callId) ?? [];
    while (calls.length > 0 && calls.at(-1)?.status !== 'pending') calls.pop();
    const replyId = calls.at(-1)?.parentId;
    const ofNewestReply = calls.slice(calls.findLastIndex((call) => call.parentId !== replyId) + 1);
    return ofNewestReply.find((call) => call.status === 'pending') ?? null;
  }

  /**
   * Joins a result to its call, and notes the result's position in the attribute `resultIndex`. A result with no call
   * is kept as a span of kind `other`, with the attribute `orphanResult`.
   */
  result(callId: string | null, result: ToolResult): Span {
    const { index, name, attributes, exitCode = null, error = null } = result;
    const status = result.status ?? (error || exitCode ? 'error' : 'ok');
    const call = this.pendingCall(callId, name);
    if (!call) {
      return this.add('other', {
        ...result,
        name: name ?? 'tool result',
        status,
        startedAt: result.endedAt,
        attributes: { ...attributes, orphanResult: callId ?? '' },
      });
    }
    this.replyIsOpen = false;
    call.status = status;
    call.output = result.output ?? null;
    call.error = error;
    call.exitCode = exitCode;
    call.endedAt = result.endedAt ?? call.endedAt;
    call.images = call.images.concat(result.images ?? []);
    call.attributes = { ...call.attributes, ...attributes };
    if (index !== null && index !== call.source.index) call.attributes.resultIndex = String(index);
    return call;
  }

  private uniqueId(wanted: string): string {
    const { idCounts } = this.store;
    let id = wanted;
    while (idCounts.has(id)) {
      const count = (idCounts.get(wanted) ?? 1) + 1;
      idCounts.set(wanted, count);
      id = `${wanted}~${count}`;
    }
    idCounts.set(id, 1);
    return id;
  }
}
