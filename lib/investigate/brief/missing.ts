// What the record lacks, so that a reader neither hunts for it nor takes its absence for a fact.
import { lostItsEnd } from '@/lib/facts/ending/ending';
import { hasLog } from '@/lib/facts/ending/unread-log';
import { userScript } from '@/lib/facts/conversation/simulated-user';
import { isLogWhole } from '@/lib/facts/grade/verifier-log';
import { taskText } from '@/lib/facts/task/task-text';
import type { RunView } from '@/lib/facts/view';
import { elastic, fixed } from '../elastic';
import { part, type Part } from '../part';
import { reportedFailures } from './failed-checks';
import { WEIGHTS } from './layout';

const MOST_WARNINGS = 5;

export function missingPart(view: RunView): Part {
  const { run, steps, calls, lost, failedTests } = view;
  const hasOutput = view.artifacts('verifier-output').some(({ text }) => text.trim() !== '');
  const failures = reportedFailures(view);
  const hasGraderFiles = view.artifacts('task-test').length > 0;
  const gaps = [
    steps.length === 0 &&
      `No steps of the agent are recorded${hasLog(view) ? ', though the harness left a log' : ''}.`,
    lostItsEnd(view) && 'The trace stops before the run’s end.',
    calls.length > 1 &&
      calls.every(({ output, error }) => output === null && error === null) &&
      'No call’s result is recorded.',
    steps.length > 0 &&
      calls.length === 0 &&
      'No tool call is recorded: either none was made, or the source leaves them out.',
    taskText(view) === null && userScript(view).length === 0 && 'The task’s text is not recorded.',
    run.outcome === 'unknown' && 'No grade is recorded.',
    lost &&
      run.outcome !== 'unknown' &&
      !hasOutput &&
      !hasGraderFiles &&
      !failedTests.some(({ error, input }) => error ?? input) &&
      'No output of the grader is recorded.',
    failures.length > 0 &&
      !hasGraderFiles &&
      (failures.every(({ source }) => source.length === 0)
        ? 'The failed tests’ source is not recorded.'
        : 'The tests’ files are not recorded: only the lines that the runner printed.'),
    hasOutput && !isLogWhole(view) && 'The verifier’s output is so long that the checks read only its end.',
  ];
  return part('What evidence is missing', WEIGHTS.missing, [
    ...gaps.map(fixed),
    ...run.warnings
      .slice(0, MOST_WARNINGS)
      .map((warning) => elastic('on import: ', warning, { most: 250, head: 1, inline: true })),
  ]);
}
