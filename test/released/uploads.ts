// What the first release read wrongly, in the order in which test/released/7bb7973 got it.
import { csv, harborTrial, tracePart, trajectory, type Files } from '../attempt-files';
import { trialFiles, trialResult } from '../harbor-trial';

export const [SPLIT_TRACE, LIVE_TRACE] = ['1', '2'].map((digit) => digit.repeat(32));

const night = (...scores: number[]) =>
  csv(
    'task,model,trial,score',
    scores.map((score, task) => [`nightly-${task}`, 'owl', 1, score]),
  );

const edited = (score: number) => ({
  faultline: 1,
  run: { sourceId: 'edited', task: 'edited', outcome: score ? 'passed' : 'failed', score },
});

/** A table as Excel saves it on Windows. */
export const WINDOWS_TABLE = Buffer.from('task,score\ncafé,1\n', 'latin1');

export const RELEASED_UPLOADS: Record<string, Files> = {
  trial: harborTrial('job', 'regraded', 0),
  regrade: harborTrial('job', 'regraded', 1, 1),
  'before-edit': { 'runs.jsonl': edited(0) },
  'after-edit': { 'runs.jsonl': edited(1) },
  monday: { 'monday.csv': night(0, 1) },
  tuesday: { 'tuesday.csv': night(1, 1) },
  wednesday: { 'wednesday.csv': night(1, 1) },
  'first-spans': { 'first.json': tracePart(SPLIT_TRACE, [1, 2]) },
  'last-spans': { 'last.json': tracePart(SPLIT_TRACE, [0, 3]) },
  'early-grade': { 'early.csv': csv('task,score', [['graded-first', 0]]) },
  traces: {
    'graded-first.json': trajectory('graded-first'),
    'graded-later.json': trajectory('graded-later'),
  },
  'late-grade': { 'late.csv': csv('task,score', [['graded-later', 0]]) },
  'reward-keys': trialFiles({
    'result.json': trialResult({
      task_name: 'averaged',
      verifier_result: { rewards: { style: 1, speed: 0 } },
    }),
  }),
};
