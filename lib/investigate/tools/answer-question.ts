import { z } from 'zod';
import { ANSWERS } from '@/lib/analysis/analysis';
import { answerAnalysis, type Question } from '@/lib/analysis/question';
import type { RunView } from '@/lib/facts/view';
import type { Quote } from '@/lib/trace/quote';
import type { Casebook } from '../casebook';
import { evidenceFields, verifyQuote } from '../evidence';
import { Refusal, requireCase, runIdInput, tool } from '../tool';

export const questionIdInput = z.string().max(100).describe('A question’s id, as list_questions gives it');

export async function requireQuestion({ questions }: Casebook, id: string): Promise<Question> {
  const question = await questions.find(id);
  if (!question) throw new Refusal('No question has this id. list_questions gives the ids.');
  return question;
}

const input = z.object({
  questionId: questionIdInput,
  runId: runIdInput,
  answer: z.enum(ANSWERS).describe('`unclear` where the record does not show; it needs no quote'),
  ...evidenceFields,
  quote: evidenceFields.quote.nullish(),
  why: z.string().trim().min(1).max(500).describe('The reason, in a sentence'),
});

export const answerQuestion = tool({
  name: 'answer_question',
  description:
    'Answer a question for one of its runs. The quote is checked against the run. It replaces that run’s earlier answer.',
  input,
  role: 'engineer',
  async run(given, { casebook, investigator }) {
    const { questionId, runId, answer, why } = given;
    const question = await requireQuestion(casebook, questionId);
    const { view } = await requireCase(casebook, runId);
    if (!(await casebook.questions.has(question, view.run.id)))
      throw new Refusal('The question is not asked of this run. list_questions gives the runs that wait.');
    const body = { answer, quote: quoteOf(view, given), why };
    await casebook.record(view.run.id, answerAnalysis(question, investigator, body));
    return { note: `Stored: ${answer}.` };
  },
});

function quoteOf(view: RunView, { answer, spanId, artifact, quote }: z.output<typeof input>): Quote | null {
  if (!quote?.trim()) {
    if (answer === 'unclear') return null;
    throw new Refusal(
      'Nothing was stored. Yes and no need a quote. For a no, quote what was done instead, or the place where it would have happened.',
    );
  }
  const verified = verifyQuote(view, { spanId, artifact, quote });
  if ('citation' in verified) return verified.citation.quote;
  throw new Refusal(
    `Nothing was stored. ${verified.objection} Correct this, and answer again.`,
    verified.hint ? [verified.hint] : [],
  );
}
