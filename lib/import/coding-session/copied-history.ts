// A fork opens with a copy of its parent's history. That work is the parent's, so it counts in the parent's run alone.
import { createSpan, type Span } from '@/lib/trace/span';
import { joinTexts } from '../content';
import type { RunDraft } from '../importer';

export interface CopiedHistory {
  /** The session's own file, and the positions of the copies in it. */
  file: string;
  indexes: ReadonlySet<number>;
  /** The session that they were copied from, where the source names it. */
  from: string | null;
}

const COPY_ID = 'copied-history';

/**
 * The spans, which must be in tree order, with the copies folded into one. The model was sent them, so their text
 * stays; their calls, tokens and times go. A subagent goes with the call that started it.
 */
export function foldCopies(spans: Span[], { file, indexes, from }: CopiedHistory): Span[] {
  const copies = new Map<string | null, Span>();
  for (const span of spans) {
    const { index } = span.source;
    const isPlaced = span.source.file === file && index !== null;
    if (isPlaced ? indexes.has(index) : copies.has(span.parentId)) copies.set(span.id, span);
  }
  const [first] = copies.values();
  if (!first) return spans;
  const history = createSpan({
    id: COPY_ID,
    kind: 'context',
    role: 'injected',
    name: 'copied history',
    status: 'ok',
    input: joinTexts(Array.from(copies.values(), asLines)),
    attributes: from === null ? {} : { copiedFrom: from },
    source: first.source,
  });
  return spans.flatMap((span) => {
    if (copies.has(span.id)) return span === first ? history : [];
    return copies.has(span.parentId) ? { ...span, parentId: null } : span;
  });
}

/** Whether the session was forked and then left, with no prompt or reply of its own. */
export function isOnlyCopy({ spans = [] }: RunDraft): boolean {
  return (
    spans.some(({ id }) => id === COPY_ID) &&
    !spans.some(({ kind }) => kind === 'user' || kind === 'llm' || kind === 'tool')
  );
}

function asLines({ kind, name, input, output, error }: Span): string | null {
  const text = joinTexts([input, output, error]);
  return text && `[${kind === 'llm' ? 'assistant' : name}]\n${text}`;
}
