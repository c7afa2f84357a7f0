// What the web process remembers of a live trace from one request to the next. It is never written anywhere.
import { LRUCache } from 'lru-cache';
import type { Scrubber } from '@/lib/import/finish/scrub';
import { jsonText } from '@/lib/import/json';
import { KnownSecrets } from '@/lib/import/redact/known';
import { History } from '@/lib/import/tracing/history';
import type { RawSpan } from '@/lib/import/tracing/raw-span';
import { redactRawSpans } from '@/lib/import/tracing/redact-raw';
import { findTraces, rewriteBatches } from '@/lib/store/live-batches';
import type { Arrival } from '@/lib/store/live-traces';

interface Memory {
  history: History;
  secrets: KnownSecrets;
  /** How many of those the stored batches have been searched for. */
  searched: number;
}

/** What a repeated message still counts for: the time that it takes to load, and its place in its call's list. */
const REPEAT = { share: 1 / 16, bytes: 32 };

/** A generous guess, with its mark and its share of a compiled pattern. */
const BYTES_PER_SECRET = 2000;

const sizeOf = ({ history, secrets }: Memory): number => history.length + secrets.size * BYTES_PER_SECRET;

const memories = new LRUCache<string, Memory>({
  maxSize: 64 * 2 ** 20,
  sizeCalculation: sizeOf,
  ttl: 3_600_000,
  ttlAutopurge: true,
});

/** Redacts a request's spans of one trace, and measures how much of them repeats what came before. */
export async function admitSpans(
  projectId: string,
  runId: string,
  sent: readonly RawSpan[],
  scrub: Scrubber,
): Promise<Pick<Arrival, 'spans' | 'repeatedBytes'>> {
  const key = `${projectId} ${runId}`;
  const memory = memories.get(key) ?? { history: new History(), secrets: new KnownSecrets(), searched: 0 };
  const { history, secrets } = memory;
  const { echoes } = secrets;
  const spans = redactRawSpans(sent, scrub, secrets);
  const repeatedBytes = repeatedIn(spans, history);
  // The cache measures a value only where it is new.
  memories.delete(key);
  if (sizeOf(memory) > 0) memories.set(key, memory);

  // A password that comes with no name may have come so before, when nothing had yet told that it is one.
  if (secrets.echoes > echoes && secrets.size > memory.searched) {
    memory.searched = secrets.size;
    const keys = (await findTraces(projectId, runId)).map((trace) => trace.key);
    await rewriteBatches(keys, (stored) => {
      const text = jsonText(stored);
      return secrets.hide(text) === text ? stored : redactRawSpans(stored, scrub, secrets);
    });
  }
  return { spans, repeatedBytes };
}

function repeatedIn(spans: readonly RawSpan[], history: History): number {
  const before = { ...history.repeats };
  for (const span of spans) history.share(span);
  const [length, count] = [history.repeats.length - before.length, history.repeats.count - before.count];
  return Math.max(0, Math.floor(length * (1 - REPEAT.share)) - count * REPEAT.bytes);
}
