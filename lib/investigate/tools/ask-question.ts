import { z } from 'zod';
import { questionText } from '@/lib/analysis/question';
import { formatCount, plural } from '@/lib/words/figures';
import { filterOf, noneSelected, selectionSchema } from '../selection';
import { tool } from '../tool';

export const askQuestion = tool({
  name: 'ask_question',
  description:
    'Ask a yes-or-no question of every run that matches a filter. You then answer it for each run, with answer_question.',
  input: selectionSchema.extend({
    question: questionText,
    saved: z.boolean().nullish().describe('Also ask it of later uploads that match'),
  }),
  role: 'engineer',
  async run({ question: text, saved, ...selection }, { casebook, investigator }) {
    const runs = await casebook.runs();
    const filter = filterOf(selection, runs);
    const question = await casebook.questions.ask({
      text,
      filter,
      saved: saved === true,
      asker: investigator,
    });
    if (!question) return noneSelected(runs, selection);
    const { all } = await casebook.questions.rates(question);
    const next = `Call list_questions with {"questionId": "${question.id}"} for the runs that wait, and for the rates.`;
    return {
      note: `Question ${question.id} is asked of ${plural(all.runs, 'run')}, ${formatCount(all.unanswered)} unanswered. ${next}`,
    };
  },
});
