// A question in plain words, asked of each run of a filter. An answer to it is an analysis of that run.
import { z } from 'zod';
import { queryString, type RunFilter } from '@/lib/review/run-filter';
import { digest } from '@/lib/trace/digest';
import { plainLine } from '@/lib/words/plain-text';
import { ofKind, type Analysis, type Answer } from './analysis';

export const LONGEST_QUESTION = 500;

const ID_LENGTH = 10;

export const questionText = z
  .string()
  .max(LONGEST_QUESTION)
  .refine((text) => plainLine(text) !== '', 'Write a question.')
  .describe('A question about one run, to be answered with yes or no');

export interface Asked {
  text: string;
  filter: RunFilter;
  /** It takes in the runs that come to match later. Otherwise it keeps to those that matched when it was asked. */
  saved: boolean;
  /** A name. */
  asker: string;
}

export interface Question extends Asked {
  id: string;
}

/** The same words over the same filter are one question, so that asking again keeps the answers. */
export function questionOf(asked: Asked, redact: (text: string) => string): Question {
  const text = redact(plainLine(asked.text));
  const terms = Object.entries(asked.filter).flatMap(([name, value]) =>
    value ? [[name, typeof value === 'string' ? redact(value) : value.map(redact)] as const] : [],
  );
  const filter = Object.fromEntries(terms) as RunFilter;
  const id = digest([text, [...new URLSearchParams(queryString(filter))].sort()]).slice(0, ID_LENGTH);
  return { id, text, filter, saved: asked.saved, asker: asked.asker };
}

type Worded = Pick<Question, 'id' | 'text'>;

export function answerAnalysis({ id, text }: Worded, author: string, body: Answer): Analysis<'answer'> {
  return { kind: 'answer', name: id, version: digest(text), author, body };
}

/** Of a run's analyses, the one that answers this question. */
export function answerTo(
  analyses: readonly Analysis[],
  { id, text }: Worded,
): Analysis<'answer'> | undefined {
  return ofKind(analyses, 'answer').find(({ name, version }) => name === id && version === digest(text));
}
