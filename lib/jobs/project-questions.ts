import type { QuestionBook } from '@/lib/investigate/question-book';
import { Refusal } from '@/lib/investigate/tool';
import { loadRates } from '@/lib/store/answer-rates';
import { listAnsweredRuns } from '@/lib/store/answers';
import { askQuestion, findQuestion, isAskedOf, listQuestions } from '@/lib/store/questions';
import type { Recorder } from './record-analysis';

/** The questions of a project on a server. */
export function projectQuestions({ projectId, actor }: Recorder): QuestionBook {
  return {
    async ask(asked) {
      if (!actor) throw new Refusal('A job cannot ask a question.');
      return askQuestion({ projectId, actor }, asked);
    },
    list: () => listQuestions(projectId),
    find: (id) => findQuestion(projectId, id),
    has: ({ id }, runId) => isAskedOf(projectId, id, runId),
    rates: ({ id }) => loadRates(projectId, id),
    runs: ({ id }, standing, page) => listAnsweredRuns(projectId, id, standing, page),
  };
}
