// The questions that are asked of a casebook's runs. Their answers are recorded as any other analysis is.
import type { Answer } from '@/lib/analysis/analysis';
import type { Asked, Question } from '@/lib/analysis/question';
import type { Standing } from '@/lib/analysis/standing';
import type { Rates } from '@/lib/scores/answer-rates';

export interface AskedRun {
  runId: string;
  answer: (Answer & { author: string }) | null;
}

export interface QuestionBook {
  /** Asked again, a question keeps its answers and takes in the runs that match by then. Null where none matches. */
  ask(asked: Asked): Promise<Question | null>;
  /** The newest first. */
  list(): Promise<Question[]>;
  find(id: string): Promise<Question | null>;
  /** Whether the question is asked of this run. */
  has(question: Question, runId: string): Promise<boolean>;
  rates(question: Question): Promise<Rates>;
  /** In an order that stays the same. */
  runs(question: Question, standing: Standing, page: { cursor: number; limit: number }): Promise<AskedRun[]>;
}
