import { describe, expect, it } from 'vitest';
import { EQUAL_SYSTEMS, gateFailureRate, TEN_POINT_FALLS } from '@/test/score-simulations';
import { trials } from '@/test/scored-runs';
import { runGate } from './gate';
import { gateHeadline, gateJunit, gateMarkdown } from './reports/gate-report';

const gate = (baseline: string, candidate: string, options = {}, fields = {}) =>
  runGate(trials(baseline), trials(candidate, fields), { sensitivity: 0.3, ...options });
const USUAL = 'PPP PPM PMM MMM '.repeat(10);

const ARMS = { baseline: 'jobs/main', candidate: 'jobs/branch' };

describe('the gate', () => {
  it('passes equal and better candidates, and fails a fall', () => {
    expect(gate(USUAL, USUAL).status).toBe('pass');
    expect(gate(USUAL, 'PPP '.repeat(40)).status).toBe('pass');
    expect(gateHeadline(gate(USUAL, USUAL.replaceAll('PPP', 'PMM')))).toBe(
      'Failed: the score fell by 16.7 points.',
    );
  });

  it('holds unexplained runs against the score alone, and counts them apart from the model’s', () => {
    const result = gate(USUAL, USUAL.replaceAll('PPM', 'PPX'), { anyNewCause: true });
    expect(result).toMatchObject({ status: 'pass', newCauses: [], model: { baseline: 60, candidate: 50 } });
    expect(gateMarkdown(result, ARMS)).toMatch(/Unexplained.*0 runs of the baseline and 10 of the candidate/);
    expect(gate(USUAL, USUAL.replaceAll('PPP', 'PXX')).status).toBe('fail');
  });

  it.each(['E', 'G'])('leaves out runs lost to noise (%s)', (noise) => {
    expect(gate(USUAL, USUAL.replaceAll('PPP', `P${noise}${noise}`))).toMatchObject({
      status: 'pass',
      voided: { baseline: 0, candidate: 20 },
    });
  });

  it('fails a fall in reliability that the score hides', () => {
    const baseline = `${USUAL}H`;
    expect(gate(baseline, baseline.replaceAll('M', 'H'))).toMatchObject({
      status: 'fail',
      score: { fell: false },
      reliability: { fell: true },
      newCauses: [],
    });
  });

  it('fails a new harness-side cause, and only lists one that could be chance', () => {
    const withCrashes = (count: number) =>
      [...Array(count)].reduce((tasks) => tasks.replace('MMM', 'MMH'), USUAL);
    expect(gate(USUAL, withCrashes(5))).toMatchObject({
      status: 'fail',
      reliability: { fell: false },
      newCauses: [{ fails: true }],
    });
    expect(gate(USUAL, withCrashes(2))).toMatchObject({ status: 'pass', newCauses: [{ fails: false }] });
    expect(gate(USUAL, withCrashes(1), { anyNewCause: true }).status).toBe('fail');
  });

  it('calls no cause new where the baseline has no traces', () => {
    const baseline = trials(USUAL.replaceAll('M', 'U'), { traced: false });
    expect(runGate(baseline, trials(USUAL.replaceAll('M', 'H')), { sensitivity: 0.3 }).status).toBe('pass');
  });

  it.each([
    ['P P P', 'M M M', 'share 3 tasks'],
    ['P M P M P M', 'M P P M P M', 'Run more tasks or trials'],
    [USUAL, 'E '.repeat(40), 'share no task'],
    [USUAL, '', 'share no task'],
  ])('says that there is too little data: %s against %s', (baseline, candidate, why) => {
    const result = gate(baseline, candidate);
    expect(result.status).toBe('insufficient');
    expect(gateHeadline(result)).toContain(why);
    expect(gateJunit(result, ARMS)).toContain('failures="0" errors="0" skipped="3"');
  });

  it('matches tasks by name across two suites, and says what the candidate skipped', () => {
    expect(gate(`${USUAL}P`, USUAL, {}, { suite: 'renamed' })).toMatchObject({
      status: 'pass',
      warnings: [
        expect.stringContaining('matched by name'),
        'The candidate did not run 1 task of the baseline.',
      ],
    });
  });

  it('keeps a cause’s title as text in both reports', () => {
    const cause = { signature: 's', title: '<b> | @team \u001b[0m\u0001' };
    const result = gate(USUAL, USUAL.replaceAll('M', 'H'), {}, { cause });
    expect(gateJunit(result, ARMS)).toContain('<failure message="&#60;b&#62; | @team \ufffd (60 runs)"');
    for (const saved of [gateMarkdown, gateJunit])
      expect(saved(result, ARMS)).toContain('Baseline: jobs/main. Candidate: jobs/branch.');
    expect(gateMarkdown(result, ARMS)).toContain('| **failed** | \\<b\\> \\| @\u2060team (60 runs) |');
  });
});

// bench/score-coverage.ts runs every study in full.
describe('in simulation', () => {
  it('fails at most 5 % of equal systems', () => {
    expect(gateFailureRate(EQUAL_SYSTEMS['80 × 5, rare harness faults'])).toBeLessThanOrEqual(0.05);
  });

  it('catches at least 80 % of 10-point falls at 80 tasks × 5 trials', () => {
    expect(gateFailureRate(TEN_POINT_FALLS['80 × 5'], 300)).toBeGreaterThanOrEqual(0.8);
  });
});
