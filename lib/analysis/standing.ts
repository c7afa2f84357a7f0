// Where a run stands on a question, and how a filter spells that.
import { ANSWERS } from './analysis';

export const STANDINGS = [...ANSWERS, 'unanswered'] as const;
export type Standing = (typeof STANDINGS)[number];

export const STANDING_NAMES: Record<Standing, string> = {
  yes: 'Yes',
  no: 'No',
  unclear: 'Unclear',
  unanswered: 'Unanswered',
};

/** A question's id takes all its runs. With `:yes` or another standing after it, it takes those alone. */
export const ANSWER_TERM = new RegExp(`^([\\w-]{1,40})(?::(${STANDINGS.join('|')}))?$`);

export const answerTerm = (questionId: string, standing?: Standing): string =>
  standing ? `${questionId}:${standing}` : questionId;

export function readAnswerTerm(term: string): { questionId: string; standing?: Standing } {
  const [, questionId = '', standing] = ANSWER_TERM.exec(term) ?? [];
  return { questionId, standing: standing as Standing | undefined };
}
