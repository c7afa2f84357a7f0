// Ids for the rows of a file in which each row is a run, and two runs may be equal to the letter.
import { digest } from '@/lib/trace/digest';
import { contentId } from '@/lib/trace/identity';
import type { RunDraft } from './importer';

/** A UUID, or the 20 or more characters that providers draw for an id. Names and counters have neither. */
const RANDOM = /(?=[A-Za-z]{0,19}\d)[A-Za-z\d]{20}|[\da-f]{4}-[\da-f]{12}/;

export function randomId(id: unknown): string | null {
  return typeof id === 'string' && RANDOM.test(id) ? id : null;
}

/** The grade is no part of an id, so that a row which is graded again stays one run. */
export class RowIds {
  private readonly counts = new Map<string, number>();
  private rowsSoFar: string;

  /** `origin` is whatever tells this file from another with the same rows, and stays as the file grows. */
  constructor(origin: unknown[]) {
    this.rowsSoFar = digest(origin);
  }

  /**
   * `mark` is something that only this attempt has, such as a random id: the run then keeps its id in any file, at any
   * place. A row without one is known by its file's origin and the rows up to it, which appending leaves alone.
   */
  next({ task, spans = [] }: RunDraft, mark: string | null): string {
    const content = contentId({ spans: spans.filter(({ kind }) => kind !== 'grader') });
    if (mark === null) return (this.rowsSoFar = digest([this.rowsSoFar, task, content]));
    const key = digest([mark, task, content]);
    const count = (this.counts.get(key) ?? 0) + 1;
    this.counts.set(key, count);
    return count === 1 ? key : digest([key, count]);
  }
}
