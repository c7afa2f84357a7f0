import fc from 'fast-check';
import { expect, it } from 'vitest';
import { trials } from '@/test/scored-runs';
import { buildBoard } from '../board';
import { scoreOverTime, scoreOverVersions } from './trends';

const [PASSES, FAILS] = ['P '.repeat(20), 'M '.repeat(20)];
const on = (day: number, tasks: string, fields = {}, hour = 9) =>
  trials(tasks, { startedAt: Date.UTC(2026, 2, day, hour), ...fields });
const renamed = (runs) => runs.map((run) => ({ ...run, task: `other-${run.task}` }));
const overTime = (...days) => scoreOverTime(buildBoard(days.flat()));
const FELL = /^From 2026-03-01 to 2026-03-02, .* fell from 100.0% to 0.0% on 20 shared tasks: [^,]*\)\./;

it('sees a fall between the first two days where the third has other tasks', () => {
  expect(overTime(on(1, PASSES), on(2, FAILS), renamed(on(3, FAILS))).finding).toMatch(FELL);
});

it('names a fall that was made good, and the rise', () => {
  const { finding } = overTime(on(1, PASSES), on(2, FAILS), on(3, PASSES));
  expect(finding).toMatch(FELL);
  expect(finding).toContain('From 2026-03-02 to 2026-03-03, harness · model rose from 0.0% to 100.0%');
});

it('sees a fall between any two days, whatever ran on the others', () => {
  const otherDays = fc.array(fc.stringMatching(/^[PM]( [PM]){0,3}$/), { minLength: 8, maxLength: 8 });
  const twoDays = fc.subarray([1, 2, 3, 4, 5, 6, 7, 8], { minLength: 2, maxLength: 2 });
  fc.assert(
    fc.property(otherDays, twoDays, (others, [from, to]) => {
      const days = others.map((tasks, index) =>
        on(index + 1, { [from]: PASSES, [to]: FAILS }[index + 1] ?? tasks),
      );
      expect(overTime(...days).finding).toMatch(
        new RegExp(`^From 2026-03-0${from} to 2026-03-0${to}, .* fell from 100.0% to 0.0% on 20 shared`),
      );
    }),
    { numRuns: 30 },
  );
});

it('names every configuration that fell beyond chance', () => {
  const falling = (model: string) => [...on(1, PASSES, { model }), ...on(2, FAILS, { model })];
  expect(overTime(falling('a'), falling('b'), falling('c')).finding).toMatch(
    / a fell .* beyond chance: b and c\.$/,
  );
});

it('gives a nightly job that keeps its name a point for each night, past midnight', () => {
  const night = (day: number, tasks: string) =>
    [23, 25].flatMap((hour) => on(day, tasks, { job: 'nightly' }, hour));
  const { finding, plot } = overTime(night(1, PASSES), night(2, FAILS));
  expect(finding).toMatch(FELL);
  expect(plot.series[0].points.map(({ runs }) => runs)).toEqual([40, 40]);
});

it.each([
  [[on(1, 'P M'), on(2, 'P M')], /^No score moved on the tasks that two days share\.$/],
  [[on(1, 'P P'), on(2, 'P M')], /fell from 100.0% to 50.0% on 2 shared tasks: .*, which could be chance\.$/],
  [
    [on(1, PASSES), renamed(on(2, FAILS))],
    /^No configuration has two days that share a task.* from 100.0% to 0.0%, but on other tasks\.$/,
  ],
])('claims no more than the days show: %#', (days, finding) => {
  expect(overTime(...days).finding).toMatch(finding);
});

it('compares any two versions too', () => {
  const runs = [PASSES, FAILS, PASSES].flatMap((tasks, index) =>
    trials(tasks, { harnessVersion: `1.${index}` }),
  );
  expect(scoreOverVersions(buildBoard(runs)).finding).toMatch(
    /^From 1.0 to 1.1, .* fell from 100.0% to 0.0%/,
  );
});
