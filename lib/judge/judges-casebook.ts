// What a judge may see. It holds no opinion and no review, so that votes are independent of each other, and so that
// a request stays the same, and cached, when an opinion is stored.
import type { Case, Casebook } from '@/lib/investigate/casebook';
import type { ScoredRun } from '@/lib/scores/scored-run';

/** The run in hand, and the other runs of its task. `all` gives the casebook's runs. */
export function judgesCasebook(casebook: Casebook, inHand: Case, all: Casebook['runs']): Casebook {
  const { id, suite, task } = inHand.view.run;
  const isKin = (run: ScoredRun): boolean =>
    run.id === id || (task !== null && run.task === task && run.suite === suite);
  const runs = async (): Promise<ScoredRun[]> => (await all()).filter(isKin).map(withoutVerdict);
  return {
    ...casebook,
    runs,
    async captions(runIds) {
      const captions = await casebook.captions(runIds);
      return new Map([...captions].map(([runId, caption]) => [runId, { ...caption, summary: null }]));
    },
    async open(runId) {
      if (runId === id) return withoutAnalyses(inHand);
      if (!(await runs()).some((run) => run.id === runId)) return null;
      const opened = await casebook.open(runId, { opinions: false });
      return opened && withoutAnalyses(opened);
    },
  };
}

const withoutAnalyses = (opened: Case): Case => ({ ...opened, analyses: [] });

function withoutVerdict(run: ScoredRun): ScoredRun {
  const lostAttempts = run.lostAttempts?.map(withoutVerdict);
  return { ...run, side: null, basis: null, mode: null, cause: null, findings: [], lostAttempts };
}
