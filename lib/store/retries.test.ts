import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { diagnoseImported } from '@/lib/diagnose/imported';
import { bundleLine } from '@/lib/export/bundle';
import { ALL_FAILURES, queueSchema } from '@/lib/review/queue';
import { scoredRunsOf } from '@/lib/scores/scored-run';
import { scoresJson } from '@/lib/scores/scores-json';
import { importTexts } from '@/test/import-files';
import { crashedAttempt, passedAttempt } from '@/test/retried-runs';
import { acting } from '@/test/reviews';
import { onEachDatabase, uploadAndWork, workAll } from '@/test/store';
import { summariseFolders } from './bundle-folders';
import { removeBundle } from './bundles';
import { db, transaction } from './connection';
import { countOverview } from './overview';
import { listGroups } from './review-groups';
import { takeCases, takeSchema } from './review-leases';
import { saveQueue } from './review-queues';
import { exportBundle, exportCsv } from './run-export';
import { correctNames } from './run-names';
import { listRunIds } from './run-list';
import { selectRuns } from './run-selection';
import { findRunView } from './run-view';
import { listScoredRuns } from './scored-runs';

const lines = (...runs) => runs.map((run) => bundleLine(run)).join('');
const TRIES = [crashedAttempt('sort', 1), crashedAttempt('sort', 2), passedAttempt('sort', 3)];

onEachDatabase((context) => {
  const upload = (...runs) => uploadAndWork(context, lines(...runs));
  const ids = async (filter = {}) => (await listRunIds(context.projectId, filter)).sort();
  const view = (id) => findRunView(context.projectId, id);
  const waiting = async (queue = ALL_FAILURES) =>
    (await takeCases(acting(context), queue, takeSchema.parse({ count: 5 })))!.cases.map(({ id }) => id);

  it.each(['012', '021', '102', '120', '201', '210'])(
    'counts the last attempt, uploaded as %s',
    async (order) => {
      for (const index of order) await upload(TRIES[index]);
      expect(await ids()).toEqual(['sort-3']);
      expect(await ids({ flag: ['retried'] })).toEqual(['sort-1', 'sort-2']);
      expect(await view('sort-3')).toMatchObject({
        retry: null,
        lostAttempts: [{ id: 'sort-1' }, { id: 'sort-2' }],
      });
      expect(await view('sort-1')).toMatchObject({
        retry: { id: 'sort-3', outcome: 'passed' },
        lostAttempts: [],
        verdict: { side: 'harness' },
      });
    },
  );

  it('takes a lost attempt out of its queue, and counts it again when its retry is deleted', async () => {
    await upload(TRIES[0], TRIES[1]);
    expect(await waiting()).toEqual(['sort-2']);
    const retry = await upload(TRIES[2]);
    expect(await waiting()).toEqual([]);

    await removeBundle(retry, acting(context).actor);
    await workAll();
    expect([await ids(), await waiting()]).toEqual([['sort-2'], ['sort-2']]);
    expect((await view('sort-1')).retry.id).toBe('sort-2');
  });

  it('counts both of two attempts that tie', async () => {
    await upload(TRIES[0], { ...passedAttempt('sort', 1), id: 'twin' });
    expect(await ids()).toEqual(['sort-1', 'twin']);
  });

  it('leaves lost attempts out of counts and groups, and finds them for who asks', async () => {
    const bundle = await upload(...TRIES);
    expect(await countOverview(context.projectId)).toMatchObject({ runs: 1, retried: 2, causes: [] });
    expect(await summariseFolders(bundle.id)).toMatchObject([{ runs: 1, errored: 0, meanScore: 1 }]);
    expect(await listGroups(context.projectId)).toEqual([]);
    expect(await ids({ attempts: ['all'] })).toHaveLength(3);
    expect(await ids({ id: ['sort-1'] })).toEqual(['sort-1']);
    const queue = await saveQueue(
      acting(context),
      queueSchema.parse({ name: 'q', filter: { flag: 'retried' } }),
    );
    expect((await waiting(queue.id)).sort()).toEqual(['sort-1', 'sort-2']);
  });

  it('renames and exports lost attempts with their retry, but for a table of outcomes', async () => {
    await upload(...TRIES, crashedAttempt('copy', 1));
    await correctNames(context.projectId, { outcome: ['passed'] }, { harness: 'pen' });
    expect(await ids({ harness: ['pen'], attempts: ['all'] })).toHaveLength(3);
    const bundle = await text(exportBundle(context.projectId, { outcome: ['passed'] }));
    const { runs, lostAttempts } = importTexts({ bundle });
    expect([runs.length, lostAttempts.get('sort-3').length]).toEqual([1, 2]);
    expect((await text(exportCsv(context.projectId, {}))).match(/(?<=,)(copy|sort)-\d(?=,)/g)).toEqual([
      'copy-1',
      'sort-3',
    ]);
  });

  it('gives the figures that the command line gives', async () => {
    const runs = [...TRIES, passedAttempt('copy', 1)];
    for (const run of runs) await upload(run);
    const figures = scoresJson(await listScoredRuns(context.projectId));
    expect(figures).toMatchObject({
      cells: [{ runs: 2, raw: { value: 1 } }],
      reliability: [{ runs: 4, retried: 2, faults: 2, shares: { sound: { low: 0.5 } } }],
    });
    expect(figures).toEqual(scoresJson(scoredRunsOf(diagnoseImported(importTexts({ all: lines(...runs) })))));
  });

  it('selects by more retries and shared tasks than a statement can bind', async () => {
    const { projectId } = context;
    // Each task has a lost attempt and its retry. The names are those that an array's text has to quote.
    await db().$executeRaw`
      INSERT INTO "Run" ("projectId", id, task, "retriedAs", outcome, "contentHash", path, format, labels, open,
        "spanCount", "toolCalls", example)
      SELECT ${projectId}, kind || n, '{"a", ' || n, CASE kind WHEN 'lost' THEN 'retry' || n END, 'failed', '', '', '',
        '{}', false, 0, 0, false
      FROM generate_series(1, 33000) n, unnest(ARRAY['lost', 'retry']) kind`;
    const filter = { attempts: ['by-retry' as const], shared: ['outcome=failed'] };
    expect((await transaction((tx) => selectRuns(projectId, filter, tx))).total).toBe(66_000);
    expect(await ids({ shared: ['id=retry7'] })).toEqual(['retry7']);
  });
});
