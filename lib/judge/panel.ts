// The judge's entry point: each judge investigates a run alone, and their ballots are counted.
import type { Analysis } from '@/lib/analysis/analysis';
import type { Environment } from './address';
import { asker } from './ask';
import { spender, type Ledger } from './budget';
import { keyOf, type JudgeConfig } from './config';
import type { Hearing } from './docket';
import { investigate } from './investigate';
import type { ReplyCache } from './reply-cache';
import { sender } from './send';
import type { Ballot } from './vote';

/** What to store of the run, or why there is nothing. */
export type Ruling = { analysis: Analysis } | { analysis?: undefined; rejection: string };

/** Throws `BudgetReached`, or where an endpoint fails for good. The replies so far are then in the cache. */
export type Panel = (hearing: Hearing, cache: ReplyCache) => Promise<Ruling>;

/** Throws at once where a key is missing. */
export function convenePanel(config: JudgeConfig, ledger: Ledger, env: Environment): Panel {
  const spend = spender(ledger);
  const timeoutMs = Math.ceil(config.timeoutSeconds * 1000);
  const judges = config.judges.map((endpoint) => ({
    endpoint,
    send: sender({ endpoint, key: keyOf(endpoint, env), timeoutMs }, spend, config.retries),
  }));
  return async (hearing, cache) => {
    const ballots: Ballot[] = [];
    for (const { endpoint, send } of judges)
      ballots.push(await investigate(hearing, endpoint, asker(endpoint, cache, send)));
    const blanks = ballots.flatMap((ballot) => (ballot.analysis ? [] : ballot));
    const isUnread = blanks.filter(({ rejected }) => rejected).length === ballots.length;
    const analysis = isUnread ? null : hearing.goal.count(ballots);
    return analysis
      ? { analysis }
      : { rejection: blanks.map(({ judge, why }) => `${judge}: ${why}`).join(' ') };
  };
}

/** Works on several items at once. After a failure it starts no more, lets the others end, and throws it. */
export async function forEachAtOnce<Item>(
  items: readonly Item[],
  atOnce: number,
  work: (item: Item) => Promise<void>,
): Promise<void> {
  const waiting = items.values();
  const failures: unknown[] = [];
  const lane = async (): Promise<void> => {
    for (const item of waiting) {
      if (failures.length > 0) return;
      await work(item).catch((error: unknown) => failures.push(error));
    }
  };
  await Promise.all(Array.from({ length: atOnce }, lane));
  if (failures.length > 0) throw failures[0];
}
