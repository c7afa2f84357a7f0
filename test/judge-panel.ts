import { afterEach, beforeEach } from 'vitest';
import type { Opinion } from '@/lib/analysis/analysis';
import type { Casebook } from '@/lib/investigate/casebook';
import { memoryCasebook } from '@/lib/investigate/memory-casebook';
import { memoryLedger } from '@/lib/judge/budget';
import { judgeConfigOf, judgeFileSchema } from '@/lib/judge/config';
import { docketOf } from '@/lib/judge/docket';
import { DIAGNOSING } from '@/lib/judge/goals';
import { convenePanel } from '@/lib/judge/panel';
import type { Run } from '@/lib/trace/run';
import { ODD_LINE } from './odd-runs';
import { blames, JUDGE_ENV, startJudge, type ScriptedJudge } from './scripted-judge';

/** Gives each test an endpoint that blames the environment for the odd line, and a way to ask it. */
export function withJudge() {
  const context = {
    judge: undefined as unknown as ScriptedJudge,
    replies: new Map<string, string>(),
    /** `judges` hold only what differs from the scripted endpoint's fields. */
    panel({
      judges = [{}],
      ...settings
    }: { judges?: Record<string, unknown>[]; [name: string]: unknown } = {}) {
      const file = { ...settings, judges: judges.map((fields) => context.judge.endpoint(fields)) };
      const config = judgeConfigOf(judgeFileSchema.parse(file), JUDGE_ENV);
      const ledger = memoryLedger(config.budget);
      const panel = convenePanel(config, ledger, JUDGE_ENV);
      const cache = {
        get: async (key: string) => context.replies.get(key),
        set: async (key: string, reply: string) => void context.replies.set(key, reply),
      };
      const rule = async (casebook: Casebook, runId: string, goal = DIAGNOSING) =>
        panel((await docketOf(casebook, goal)(runId))!, cache);
      /** The opinion, or the rejection. */
      async function ask(run: Run): Promise<Partial<Opinion> & { rejection?: string }> {
        const ruling = await rule(memoryCasebook({ runs: [run] }), run.id);
        return ruling.analysis ? (ruling.analysis.body as Opinion) : ruling;
      }
      return { config, spent: ledger.spent, rule, ask };
    },
  };
  beforeEach(async () => {
    context.judge = await startJudge(blames(ODD_LINE));
    context.replies.clear();
  });
  afterEach(() => context.judge.stop());
  return context;
}
