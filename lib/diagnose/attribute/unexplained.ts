// A run that no check explains. It says what failed and how to go further, and names no cause.
import { ranOut } from '@/lib/facts/ending/budget';
import { SHORT_LOG } from '@/lib/facts/errors/logs';
import { endingCitation } from '@/lib/facts/errors/exit';
import { hasLog } from '@/lib/facts/ending/unread-log';
import { gradedMiss } from '@/lib/facts/grade/graded-miss';
import { tellingLine } from '@/lib/facts/grade/telling-line';
import { failedTestNames, failureInWords, testFailures, theTest } from '@/lib/facts/grade/test-failure';
import { isControlRun } from '@/lib/facts/task/hidden-test';
import { phrase } from '@/lib/facts/text/log';
import { plural } from '@/lib/words/figures';
import { BY_ELIMINATION } from '../confidence';
import type { GridView } from '../grid/neighbours';
import { taskStatements } from '../grid/statements';
import { workStatements } from '../grid/work-statements';
import type { Unsigned } from './attribute';
import { lossOf } from './outcome';
import { ruledOut } from './ruled-out';
import { link } from '../observe';

/** Why the record explains nothing, and what would. */
interface Gap {
  holds(view: GridView): boolean;
  lack: string;
  nextStep: string;
}

const NO_TIE = 'Faultline cannot tell from the record what caused that.';

/** Only where there is something to read. */
const ASK = 'Your coding agent can do the reading, with `faultline mcp`.';

const hasNoSteps = ({ steps }: GridView): boolean => steps.length === 0;

const hasNoMessage = (view: GridView): boolean => !gradedMiss(view) && testFailures(view).length === 0;

/** The first that holds is told. */
const GAPS: readonly Gap[] = [
  {
    holds: ({ run }) => run.ending.kind === 'cancelled',
    lack: 'It was cancelled from outside, so it says nothing about any side.',
    nextStep: 'Run the task again, and let it finish.',
  },
  {
    holds: ({ run, steps }) => run.ending.kind === 'open' && run.outcome === 'errored' && steps.length > 0,
    lack: 'Its record stops in mid-work with no result and no error, as when the runner itself is stopped.',
    nextStep: 'Check that the job ran to its end, and run the task again.',
  },
  {
    holds: (view) => hasNoSteps(view) && hasLog(view),
    lack: 'The harness’s log is kept, but no steps could be read from it.',
    nextStep:
      'Read the log, and have the harness write its trace in a format that Faultline reads, such as ATIF.',
  },
  {
    holds: (view) => hasNoSteps(view) && ranOut(view),
    lack: 'With no trace, there is no telling whether a loop, a hung tool or a slow provider used it up.',
    nextStep: 'Have the harness write its trace step by step, so that it survives a timeout.',
  },
  {
    holds: hasNoSteps,
    lack: 'With no trace, there is no telling what the agent did.',
    nextStep: 'Keep the agent’s trace, the harness’s log and the verifier’s output with each result.',
  },
  {
    holds: ranOut,
    lack: 'No check found a loop, hung call or outage that used it up.',
    nextStep: `Read the last steps to see whether it was close. If it was, run it again with a higher limit. ${ASK}`,
  },
  {
    holds: ({ run }) => run.outcome === 'errored',
    lack: 'The record does not show why.',
    nextStep: `Read the last steps and the harness’s log, and keep its error output whole. ${ASK}`,
  },
  {
    holds: (view) => hasNoMessage(view) && failedTestNames(view).length > 0,
    lack: 'The record holds no message on why.',
    nextStep: 'Have the test runner print each failure in full, and keep its output with the result.',
  },
  {
    holds: (view) => hasNoMessage(view) && !tellingLine(view),
    lack: 'The record does not say what the grader found wrong.',
    nextStep: `Upload the grader’s output with the trace, or read the suggested steps against the task. ${ASK}`,
  },
  {
    holds: ({ neighbours }) => !!neighbours.task?.passed.runs,
    lack: NO_TIE,
    nextStep: `Compare the run with a passing one of this task, starting at the suggested steps. ${ASK}`,
  },
];

const NO_PASSING_RUN = {
  lack: NO_TIE,
  nextStep: `Read the failed check against the task, then the suggested steps. A passing run of this task, such as its reference solution’s, would show whether the check is fair. ${ASK}`,
};

/** The model is what is left where it did the work. Where even that is unknown, no side is named. */
export function unexplained(view: GridView): Unsigned {
  const { lack, nextStep } = GAPS.find((gap) => gap.holds(view)) ?? NO_PASSING_RUN;
  const loss = lossOf(view);
  const verdict = modelDidTheWork(view)
    ? ({ side: 'model', basis: 'elimination', confidence: BY_ELIMINATION } as const)
    : ({ side: 'undetermined', basis: null, confidence: null } as const);
  return {
    ...verdict,
    mode: null,
    edge: null,
    agent: null,
    check: null,
    root: null,
    cause: null,
    repair: null,
    summary: `${whatFailed(view)} ${lack}`,
    nextStep,
    chain: loss ? link('outcome', loss.at, loss.why) : [],
    contributing: [],
    ruledOut: ruledOut(view, []),
    grid: [...taskStatements(view), ...workStatements(view)],
  };
}

function whatFailed(view: GridView): string {
  const { run, calls } = view;
  if (ranOut(view))
    return `The run reached its limit${calls.length > 0 ? ` after ${plural(calls.length, 'call')}` : ''}.`;
  const miss = gradedMiss(view);
  if (miss) return miss.sentence;
  const [failure, ...others] = testFailures(view);
  const [name, ...otherNames] = failedTestNames(view);
  const more = Math.max(others.length, otherNames.length);
  const rest = more > 0 ? ` ${plural(more, 'other test fails', 'other tests fail')} too.` : '';
  if (failure)
    return `${theTest(failure)} ${failure.isUnloaded ? 'does not load' : 'fails'}: ${failureInWords(failure)}.${rest}`;
  if (name && run.outcome === 'failed') return `${theTest({ name })} fails.${rest}`;
  const line = run.outcome === 'failed' ? tellingLine(view) : null;
  if (line) return `The verifier failed the run, and says ${phrase(line, 220)}.`;
  if (run.outcome === 'failed') return 'The run was graded as a failure.';
  const ending = endingCitation(view);
  return ending ? `The run ended on ${phrase(ending)}, with no grade.` : 'The run ended with no grade.';
}

function modelDidTheWork(view: GridView): boolean {
  const { ending, tokens, outcome } = view.run;
  // A run that broke off was not lost on the quality of its work.
  if (ending.kind === 'cancelled' || (outcome === 'errored' && !ranOut(view))) return false;
  if (view.steps.length > 0) return true;
  const worked = !!tokens.output || view.artifacts('harness-log').some(({ text }) => text.length > SHORT_LOG);
  const partlyRight = !isControlRun(view) && view.tests.length > view.failedTests.length;
  const ranToItsEnd = ending.kind === 'finished' || ending.kind === 'unknown';
  return ranToItsEnd && testFailures(view).length > 0 && (worked || partlyRight);
}
