// Where no other side's fault is on record, the answer comes from the ranking of the agent's own steps.
import { findMode } from '@/lib/taxonomy/modes';
import { formatDuration, plural } from '@/lib/words/figures';
import { actionsOf } from '../behaviour/actions';
import { baseName } from '../behaviour/shell';
import type { RankedRoot } from '../check';
import type { ChainLink } from '../diagnosis';
import { citeLastStep } from '../evidence/agent-work';
import { budgetOf, ranOut } from '../evidence/budget';
import { agentFinished, SHORT_LOG } from '../evidence/ending';
import { successClaim } from '../evidence/final-message';
import { phrase } from '../evidence/log';
import { causeOf } from '../evidence/signature';
import { citeTask } from '../evidence/task-text';
import { MISSING_WORK, testFailures } from '../evidence/test-failure';
import { evidenceOnTest, taskStatements } from '../grid/statements';
import { link } from '../passage';
import type { RunView } from '../view';
import type { Account } from './account';
import { hasLog, LOG_UNREAD, READ_THE_LOG } from './unread-log';

/** The most that "no other side shows a fault" can support. */
const BY_ELIMINATION = 0.6;

const SHARED_FAILURE = 0.4;

/** A grave finding against the agent, where another run passes every test that this one fails. */
const SHOWN = 0.8;

const WRONG_WORK = 'The agent’s work was wrong, with no other fault on record';

export function fromSteps(view: RunView, ranked: RankedRoot | undefined): Account | null {
  if (view.run.ending.kind === 'cancelled') return null;
  if (!ranked) return withoutTrace(view);
  const root = unfinished(view, ranked) ?? ranked;
  const { side, mode, spanId, finding, repair } = root;
  const failures = testFailures(view);
  const passable = failures.length > 0 && failures.every((failure) => evidenceOnTest(view, failure)?.passes);
  const isShown = passable && finding?.severity === 'high' && side === 'model' && !ranOut(view);
  // Where every run fails alike, the test is as likely at fault as a step against which nothing was found.
  const alike = failures[0] && !passable ? evidenceOnTest(view, failures[0]) : undefined;
  const isShared = !finding && !ranOut(view) && alike?.passes === 0 && alike.alike.models > 1;
  if (isShared && alike.alike.runs > 2) return null;
  const ceiling = isShared ? SHARED_FAILURE : BY_ELIMINATION;
  const confidence = isShown ? SHOWN : passable ? BY_ELIMINATION : Math.min(root.confidence, ceiling);
  const sentences = [isShown ? null : `Probably the ${side}.`, ...story(view, root, passable)];
  const title = finding
    ? (root.title ?? findMode(mode)?.name ?? mode)
    : ranOut(view)
      ? 'The agent did not finish within the limit'
      : WRONG_WORK;
  return {
    basis: 'inferred',
    check: finding?.check ?? null,
    side,
    mode,
    spanId,
    chain: framed(view, root),
    contributing: isShared
      ? [{ side: 'grader', why: 'Another model fails the same test in the same way.' }]
      : [],
    confidence,
    summary: sentences.filter(Boolean).join(' '),
    repair,
    cause: causeOf(title),
    grid: taskStatements(view),
  };
}

/** With no steps to show, the harness's log or the token count must at least show that an agent did the work. */
function withoutTrace(view: RunView): Account | null {
  const { ending, tokens } = view.run;
  const worked = tokens.output || view.artifacts('harness-log').some(({ text }) => text.length > SHORT_LOG);
  const failure = testFailures(view).find(({ headline }) => !MISSING_WORK.test(headline.quote.text));
  if (view.steps.length > 0 || ending.kind !== 'finished' || !worked || !failure) return null;
  return {
    basis: 'inferred',
    check: null,
    side: 'model',
    mode: 'reasoning',
    spanId: null,
    chain: link('outcome', failure.headline, 'The test ran on the agent’s work and rejected it.'),
    confidence: 0.4,
    summary: `Probably the model. The harness ran to its end, and the work fails a test: ${phrase(failure.headline)}. ${hasLog(view) ? LOG_UNREAD : 'With no trace, no step can be named'}.`,
    repair: hasLog(view)
      ? READ_THE_LOG
      : 'Keep the agent’s trace with each result, to see which step went wrong.',
    cause: causeOf(WRONG_WORK),
    grid: taskStatements(view),
  };
}

/** Tests of work that was cut short fail on what is missing, so a step that shares a word with one is no root. */
function unfinished(view: RunView, ranked: RankedRoot): RankedRoot | null {
  const cutShort = ranOut(view) || stoppedShort(view);
  const last = !ranked.finding && cutShort && view.failedTests.length > 0 ? citeLastStep(view) : null;
  if (!last?.spanId) return null;
  const span = view.span(last.spanId);
  const step = `The last step ${ranOut(view) ? 'before the limit' : 'on record, with no closing message after it'}${span?.kind === 'tool' ? `: a call of ${span.name}` : ''}.`;
  const failed = actionsOf(view).filter(({ failure }) => failure).length;
  const why = `${step} Of ${plural(view.calls.length, 'call')}, ${failed || 'none'} failed; the record shows no loop, hung call or provider error.`;
  const repair =
    'Compare its route with a passing run’s. Use a faster model, or raise the limit if the route was sound.';
  return { ...ranked, spanId: last.spanId, chain: link('root', last, why), repair };
}

/** The trace ends in mid-work with something still to be made, as it does at a harness's own limit on steps. */
function stoppedShort(view: RunView): boolean {
  const [failure] = testFailures(view);
  const isMissing = failure !== undefined && MISSING_WORK.test(failure.headline.quote.text);
  return isMissing && view.steps.at(-1)?.kind === 'tool' && !agentFinished(view);
}

/** Puts the task's request for the file before the step that wrote it, and the claim of success after. */
function framed(view: RunView, { spanId, chain }: RankedRoot): ChainLink[] {
  if (chain.length > 1 || ranOut(view) || stoppedShort(view) || testFailures(view).length === 0) return chain;
  const written = actionsOf(view).find(({ span }) => span.id === spanId)?.writes[0];
  const file = written === undefined ? null : baseName(written);
  const asked = file?.includes('.') ? citeTask(view, file) : null;
  const claim = successClaim(view);
  const isQuoted = chain.some((each) => each.spanId === claim?.spanId);
  return [
    ...link('trigger', asked, `What the task says of ${file}.`),
    ...chain,
    ...link('missed-recovery', isQuoted ? null : claim, 'The agent reports success on that work.'),
  ];
}

function story(view: RunView, { finding, summary }: RankedRoot, passable: boolean): (string | undefined)[] {
  if (ranOut(view)) return [finding?.message, limitSentence(view)];
  const [failure] = testFailures(view);
  if (!failure) return [summary ?? finding?.message];
  const test = passable ? 'a test that another run passes' : 'a test';
  if (finding) return [finding.message, `Its work fails ${test}: ${phrase(failure.headline)}.`];
  return [`No other side shows a fault, and its work fails ${test}: ${phrase(failure.headline)}.`];
}

function limitSentence(view: RunView): string {
  const budget = view.run.ending.kind === 'timeout' ? budgetOf(view) : null;
  const time = budget ? ` and ${formatDuration(budget.totalMs)}` : '';
  const others = view.neighbours.task?.passed.runs ? ', where another run passed the task' : '';
  return `It was still at work when the limit stopped it, after ${view.calls.length > 0 ? plural(view.calls.length, 'call') : plural(view.replies.length, 'turn')}${time}${others}.`;
}
