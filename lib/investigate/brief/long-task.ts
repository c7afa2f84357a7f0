// A long task is cut around what it forbids, which tends to stand after its lists and before its end.
import { requirementsOf } from '@/lib/facts/task/requirements';
import type { RunView } from '@/lib/facts/view';
import { elastic, joined, type Elastic } from '../elastic';

/** A shorter task is shown whole. */
const CUT_FROM = 4000;
/** A longer paragraph is taken item by item. */
const LONGEST_BLOCK = 1200;
const BANS_LENGTH = 1800;
const MOST_BLOCKS = 6;

const BEFORE_BLANK_LINE = /\n(?=\r?\n)/;
const BEFORE_ITEM = /\n(?=\S)/;

export function taskElastic(view: RunView, text: string): Elastic {
  const blocks = text
    .split(BEFORE_BLANK_LINE)
    .flatMap((block) => (block.length > LONGEST_BLOCK ? block.split(BEFORE_ITEM) : block));
  const kept = text.length > CUT_FROM ? withBans(view, blocks) : new Set();
  if (kept.size === 0) return elastic('', text, { weight: 3 });

  const stretches: { isKept: boolean; texts: string[] }[] = [];
  for (const [index, block] of blocks.entries()) {
    const last = stretches.at(-1);
    if (last?.isKept === kept.has(index)) last.texts.push(block);
    else stretches.push({ isKept: kept.has(index), texts: [block] });
  }
  const parts = stretches.map(({ isKept, texts }, index) =>
    elastic('', texts.join('\n'), { weight: isKept ? 10 : index === 0 ? 3 : 1, least: 30 }),
  );
  return joined(parts, { weight: 3 });
}

/** The places of the blocks that hold the most bans, as far as they fit. */
function withBans(view: RunView, blocks: readonly string[]): Set<number> {
  const bans = [...new Set(requirementsOf(view).flatMap(({ force, text }) => (force === 'ban' ? text : [])))];
  const ranked = blocks
    .map((block, index) => ({ block, index, count: bans.filter((ban) => block.includes(ban)).length }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count);
  const kept = new Set<number>();
  let left = BANS_LENGTH;
  for (const { block, index } of ranked) {
    if (block.length > left || kept.size === MOST_BLOCKS) continue;
    kept.add(index);
    left -= block.length;
  }
  return kept;
}
