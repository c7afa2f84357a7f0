// An instance's run_instance.log, which alone says why an evaluation wrote no report. Source: run_evaluation.py.
import type { Outcome } from '@/lib/trace/run';
import { asTime } from '../time';

export const INSTANCE_LOG = 'run_instance.log';

/** How Python's logger opens each of its records. */
const RECORD = /^(\d{4}-\d\d-\d\d \d\d:\d\d:\d\d),\d{3} - [A-Z]{4,8} - /m;

const APPLY_FAILED = '>>>>> Patch Apply Failed';
const RESULT = /^Result for \S{1,250}: resolved: (True|False)$/m;
const STOPPED = /^(?:Error in evaluating model for |Traceback \(most recent call last\))/;
/** The line of a traceback that holds the harness's own message. */
const OWN_ERROR = /\b(?:EvaluationError|BuildImageError): (.+)/;

export interface LogVerdict {
  outcome: Outcome;
  /** What the log says of a patch that did not apply, or of an evaluation that stopped. */
  message: string | null;
}

/** Null where the log ends before any verdict. */
export function verdictIn(log: string): LogVerdict | null {
  const records = recordsIn(log).map(({ text }) => text);
  const result = records
    .map((text) => (text.startsWith('report: ') ? RESULT.exec(text) : null))
    .findLast(Boolean);
  if (result) return { outcome: result[1] === 'True' ? 'passed' : 'failed', message: null };
  const refusal = records.find((text) => text.startsWith(APPLY_FAILED));
  if (refusal) return { outcome: 'failed', message: refusal };
  const error = records.find((text) => STOPPED.test(text));
  return error ? { outcome: 'errored', message: OWN_ERROR.exec(error)?.[1] ?? error } : null;
}

export function lastTimeIn(log: string): number | null {
  return asTime(recordsIn(log).at(-1)?.time);
}

function recordsIn(log: string): { time: string; text: string }[] {
  const [, ...pieces] = log.split(RECORD);
  return pieces.flatMap((time, at) => (at % 2 === 0 ? { time, text: pieces[at + 1]?.trim() ?? '' } : []));
}
