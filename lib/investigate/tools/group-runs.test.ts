import { describe, expect, it, vi } from 'vitest';
import { kinOf } from '@/lib/review/kin';
import { buildBoard } from '@/lib/scores/board';
import { boardOptions } from '@/lib/scores/board-query';
import { groupRepairs, repairAdvice } from '@/lib/scores/repairs';
import { investigating } from '@/test/investigator';
import { ledgerDiagnosis, ledgerRun, ODD_GROUP } from '@/test/odd-runs';
import { Refusal } from '../tool';

/** North and south are the environment's, by two modes. East is the harness's, and nobody has read the centre. */
async function diagnosed() {
  const runs = [
    ...['north', 'south', 'east', 'centre'].map((id) => ledgerRun(id).failed()),
    ledgerRun('west').passed(),
  ];
  const { call, casebook } = investigating(runs);
  await call('submit_diagnosis', ledgerDiagnosis('north'));
  await call('submit_diagnosis', ledgerDiagnosis('south', 'environment', 'stale-state'));
  await call('submit_diagnosis', ledgerDiagnosis('east', 'harness', 'harness-setup'));
  const repairs = async () => groupRepairs(buildBoard(await casebook.runs(), boardOptions({})).cells);
  return {
    runs,
    call,
    casebook,
    repairs,
    group: (input: object) => call('group_runs', { ...ODD_GROUP, ...input }),
    grouped: async () => (await repairs()).find(({ grouping }) => grouping),
    attribution: async (id: string) => (await casebook.open(id))!.diagnosis.attribution!,
  };
}

const idsOf = (repair) => repair?.runs.map(({ id }) => id);

describe('group_runs', () => {
  it('makes one repair of runs whose modes differ, and changes nothing else of them', async () => {
    const { runs, group, grouped, repairs, attribution } = await diagnosed();
    const before = await attribution('south');
    const { text } = await group({ runIds: ['north', 'south'] });
    const repair = (await grouped())!;
    expect(await repairs()).toHaveLength(2);
    expect(repair).toMatchObject({
      title: ODD_GROUP.name,
      side: 'environment',
      mode: null,
      grouping: { by: ['reader'] },
    });
    expect(idsOf(repair)).toEqual(['north', 'south']);
    expect(text).toContain(`2 runs of the environment, and is the repair ${repair.id}`);

    const after = await attribution('south');
    expect(after).toEqual({
      ...before,
      repair: ODD_GROUP.repair,
      cause: after.cause,
      ownCause: before.cause,
    });
    const south = {
      ...runs[1]!,
      spans: runs[1]!.spans.map((span) => ({ ...span, role: 'test' as const, status: 'error' as const })),
    };
    expect(kinOf(south, after)).toBe(kinOf(south, before));
  });

  it('adds runs, changes the repair and takes runs out under one id', async () => {
    const { group, grouped, attribution } = await diagnosed();
    const before = await attribution('north');
    await group({ runIds: ['north'] });
    const { id } = (await grouped())!;
    await group({ name: ' ledger  REPLICA is behind', repair: null, runIds: ['south'] });
    expect(await grouped()).toMatchObject({ id, title: ODD_GROUP.name, runs: { length: 2 } });

    await group({ repair: 'Wait for the replica.' });
    expect(repairAdvice((await grouped())!, null, 2)).toBe('Wait for the replica.');
    expect((await attribution('north')).repair).toBe('Wait for the replica.');

    await group({ repair: null, remove: ['north'] });
    expect(await grouped()).toMatchObject({ id, runs: [{ id: 'south' }] });
    expect(await attribution('north')).toEqual(before);
    expect((await group({ remove: ['south'] })).text).toMatch(/no run left/);
  });

  it('moves a run from one group to another', async () => {
    const { group, repairs } = await diagnosed();
    await group({ runIds: ['north', 'south'] });
    await group({ name: 'Another', runIds: ['south'] });
    const titles = Object.fromEntries((await repairs()).map((repair) => [repair.title, idsOf(repair)]));
    expect(titles).toMatchObject({ [ODD_GROUP.name]: ['north'], Another: ['south'] });
  });

  it('lets go of a run that a new diagnosis gives another side', async () => {
    const { call, group, grouped, attribution } = await diagnosed();
    await group({ runIds: ['north', 'south'] });
    await call('submit_diagnosis', ledgerDiagnosis('north', 'harness', 'harness-setup'));
    expect(idsOf(await grouped())).toEqual(['south']);
    expect(await attribution('north')).toMatchObject({ side: 'harness', repair: null });
  });

  it.each([
    [{ runIds: ['north', 'centre'] }, /runIds\[1\]: it is unexplained\. Diagnose it first/],
    [
      { runIds: ['east', 'north', 'south'] },
      /runIds\[0\]: its side is harness, and the group’s is environment/,
    ],
    [{ runIds: ['north', 'west'] }, /runIds\[1\]: it did not fail/],
    [{ runIds: ['north', 'nowhere'] }, /runIds\[1\]: no run that counts has this id/],
    [{ runIds: ['north'], remove: ['south'] }, /remove\[0\]: it is not in this group/],
    [{ runIds: ['north'], repair: null }, /needs a name, a repair and runIds/],
    [{ runIds: [] }, /needs a name, a repair and runIds/],
  ])('refuses %j, and stores nothing', async (input, message) => {
    const { group, grouped } = await diagnosed();
    expect(await group(input)).toEqual({ isError: true, text: expect.stringMatching(message) });
    expect(await grouped()).toBeUndefined();
  });

  it('goes on past a run that changes during the call, and says what was stored', async () => {
    const { casebook, group, grouped } = await diagnosed();
    vi.spyOn(casebook, 'record').mockRejectedValueOnce(new Refusal('Nothing was stored: it has changed.'));
    const { text } = await group({ runIds: ['north', 'south'] });
    expect(text).toMatch(/^Stored for 1 of 2 runs.*: north\..*The group has 1 run /s);
    expect(idsOf(await grouped())).toEqual(['south']);
  });

  it('keeps a group to the side that it was made with', async () => {
    const { group } = await diagnosed();
    await group({ runIds: ['north'] });
    expect((await group({ runIds: ['east'] })).text).toMatch(/the group’s is environment/);
  });
});
