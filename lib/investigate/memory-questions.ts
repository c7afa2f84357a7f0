import type { Analysis } from '@/lib/analysis/analysis';
import { answerTo, questionOf, type Question } from '@/lib/analysis/question';
import type { Standing } from '@/lib/analysis/standing';
import { createScrubber } from '@/lib/import/finish/scrub';
import { ratesOfRuns } from '@/lib/scores/answer-rates';
import type { ScoredRun } from '@/lib/scores/scored-run';
import type { AskedRun, QuestionBook } from './question-book';
import { matchingRuns } from './selection';

/** With the runs that matched when it was asked. */
export interface KeptQuestion extends Question {
  runIds: string[];
}

export interface QuestionOptions {
  /** Those that were asked earlier, oldest first. */
  questions?: readonly KeptQuestion[];
  /** Awaited before a question counts. It takes the place of any with its id. */
  keepQuestion?: (question: KeptQuestion) => Promise<void>;
  /** For a question's words. Left out, only the built-in patterns apply. */
  redact?: (text: string) => string;
}

interface Source {
  runs: () => Promise<readonly ScoredRun[]>;
  analysesOf: (runId: string) => readonly Analysis[];
}

/** The questions on runs that were read from files. */
export function memoryQuestions({ runs, analysesOf }: Source, options: QuestionOptions): QuestionBook {
  const kept = new Map(options.questions?.map((question) => [question.id, question]));
  const members = new Map<string, Map<string, ScoredRun>>();

  const matching = async ({ filter }: Question): Promise<readonly ScoredRun[]> =>
    matchingRuns(await runs(), filter);

  async function membersOf(question: Question): Promise<Map<string, ScoredRun>> {
    const known = members.get(question.id);
    if (known) return known;
    const later = question.saved ? await matching(question) : [];
    const ids = new Set([...(kept.get(question.id)?.runIds ?? []), ...later.map(({ id }) => id)]);
    const found = new Map((await runs()).flatMap((run) => (ids.has(run.id) ? [[run.id, run]] : [])));
    members.set(question.id, found);
    return found;
  }

  function askedRun(question: Question, runId: string): AskedRun {
    const analysis = answerTo(analysesOf(runId), question);
    return { runId, answer: analysis ? { ...analysis.body, author: analysis.author } : null };
  }

  const standingOf = ({ answer }: AskedRun): Standing => answer?.answer ?? 'unanswered';

  return {
    async ask(asked) {
      const fresh = questionOf(asked, options.redact ?? ((text) => createScrubber().text(text)));
      const before = kept.get(fresh.id);
      const runIds = [
        ...new Set([...(before?.runIds ?? []), ...(await matching(fresh)).map(({ id }) => id)]),
      ];
      if (runIds.length === 0) return null;
      const question = { ...(before ?? fresh), saved: fresh.saved || before?.saved === true, runIds };
      await options.keepQuestion?.(question);
      kept.set(question.id, question);
      members.delete(question.id);
      return question;
    },
    list: () => Promise.resolve([...kept.values()].reverse()),
    find: (id) => Promise.resolve(kept.get(id) ?? null),
    has: async (question, runId) => (await membersOf(question)).has(runId),
    rates: async (question) =>
      ratesOfRuns([...(await membersOf(question)).values()], ({ id }) => standingOf(askedRun(question, id))),
    runs: async (question, standing, { cursor, limit }) =>
      [...(await membersOf(question)).keys()]
        .map((runId) => askedRun(question, runId))
        .filter((run) => standingOf(run) === standing)
        .slice(cursor, cursor + limit),
  };
}
