import { sort } from 'd3-array';
import { z } from 'zod';
import { MOST_TESTS } from '@/lib/diagnose/grid/profile';
import { failedTestNames, testName } from '@/lib/facts/grade/test-failure';
import type { RunView } from '@/lib/facts/view';
import { counterparts } from '@/lib/scores/counterparts';
import { scoredRunOf, type ScoredRun } from '@/lib/scores/scored-run';
import { plural } from '@/lib/words/figures';
import { clipLine, countsText, leadingLines, namesText, outcomesText, row } from '../listing';
import { offsetInput, paged } from '../paging';
import type { Section } from '../reply';
import { differences } from '../run-differences';
import { requireCase, runIdInput, tool } from '../tool';

/** Each is read whole, for its tests. */
const MOST_OPENED = 20;
const MOST_LISTED = 10;
const LONGEST_LIST = 1500;
/** The first page answers most questions, so it leaves the reader tokens for others. */
const LONGEST_PAGE = 8000;

const REVISED = 'another revision of the task';

const UNNAMED = 'passed the task without naming it';
const FATES = ['passed', 'failed', UNNAMED, 'do not say'] as const;

export const otherRuns = tool({
  name: 'other_runs',
  description:
    'The task’s other runs, how they fared on the tests that this run failed, and what a passing one did differently. It helps to tell a model’s error from a task that nobody can pass.',
  input: z.object({
    runId: runIdInput,
    otherId: runIdInput
      .nullish()
      .describe('The run to compare with, in place of the nearest with the other outcome'),
    offset: offsetInput,
  }),
  role: 'viewer',
  blindSafe: true,
  async run({ runId, otherId, offset }, { casebook, room }) {
    const { view, diagnosis } = await requireCase(casebook, runId);
    const run = scoredRunOf(view.run, diagnosis);
    const others = sort(counterparts(run, await casebook.runs()), (other) => Number(isRevised(run, other)));
    if (others.length === 0 && !otherId) {
      const why = run.task === null ? 'This run names no task' : 'No other run of this task is here';
      return { note: `${why}, so there is none to compare it with.` };
    }

    const views: RunView[] = [];
    for (const { id } of others.slice(0, MOST_OPENED)) {
      const opened = await casebook.open(id);
      if (opened) views.push(opened.view);
    }
    const withSteps = views.find((other) => isOpposite(run, other.run) && other.steps.length > 0)?.run;
    const comparedId = otherId || (withSteps ?? others.find((other) => isOpposite(run, other)))?.id;
    const compared =
      views.find((other) => other.run.id === comparedId) ??
      (comparedId ? (await requireCase(casebook, comparedId)).view : null);
    const sections = [
      ...listSection(run, others),
      ...testSection(view, views, others.length),
      ...(compared ? comparison(view, compared) : []),
    ];
    const { data, note } = paged(sections, offset ?? 0, Math.min(room, LONGEST_PAGE));
    const notes = [
      findingOf(run, others),
      view.failedTests.length > 0 &&
        views.some(
          (other) => other.tests.length > MOST_TESTS || other.run.taskRevision !== run.taskRevision,
        ) &&
        `brief may count fewer passes of a test: the checks count only runs that record the same revision of the task, and a failed run’s first ${MOST_TESTS} passed tests.`,
      compared && 'The other tools read more of either run. A diagnosis quotes only its own run.',
      note,
    ];
    return { data, note: notes.filter(Boolean).join(' ') };
  },
});

function isOpposite(run: ScoredRun, { outcome }: Pick<ScoredRun, 'outcome'>): boolean {
  return outcome !== 'unknown' && (outcome === 'passed') !== (run.outcome === 'passed');
}

type Revised = Pick<ScoredRun, 'taskRevision'>;

/** A pass on another revision does not show that this one can be passed. */
function isRevised({ taskRevision: own }: Revised, { taskRevision: other }: Revised): boolean {
  return own !== null && other !== null && own !== other;
}

function findingOf(run: ScoredRun, others: readonly ScoredRun[]): string {
  if (others.length === 0) return 'No other run of this task is here.';
  const revised = others.filter((other) => isRevised(run, other));
  const apart = revised.length > 0 ? ` Of these, on ${REVISED}: ${outcomesText(revised)}.` : '';
  const counts = `The task has ${plural(others.length, 'other run')}: ${outcomesText(others)}.${apart}`;
  if (others.some((other) => isOpposite(run, other))) return counts;
  const doubt =
    run.outcome === 'passed' ? '' : ' None is known to have passed, which alone does not show that none can.';
  return `${counts}${doubt} Give otherId to compare with one.`;
}

function listSection(run: ScoredRun, others: readonly ScoredRun[]): Section[] {
  if (others.length === 0) return [];
  const lines = leadingLines(
    others
      .slice(0, MOST_LISTED)
      .map((other) =>
        row(
          other.id,
          other.outcome,
          namesText(other, ['harness', 'model']),
          !other.traced && 'no steps recorded',
          isRevised(run, other) && REVISED,
        ),
      ),
    LONGEST_LIST,
  );
  const some =
    lines.length < others.length ? `: the nearest ${lines.length} (list_runs with the task gives all)` : '';
  return [{ heading: `other runs of the task${some}`, text: lines.join('\n') }];
}

function testSection(view: RunView, others: readonly RunView[], total: number): Section[] {
  const names = [...new Set(failedTestNames(view))];
  if (names.length === 0 || others.length === 0) return [];
  const fates = others.map(fatesIn);
  const lines = leadingLines(
    names.map((name) => `${clipLine(name, 200)}: ${countsText(fates, (fateOf) => fateOf(name), FATES)}`),
    LONGEST_LIST,
  );
  const some = lines.length < names.length ? ` (the first ${lines.length} of ${names.length})` : '';
  const heading = `the tests that this run failed${some}, in ${others.length < total ? 'the nearest ' : ''}${plural(others.length, 'other run')}`;
  return [{ heading, text: lines.join('\n') }];
}

/** A run can pass without a test, so only the test's own result counts. */
function fatesIn(view: RunView): (name: string) => (typeof FATES)[number] {
  const failed = new Set(failedTestNames(view));
  const passed = new Set(view.tests.filter(({ status }) => status === 'ok').map(testName));
  const otherwise = view.run.outcome === 'passed' ? UNNAMED : 'do not say';
  return (name) => (failed.has(name) ? 'failed' : passed.has(name) ? 'passed' : otherwise);
}

function comparison(own: RunView, other: RunView): Section[] {
  const { run } = other;
  const heading = row(
    `compared with the other run, ${run.id}`,
    run.outcome,
    namesText(run, run.task === own.run.task ? ['harness', 'model'] : ['task', 'harness', 'model']),
    run.task === own.run.task && isRevised(own.run, run) && REVISED,
  );
  const stepless = [own, other].find(({ steps }) => steps.length === 0);
  if (stepless) {
    const who = stepless === own ? 'This run' : 'The other run';
    return [{ heading, text: `${who} has no recorded steps, so their work cannot be compared.` }];
  }
  const found = differences(own, other);
  return [{ heading, text: found.length > 0 ? '' : 'Their calls and files show no difference.' }, ...found];
}
