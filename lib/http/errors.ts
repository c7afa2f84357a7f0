import type { Refusal } from '@/lib/review/decide';

export interface FieldProblem {
  /** Its path in the body or the query, such as `account.email`. */
  field: string;
  /** A sentence to show to a person, which names the field as a form does. */
  message: string;
}

/** A refusal that a route answers with, as `{ error, fields }`. */
export class HttpError extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly fields?: FieldProblem[],
  ) {
    super(message);
  }
}

/** The value, or a 404 that says what was looked for. */
export function found<Value>(value: Value | null | undefined, what: string): Value {
  if (value === null || value === undefined) throw new HttpError(404, `There is no such ${what}.`);
  return value;
}

const REFUSAL_STATUS = { invalid: 400, forbidden: 403, stale: 409 };

/** The result of a step that can refuse, or its refusal as an error. */
export function accepted<Value extends object>(result: Value | Refusal): Value {
  if ('refusal' in result) throw new HttpError(REFUSAL_STATUS[result.refusal], result.message);
  return result;
}
