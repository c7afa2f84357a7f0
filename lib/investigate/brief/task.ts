import { rulesOn } from '@/lib/facts/conversation/policy';
import { userScript } from '@/lib/facts/conversation/simulated-user';
import { departures } from '@/lib/facts/grade/expected-calls';
import { testFailures } from '@/lib/facts/grade/test-failure';
import { requirementsOn } from '@/lib/facts/task/requirements';
import { citeTaskStretch, taskText } from '@/lib/facts/task/task-text';
import { codeNamesIn } from '@/lib/facts/task/topics';
import { perRun, type RunView } from '@/lib/facts/view';
import type { Span } from '@/lib/trace/span';
import { formatCount } from '@/lib/words/figures';
import { elastic, fixed, type Elastic } from '../elastic';
import { part, type Part } from '../part';
import { spanMark } from '../span-ids';
import { placeOf, WEIGHTS } from './layout';
import { taskElastic } from './long-task';

const OPENING_LENGTH = 40;
/** Whether a check was fair is told from the task's words, so all but a long task is shown whole. */
const ASSURED = 0.27;
const LONG_TASK = 5500;
const MOST_FAILURES = 8;
const MOST_SENTENCES = 8;
const MOST_TOOLS = 2;

const openingOf = (view: RunView): string =>
  userScript(view).length > 0 ? '' : (taskText(view)?.trim().slice(0, OPENING_LENGTH) ?? '');

/** The message that gave the agent the task that the brief shows. */
export const taskMessage = perRun((view): Span | undefined => {
  const opening = openingOf(view);
  return opening
    ? view.run.spans.find(({ kind, input }) => kind === 'user' && input?.includes(opening))
    : undefined;
});

export function taskPart(view: RunView): Part {
  const script = userScript(view);
  if (script.length > 0) {
    const lines = script.map((passage) => elastic(`${placeOf(passage)} `, passage.text, { weight: 3 }));
    const heading =
      'The task: the simulated user’s script, which the agent does not see, and the agent’s policy';
    return { ...part(heading, WEIGHTS.task, [...lines, ...policyLines(view)]), assured: ASSURED };
  }
  const text = taskText(view) ?? '';
  const lines = [taskElastic(view, text), ...(text.length > LONG_TASK ? [sentencesOnFailures(view)] : [])];
  return {
    ...part(`The task${text.trim() && whereText(view, text.trim())}`, WEIGHTS.task, lines),
    assured: ASSURED,
  };
}

/** A harness may pass the task on with other list marks, or in a shell's or JSON's escapes. */
function whereText(view: RunView, text: string): string {
  const whole = citeTaskStretch(view, text);
  if (whole) return `, in ${placeOf(whole.quote)}`;
  const opening = citeTaskStretch(view, openingOf(view));
  return opening
    ? `, which ${placeOf(opening.quote)} holds only in another form: quote it as it stands there`
    : ', which no span or artifact holds whole: search shows whether a line can be quoted';
}

/** A long task is cut, and what it says of the failed checks may be in the cut. */
function sentencesOnFailures(view: RunView): Elastic {
  const names = testFailures(view)
    .slice(0, MOST_FAILURES)
    .flatMap(({ subject, headline }) => [...(subject ? [subject] : []), ...codeNamesIn(headline.quote.text)]);
  const sentences = new Set(
    [...new Set(names)].flatMap((name) =>
      requirementsOn(view, name)
        .slice(0, 2)
        .map(({ text }) => text),
    ),
  );
  return elastic(
    'Its sentences that name what failed:\n',
    [...sentences].slice(0, MOST_SENTENCES).join('\n'),
    { head: 1 },
  );
}

function policyLines(view: RunView): Elastic[] {
  const policy = view.run.spans.find(({ role }) => role === 'system-prompt');
  if (!policy) return [];
  const { extra = [], wrong = [], missing = [] } = departures(view) ?? {};
  const tools = [...new Set([...extra, ...wrong, ...missing].map(({ name }) => name))].slice(0, MOST_TOOLS);
  return [
    fixed(`The policy is in ${spanMark(policy.id)}, ${formatCount(policy.input?.length ?? 0)} characters.`),
    ...tools.map((name) =>
      elastic(
        `Its rules that seem to bear on ${name}:\n`,
        rulesOn(view, name)
          .map(({ text }) => text)
          .join('\n'),
        { most: 2000, head: 1 },
      ),
    ),
  ];
}
