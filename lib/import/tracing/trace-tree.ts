// A trace's spans as a tree, in the order in which they started, whatever the order in which they came.
import { createSpan, type Span, type SpanStatus } from '@/lib/trace/span';
import { joinBeeAiEvents } from './conventions/beeai';
import type { RawSpan, Reading } from './raw-span';
import { readSpan } from './read-span';

export interface TraceNode {
  raw: RawSpan;
  reading: Reading;
  span: Span;
  parent: TraceNode | null;
  /** Whether it is a second record of a call that another span stands for. */
  repeatsCall?: true;
}

export interface TraceTree {
  /** In step order. A parent comes before its children. */
  nodes: TraceNode[];
  warnings: string[];
}

/** What two deliveries of one span have in common, and two spans that merely share an id do not. */
function deliveryKey({ id, name, startedAt }: RawSpan): string {
  return `${id}\n${startedAt}\n${name}`;
}

export function buildTree(raws: readonly RawSpan[], file: string): TraceTree {
  const distinct = [...new Map(raws.map((raw) => [deliveryKey(raw), raw])).values()].sort(byStart);
  const nodes = joinBeeAiEvents(distinct).map((raw) => createNode(raw, file));
  const warnings = link(nodes);
  return { nodes: parentsFirst(nodes, warnings), warnings };
}

export function byStart(a: RawSpan, b: RawSpan): number {
  return (
    (a.startedAt ?? 0) - (b.startedAt ?? 0) ||
    (a.endedAt ?? 0) - (b.endedAt ?? 0) ||
    (a.index ?? 0) - (b.index ?? 0) ||
    (a.id < b.id ? -1 : Number(a.id > b.id))
  );
}

export function createNode(raw: RawSpan, file: string): TraceNode {
  const { reading, attributes, failed, error } = readSpan(raw);
  const span = createSpan({
    id: raw.id,
    kind: reading.kind ?? 'other',
    name: raw.name,
    startedAt: raw.startedAt && Math.floor(raw.startedAt),
    endedAt: raw.endedAt && Math.floor(raw.endedAt),
    status: failed ? 'error' : (reading.status ?? statusOf(raw, reading)),
    error,
    attributes,
    source: { file: raw.file ?? file, index: raw.index ?? null },
  });
  return { raw, reading, span, parent: null };
}

/** An unset status says only that nothing was thrown. A tool can fail without that, so it needs a result to show for it. */
function statusOf({ startedAt, endedAt, succeeded }: RawSpan, { kind }: Reading): SpanStatus {
  if (startedAt !== null && endedAt === null) return 'pending';
  return kind === 'tool' && !succeeded ? 'unknown' : 'ok';
}

/** Sets each node's parent, and numbers the spans that share an id. */
function link(nodes: TraceNode[]): string[] {
  const byId = new Map<string, TraceNode>();
  const repeats = new Map<string, number>();
  for (const node of nodes) {
    const { id } = node.raw;
    if (byId.has(id)) {
      repeats.set(id, (repeats.get(id) ?? 1) + 1);
      node.span.id = `${id}~${repeats.get(id)}`;
    } else byId.set(id, node);
  }
  let orphans = 0;
  for (const node of nodes) {
    if (node.raw.parentId === null) continue;
    node.parent = byId.get(node.raw.parentId) ?? null;
    if (!node.parent) orphans += 1;
  }
  return [
    ...(repeats.size > 0
      ? [`Span ids used by more than one span: ${repeats.size}. All the spans are kept.`]
      : []),
    // A trace whose only top span has a parent is whole: it was started by another service.
    ...(orphans > 0 && nodes.filter(({ parent }) => !parent).length > 1
      ? [`Spans whose parent is not in the trace: ${orphans}. They are shown at the top level.`]
      : []),
  ];
}

/** Moves a parent ahead of a child that seems to start before it (clocks differ), and cuts cycles. */
function parentsFirst(nodes: TraceNode[], warnings: string[]): TraceNode[] {
  const placed = new Set<TraceNode>();
  let cycles = 0;
  for (const node of nodes) {
    const line = new Set<TraceNode>();
    for (let next: TraceNode | null = node; next && !placed.has(next); next = next.parent) {
      line.add(next);
      if (next.parent && line.has(next.parent)) {
        next.parent = null;
        cycles += 1;
      }
    }
    for (const member of [...line].reverse()) {
      member.span.parentId = member.parent?.span.id ?? null;
      placed.add(member);
    }
  }
  if (cycles > 0) warnings.push(`Cycles of parent links: ${cycles}. Each is cut at one span.`);
  return [...placed];
}

/** The nodes that have a descendant which passes the test. */
export function ancestorsOfAny(
  nodes: readonly TraceNode[],
  test: (node: TraceNode) => boolean,
): Set<TraceNode> {
  const ancestors = new Set<TraceNode>();
  for (const node of nodes.toReversed()) {
    if (node.parent && (ancestors.has(node) || test(node))) ancestors.add(node.parent);
  }
  return ancestors;
}

/** For each node, its nearest ancestor that passes the test. */
export function nearestAncestors(
  nodes: readonly TraceNode[],
  test: (node: TraceNode) => boolean,
): Map<TraceNode, TraceNode> {
  const nearest = new Map<TraceNode, TraceNode>();
  for (const node of nodes) {
    const found = node.parent && (test(node.parent) ? node.parent : nearest.get(node.parent));
    if (found) nearest.set(node, found);
  }
  return nearest;
}
