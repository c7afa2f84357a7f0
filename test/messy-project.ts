// A project with every kind of unevenness that a figure's links have to allow for, written straight to the store.
import { randomUUID } from 'node:crypto';
import fc from 'fast-check';
import { DO_NOTHING } from '@/lib/scores/trial-runs';
import { db } from '@/lib/store/connection';
import { findProject } from '@/lib/store/projects';

const lost = (side: string, mode: string | null, more = {}) => ({
  ...{ outcome: 'failed', score: 0, side, blame: side, mode, causeSignature: mode, causeTitle: mode },
  ...more,
});
const CHOSEN = { choice: { scoreName: null, passMark: 0.5, lowerIsBetter: false } };

const RESULTS = [
  ...Array.from({ length: 4 }, () => ({ outcome: 'passed', score: 1 })),
  { outcome: 'passed', score: null },
  { outcome: 'passed', score: 0.6 },
  { outcome: 'passed', score: 0.6, grading: CHOSEN },
  { outcome: 'passed', score: 1, unearnedPass: true },
  { ...lost('harness', 'mistranslation'), outcome: 'passed', score: 1, unearnedPass: true },
  { outcome: 'unknown' },
  lost('model', 'reasoning', { score: 0.3 }),
  lost('model', 'reasoning', { score: 0.3, grading: CHOSEN }),
  lost('model', null),
  lost('model', null, { blame: 'unexplained', verdictSource: 'attribution', attributedBasis: 'elimination' }),
  lost('harness', 'harness-crash', { outcome: 'errored', score: null }),
  lost('harness', null),
  lost('environment', 'sandbox-failure', { outcome: 'errored' }),
  lost('grader', 'grader-failure'),
  lost('undetermined', null),
];

/** Around midnight in UTC, which is another day in the zones that they are written in. */
const STARTS = [
  '2026-03-01T09:00:00Z',
  '2026-03-02T08:30:00+09:00',
  '2026-03-01T23:59:59.999Z',
  '2026-03-01T16:00:00-08:00',
  '2026-03-02T00:40:00Z',
  '2026-03-02T23:30:00Z',
  '2026-03-03T00:20:00Z',
  null,
];

const anyOf = <Value>(values: readonly Value[]) => fc.noBias(fc.constantFrom(...values));
const mostly = <Value>(usual: Value, ...rare: Value[]) => anyOf([...Array<Value>(6).fill(usual), ...rare]);

const anyRun = fc.record({
  result: anyOf(RESULTS),
  upload: anyOf([0, 1]),
  /** What became of the attempt before it, which names nothing and came in the other upload. */
  before: mostly(null, lost('harness', 'harness-crash'), lost('environment', null), { outcome: 'unknown' }),
  columns: fc.record({
    suite: mostly<string | null>('main', 'a&b=c', 'a&b=c', null),
    task: anyOf(['t1', 't1', 't2', 't3', 't4', 't5', 't6', 'x, y+z', null]),
    harness: anyOf(['quill', 'quill', 'reed', 'reed', null]),
    harnessVersion: anyOf(['1.9', '1.10', null]),
    model: anyOf(['small', 'small', 'large', 'large', null, DO_NOTHING]),
    job: anyOf(['night', 'night', 'day', null]),
    startedAt: anyOf(STARTS),
    inputTokens: anyOf([900, 50, null]),
    costUsd: anyOf([2, null]),
    waste: mostly<object[] | undefined>(undefined, [], [{ cause: 'small-calls', tokens: 9 }]),
    probe: mostly<object | undefined>(undefined, { id: 'echo', control: false, verdict: 'pass', why: '' }),
  }),
});

export const messyProjects = fc.noBias(
  fc.record({
    runs: fc.array(anyRun, { minLength: 30, maxLength: 160, size: 'max' }),
    /** Each upload is one suite under a name of its own, so that a comparison matches their tasks by name. */
    renamed: mostly(false, true, true),
    scope: anyOf(['all' as const, 'all' as const, undefined, { suite: null }]),
    narrowed: mostly<'all' | 'job' | 'upload'>('all', 'job', 'upload'),
    /** Places in the list of arms, whose last two are the uploads. */
    compared: fc
      .array(fc.tuple(fc.nat(), fc.nat()), { minLength: 3, maxLength: 3 })
      .map((some) => [...some, [-1, -2]]),
  }),
);

export type MessyProject = typeof messyProjects extends fc.Arbitrary<infer Value> ? Value : never;

export async function storeMessyProject({ runs, renamed }: MessyProject) {
  const projectId = randomUUID();
  await db().project.create({ data: { id: projectId, name: 'Messy' } });
  const uploads = ['first', 'second'].map((name) => ({ id: randomUUID(), name, createdAt: STARTS[0]! }));
  await db().bundle.createMany({
    data: uploads.map((upload) => ({ ...upload, projectId, size: 0, fingerprint: upload.name, labels: {} })),
  });

  const rows = runs.flatMap(({ result, upload, before, columns }, index) => {
    const id = `run-${index}`;
    const own = { id, ...columns, ...result, ...(renamed && { suite: uploads[upload].name }) };
    const attempt = before && { id: `${id}-lost`, retriedAs: id, ...before };
    return [{ upload, row: own }, ...(attempt ? [{ upload: 1 - upload, row: attempt }] : [])];
  });
  const usual = {
    projectId,
    contentHash: '',
    path: '',
    format: 'table',
    labels: {},
    open: false,
    example: false,
  };
  const made = await db().run.createManyAndReturn({
    data: rows.map(({ row }) => ({ ...usual, spanCount: 1, toolCalls: 0, ...row })),
    select: { key: true },
  });
  await db().bundleRun.createMany({
    data: made.map(({ key }, index) => ({
      bundleId: uploads[rows[index].upload].id,
      runKey: key,
      folder: '',
      added: true,
    })),
  });
  return { project: (await findProject(projectId))!, uploads };
}
