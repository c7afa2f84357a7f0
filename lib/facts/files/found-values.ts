// The values that a failed test found, as texts that can be looked for in the agent's calls.
import { REDACTED } from '@/lib/trace/marks';
import type { TestFailure } from '../grade/test-failure';
import { taskWords } from '../task/task-text';
import type { RunView } from '../view';
import { uncut } from './wanted';

/** Shorter values, and shorter parts of one that was cut, turn up by chance. */
const [SHORTEST_VALUE, SHORTEST_PART] = [4, 12];
const LONGEST_VALUE = 300;
const MOST_VALUES = 6;

const QUOTED = /"((?:[^"\\]|\\.){4,300})"|'((?:[^'\\]|\\.){4,300})'/g;
/** A number with enough digits to be this run's own. */
const FIGURE = /(?<![\w.])\d+\.\d{3,}|(?<![\w.])[1-9]\d{3,}(?![\w.])/g;

/** What the test found, less all that it or the task had to begin with. The most telling comes first. */
export function valuesFound(view: RunView, failure: TestFailure): string[] {
  const { expected, compared, kind, headline, source } = failure;
  const actual = failure.actual && uncut(failure, failure.actual, '+');
  if (kind !== 'wrong-value') return [];
  const text = actual?.text.trim().slice(0, LONGEST_VALUE * 4) ?? '';
  const isList = actual?.type === 'other';
  // A text that lacks what was sought is wrong as a whole, and no one line of it is to blame.
  const isSought = compared?.relation === 'contains' && text.includes('\n');
  const whole = compared?.relation === 'lacks' ? [expected?.text ?? ''] : isSought ? [] : [text];
  const parts = isList
    ? quotedIn(text)
    : whole.flatMap((each) => each.split('...').flatMap((part) => part.split('\n')));
  const figures = actual?.type === 'string' ? [] : (headline.quote.text.match(FIGURE) ?? []);
  const given = compared?.relation === 'lacks' ? [] : [expected?.text, ...source.map((line) => line.text)];
  const known = [taskWords(view), ...given].join('\n');
  return [...new Set([...parts, ...figures].map((part) => part.trim()))]
    .filter((value) => value.length >= (actual?.isCut ? SHORTEST_PART : SHORTEST_VALUE))
    .filter(
      (value) =>
        value.length <= LONGEST_VALUE &&
        !CONSTANTS.has(value) &&
        !value.includes(REDACTED) &&
        !known.includes(value),
    )
    .slice(0, MOST_VALUES);
}

const CONSTANTS = new Set(['None', 'null', 'True', 'true', 'False', 'false', 'undefined']);

export function quotedIn(text: string): string[] {
  return Array.from(text.matchAll(QUOTED), ([, one, other]) => one ?? other ?? '');
}

/** The identifiers, keys and other words of one line. */
export function namesIn(line: string): string[] {
  return line.slice(0, LONGEST_VALUE).match(/\w[\w-]*/g) ?? [];
}
