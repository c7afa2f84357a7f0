// One step on one line: its id, what it asked and what came back.
import type { Action } from '@/lib/facts/commands/actions';
import { resultOf } from '@/lib/facts/commands/result';
import { isTalk } from '@/lib/facts/conversation/talk';
import type { RunView } from '@/lib/facts/view';
import type { Span } from '@/lib/trace/span';
import { plural } from '@/lib/words/figures';
import { plainLine } from '@/lib/words/plain-text';
import { cut, elastic, joined, type Cutting, type Elastic } from '../elastic';
import { spanMark } from '../span-ids';
import { argumentsOf, spanLabel } from '../span-text';
import { foldedResult } from './layout';
import { isInterimSummary } from './step-entries';
import type { Weighed } from './step-weights';

const MOST_ARGUMENTS = 12;
/** Standing orders are the same in every run of a harness. */
const PROMPT_LENGTH = 300;
/** A summary ends on what is left to do, which is all that is new in most. */
const INTERIM_LENGTH = 120;

/** What these calls get back is a receipt, or the harness's standing orders. */
const RESULT_LENGTHS: Partial<Record<Action['kind'], number>> = { plan: 60, final: 400 };

const inline = (label: string, text: string | null | undefined, cutting: Cutting = {}): Elastic =>
  elastic(label, text, { least: 40, ...cutting, inline: true });

export function stepLine(view: RunView, entry: Weighed): Elastic {
  const { span, action, weight, folded, sameAs, shownAs } = entry;
  const after = folded > 0 ? ` (after ${plural(folded, 'more call')} like it)` : '';
  const label = inline('', `${spanMark(span.id)} ${plainLine(spanLabel(span))}${after}:`, { least: 600 });
  const texts = shownAs
    ? [inline('', `(${shownAs})`, { least: 100 }), inline('thinks: ', span.reasoning, { most: 1000 })]
    : sameAs
      ? [inline('', `(the same as ${spanMark(sameAs.id)})`, { least: 100 })]
      : action
        ? callTexts(action)
        : messageTexts(view, span);
  const line = joined([label, ...texts], { separator: ' ', weight: weight ** 2 });
  // A step that matters is shown at some length, or not at all.
  return { ...line, least: Math.min(line.size, line.least + Math.round(Math.max(0, weight - 1) * 45)) };
}

function callTexts(action: Action): Elastic[] {
  const { span, command, printed, failure, writes, kind } = action;
  const asked = command?.text.trim() ? [{ key: '', text: command.text }] : argumentsOf(span.input);
  const result = resultOf(action);
  const holder = printed.passage.spanId === span.id ? '' : `in ${spanMark(printed.passage.spanId ?? '')} `;
  const isWrite = writes.length > 0 && !failure;
  return [
    ...asked.slice(0, MOST_ARGUMENTS).map(({ key, text }) =>
      inline(key && `${cut(plainLine(key), 40)}: `, text, {
        weight: isWrite ? 4 : 1,
        least: key ? 40 : 70,
        head: 0.8,
      }),
    ),
    inline(
      'fails with: ',
      failure && result.length > 300 && !result.slice(-150).includes(failure.quote.text)
        ? failure.quote.text
        : '',
      { least: 100, head: 1 },
    ),
    inline(`→ ${holder}`, foldedResult(result), {
      weight: isWrite ? 0.5 : 1.5,
      head: failure || command ? 0.35 : 0.8,
      most: RESULT_LENGTHS[kind],
    }),
    inline('error: ', span.error !== null && result.includes(span.error) ? '' : span.error),
  ];
}

function messageTexts(view: RunView, span: Span): Elastic[] {
  const { kind, role, input, output, reasoning, error } = span;
  if (isInterimSummary(view, span)) return [inline('', output ?? input, { most: INTERIM_LENGTH, head: 0 })];
  const isBoilerplate = role === 'system-prompt' && !isTalk(view);
  return [
    inline(kind === 'llm' ? 'was sent: ' : '', input, { most: isBoilerplate ? PROMPT_LENGTH : Infinity }),
    inline('thinks: ', reasoning, { weight: 0.7, head: 0.5 }),
    inline(reasoning?.trim() || (input && kind === 'llm') ? 'says: ' : input ? '→ ' : '', output, {
      head: 0.6,
    }),
    inline('error: ', error, { head: 0.3, most: 600 }),
  ];
}
