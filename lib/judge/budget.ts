import { formatSpend } from '@/lib/words/judge';
import type { Endpoint, JudgeConfig } from './config';
import type { Conversation } from './conversation';
import type { Usage } from './protocols/protocol';

export interface Cost {
  tokens: number;
  usd: number;
}

export type Budget = JudgeConfig['budget'];

/** What has been spent. A request is booked at its worst before it is sent, and corrected after. */
export interface Ledger {
  /** Books the cost, unless that would pass the budget. */
  reserve(cost: Cost): Promise<boolean>;
  /** Adds to what is booked; mostly a negative amount. */
  correct(change: Cost): Promise<void>;
}

export class BudgetReached extends Error {
  constructor(worst: Cost) {
    super(
      `The next request could pass the budget, so it was not sent: at worst it takes ${formatSpend(worst)}.`,
    );
  }
}

/** Anthropic bills a write to its prompt cache at 1.25 times the price of input. */
const CACHE_WRITE_SURCHARGE = 0.25;

export function costOf({ usdPerMillionTokens: prices }: Endpoint, usage: Usage): Cost {
  const { input, output, cacheWrites = 0 } = usage;
  const billedInput = input + cacheWrites * CACHE_WRITE_SURCHARGE;
  return {
    tokens: input + output,
    usd: prices ? (billedInput * prices.input + output * prices.output) / 1e6 : 0,
  };
}

/** No tokenizer in use makes more than one token of a byte, whatever the model and the text. */
export function worstCostOf(endpoint: Endpoint, conversation: Conversation): Cost {
  const input = Buffer.byteLength(JSON.stringify(conversation));
  const cacheWrites = endpoint.protocol === 'anthropic' ? input : 0;
  return costOf(endpoint, { input, output: endpoint.replyTokens, cacheWrites });
}

export function memoryLedger({ usd = Infinity, tokens = Infinity }: Budget): Ledger & { spent: Cost } {
  const spent = { tokens: 0, usd: 0 };
  const add = (cost: Cost): void => {
    spent.tokens += cost.tokens;
    spent.usd += cost.usd;
  };
  return {
    spent,
    reserve(cost) {
      const fits = spent.tokens + cost.tokens <= tokens && spent.usd + cost.usd <= usd;
      if (fits) add(cost);
      return Promise.resolve(fits);
    },
    correct: (change) => Promise.resolve(add(change)),
  };
}

export interface Spending<Result> {
  result: Result;
  /** Null where the bill is unknown: the worst case then stays booked. */
  cost: Cost | null;
}

export type Spend = <Result>(worst: Cost, work: () => Promise<Spending<Result>>) => Promise<Result>;

/** Does work only with its worst case booked. Work in flight mostly costs less, so a refusal waits for it first. */
export function spender(ledger: Ledger): Spend {
  const inFlight = new Set<Promise<unknown>>();
  return async (worst, work) => {
    for (;;) {
      const before = [...inFlight];
      if (await ledger.reserve(worst)) break;
      const others = [...before, ...inFlight];
      if (others.length === 0) throw new BudgetReached(worst);
      await Promise.race(others).catch(() => undefined);
    }
    const doing = work()
      .then(async ({ result, cost }) => {
        if (cost) await ledger.correct({ tokens: cost.tokens - worst.tokens, usd: cost.usd - worst.usd });
        return result;
      })
      .finally(() => inFlight.delete(doing));
    inFlight.add(doing);
    return doing;
  };
}
