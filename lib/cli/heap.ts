// The commands that read paths hold every run in memory. V8's heap stops at 2 or 4 GB whatever the machine has, and
// only a new process or thread can be given more.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { totalmem } from 'node:os';
import { getHeapStatistics } from 'node:v8';
import { EXIT } from './exit-codes';

/** A text with one character beyond Latin-1 takes two bytes for each, and the diagnosis needs room too. */
const HEAP_PER_BYTE = 4;
const SHARE_OF_MEMORY = 0.75;
const SIGNALS = ['SIGINT', 'SIGTERM'] as const;

export class HeapTooSmall extends Error {}

/** Throws where this much source may not fit in the heap and the machine has more. A size that the user set stands. */
export function requireHeapFor(sourceBytes: number): void {
  const limit = getHeapStatistics().heap_size_limit;
  const isChosen = /max[-_]old[-_]space/.test(`${process.execArgv.join(' ')} ${process.env.NODE_OPTIONS}`);
  if (!isChosen && sourceBytes * HEAP_PER_BYTE > limit && largestHeap() > limit) throw new HeapTooSmall();
}

/** Runs this command again with the largest heap, and gives its exit code. */
export async function rerunWithLargerHeap(argv: readonly string[]): Promise<number> {
  const size = `--max-old-space-size=${largestHeapMb()}`;
  const child = spawn(process.execPath, [...process.execArgv, size, ...argv.slice(1)], { stdio: 'inherit' });
  for (const signal of SIGNALS) process.on(signal, () => child.kill(signal));
  const [code] = (await once(child, 'exit')) as [number | null];
  return code ?? EXIT.refused;
}

export const largestHeapMb = (): number => Math.floor(largestHeap() / 2 ** 20);

function largestHeap(): number {
  return Math.min(totalmem(), process.constrainedMemory() || Infinity) * SHARE_OF_MEMORY;
}
