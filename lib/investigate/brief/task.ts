import { userScript } from '@/lib/facts/conversation/simulated-user';
import { citeTaskStretch, taskText } from '@/lib/facts/task/task-text';
import type { Citation } from '@/lib/facts/text/passage';
import { perRun, type RunView } from '@/lib/facts/view';
import { formatCount } from '@/lib/words/figures';
import { elastic, fixed } from '../elastic';
import { part, placeOf, WEIGHTS, type Part } from './part';

const OPENING_LENGTH = 80;

/** Where the task that the brief shows can be read and quoted. Null where a script is shown in its place. */
export const taskPlace = perRun((view): Citation | null => {
  const opening = taskText(view)?.trim().slice(0, OPENING_LENGTH);
  return opening && userScript(view).length === 0 ? citeTaskStretch(view, opening) : null;
});

export function taskPart(view: RunView): Part {
  const script = userScript(view);
  if (script.length === 0) {
    const place = taskPlace(view);
    const heading = place ? `The task, in ${placeOf(place.quote)}` : 'The task';
    return part(heading, WEIGHTS.task, [elastic('', taskText(view), { head: 0.65 })]);
  }
  const policy = view.run.spans.find(({ role }) => role === 'system-prompt');
  return part('The task: the simulated user’s script, which the agent does not see', WEIGHTS.task, [
    ...script.map((passage) => elastic(`${placeOf(passage)} `, passage.text)),
    fixed(
      policy &&
        `The agent’s policy is in [${policy.id}], ${formatCount(policy.input?.length ?? 0)} characters.`,
    ),
  ]);
}
