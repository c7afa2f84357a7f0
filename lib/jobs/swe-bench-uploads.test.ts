// SWE-bench tells each grade twice, in the instance's report and in the run's summary, and either may come first.
import { expect, it } from 'vitest';
import { removeBundle } from '@/lib/store/bundles';
import { db } from '@/lib/store/connection';
import { replaceTable } from '@/lib/store/outcome-tables';
import { loadRuns } from '@/lib/store/run-load';
import { tarOfFiles } from '@/test/attempt-files';
import { acting } from '@/test/reviews';
import { testsOf } from '@/test/span-tree';
import { onEachDatabase, uploadAndWork, workAll } from '@/test/store';

const [FAILED, PASSED, EMPTY] = ['a__b-1', 'a__b-2', 'a__b-3'];

const summary = (run = 'night', lists = { resolved_ids: [PASSED], unresolved_ids: [FAILED] }) => ({
  [`owl.${run}.json`]: { total_instances: 3, ...lists, empty_patch_ids: [EMPTY] },
});

function reports(run = 'night', patch = 'a diff', failed = FAILED) {
  const tests_status = { FAIL_TO_PASS: { success: [], failure: ['test_order'] } };
  const files = [FAILED, PASSED].flatMap((task) => {
    const folder = `logs/run_evaluation/${run}/owl/${task}`;
    const report = task === failed ? { resolved: false, tests_status } : { resolved: true };
    return [
      [`${folder}/report.json`, { [task]: report }],
      ...(patch ? [[`${folder}/patch.diff`, patch]] : []),
    ];
  });
  return Object.fromEntries(files);
}

const trajectories = Object.fromEntries(
  [FAILED, PASSED, EMPTY].map((task) => [
    `trajs/${task}.traj`,
    { history: [], info: {}, trajectory: [{ action: `grep ${task}`, observation: '', response: 'Look.' }] },
  ]),
);

const FILES = { summary: summary(), reports: reports(), trajectories };
const EVALUATED = [`${FAILED} failed test_order`, `${PASSED} passed`, `${EMPTY} failed`];

onEachDatabase((context) => {
  const send = async (files) => uploadAndWork({ projectId: context.projectId }, await tarOfFiles(files));
  async function replace(upload) {
    await replaceTable(upload, upload.replaceable[0].path, acting(context).actor);
    await workAll();
  }
  async function stored() {
    const { projectId } = context;
    const ids = (await db().run.findMany({ where: { projectId } })).map(({ id }) => id);
    return [...(await loadRuns(projectId, ids)).values()];
  }
  const lineOf = (run) =>
    [
      `${run.task} ${run.outcome}`,
      ...testsOf(run).map(({ name }) => name),
      ...run.earlierGrades.map(({ outcome }) => `was ${outcome}`),
    ].join(' ');
  const lines = async () => (await stored()).map(lineOf).sort();

  it.each([
    'summary, reports',
    'reports, summary',
    'summary, summary+reports',
    'summary+reports, summary',
    'summary+trajectories, reports',
    'reports, summary+trajectories',
    'summary, reports+trajectories',
    'reports+trajectories, summary',
    'summary, summary+reports+trajectories',
    'trajectories, summary, reports',
    'reports, summary, trajectories',
  ])('gives each instance once, with its tests and the total, from: %s', async (uploads) => {
    for (const names of uploads.split(', '))
      await send(Object.assign({}, ...names.split('+').map((name) => FILES[name])));
    expect(await lines()).toEqual(EVALUATED);
    const format = uploads.includes('trajectories') ? 'swe-agent' : 'swe-bench';
    expect((await stored()).map(({ source, reported }) => [source.format, reported?.runs])).toEqual(
      Array(3).fill([format, 3]),
    );
  });

  it('keeps evaluations under other run ids apart, though their reports are equal', async () => {
    for (const files of [
      reports('monday', ''),
      reports('tuesday', ''),
      summary('tuesday'),
      summary('friday'),
    ])
      await send(files);
    const evaluations = (await stored()).filter(({ task }) => task === PASSED).map(({ job }) => job);
    expect(evaluations.sort()).toEqual(['monday', null, 'tuesday']);
  });

  const swapped = summary('night', { resolved_ids: [FAILED], unresolved_ids: [PASSED] });

  it.each([
    ['together', [{ ...summary(), ...reports() }]],
    ['after its reports', [reports(), { ...summary(), ...reports() }]],
  ])('keeps a second night under one run id apart from a first that came %s', async (_, uploads) => {
    for (const files of uploads) await send(files);
    expect((await send(swapped)).replaceable).toHaveLength(1);
    expect(await lines()).toEqual(
      [...EVALUATED, `${FAILED} passed`, `${PASSED} failed`, `${EMPTY} failed`].sort(),
    );
  });

  it('pairs the summaries and reports of two nights that all come apart', async () => {
    for (const files of [summary(), swapped, reports('night', 'another diff', PASSED), reports()])
      await send(files);
    expect(await lines()).toEqual(
      [...EVALUATED, `${FAILED} passed`, `${PASSED} failed test_order`, `${EMPTY} failed`].sort(),
    );
  });

  it('pairs a summary with reports in another folder of its upload', async () => {
    await send({ 'summaries/owl.night.json': summary()['owl.night.json'], ...reports() });
    expect(await lines()).toEqual(EVALUATED);
  });

  it('gives no report to an instance that had no patch', async () => {
    await send(summary());
    await send({ [`logs/run_evaluation/night/owl/${EMPTY}/report.json`]: { [EMPTY]: { resolved: false } } });
    expect((await stored()).filter(({ task }) => task === EMPTY)).toHaveLength(2);
  });

  it.each([
    ['first', true],
    ['second', false],
  ])(
    'adds only what is new when an evaluation is resumed, with reports in the %s upload',
    async (_, first) => {
      const early = summary('night', { resolved_ids: [], unresolved_ids: [FAILED] });
      const own = Object.entries(reports()).filter(([path]) => path.includes(FAILED));
      await send({ ...early, ...(first && Object.fromEntries(own)) });
      await send({ ...summary(), ...(!first && reports()) });
      expect(await lines()).toEqual(EVALUATED);
    },
  );

  it('lets a summary settle an instance whose evaluation had broken', async () => {
    const log = `2025-01-01 10:00:00,000 - INFO - Error in evaluating model for ${FAILED}: no container\n`;
    await send({ [`logs/run_evaluation/night/owl/${FAILED}/run_instance.log`]: log });
    await send(summary());
    expect(await lines()).toContain(`${FAILED} failed was errored`);
  });

  it('replaces a summary with a later one that comes with its reports', async () => {
    await send(summary('night', { resolved_ids: [PASSED], unresolved_ids: [], error_ids: [FAILED] }));
    await replace(await send({ ...summary(), ...reports() }));
    expect(await lines()).toEqual(EVALUATED);
  });

  it('keeps every report when its summary is replaced', async () => {
    for (const files of [summary(), reports()]) await send(files);
    await replace(await send(summary('night', { resolved_ids: [FAILED], unresolved_ids: [] })));
    expect(await lines()).toEqual([`${FAILED} passed was failed`, `${PASSED} passed`, `${EMPTY} failed`]);
  });

  it('gives a line of the summary to one patch only', async () => {
    for (const files of [summary(), reports(), reports('night', 'another diff')]) await send(files);
    expect((await stored()).filter(({ task }) => task === FAILED)).toHaveLength(2);
  });

  it('falls back on the summary when the reports are deleted, and takes them again', async () => {
    await send(summary());
    await removeBundle(await send(reports()), acting(context).actor);
    await workAll();
    expect(await lines()).toEqual([`${FAILED} failed`, `${PASSED} passed`, `${EMPTY} failed`]);
    await send(reports());
    expect(await lines()).toEqual(EVALUATED);
  });
});
