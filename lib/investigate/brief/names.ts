import type { RunView } from '@/lib/facts/view';
import { durationOf } from '@/lib/trace/span';
import { formatCompact, formatDuration, plural } from '@/lib/words/figures';
import { formatScore } from '@/lib/words/grading';
import { elastic, fixed } from '../elastic';
import { part, type Part } from '../part';
import { WEIGHTS } from './layout';

const listed = (pairs: [string, string | null][]): string =>
  pairs.flatMap(([name, value]) => (value === null ? [] : `${name} ${value}`)).join(', ');

export function namesPart({ run, lost, replies, calls }: RunView): Part {
  const { suite, task, harness, harnessVersion, model, score, tokens } = run;
  const outcome = run.outcome === 'unknown' && lost ? 'not graded, and taken as failed' : run.outcome;
  const ms = durationOf(run);
  const scores = run.scores.length > 1 ? run.scores : [];
  return part('The run', WEIGHTS.run, [
    fixed(
      listed([
        ['task', task],
        ['suite', suite],
        ['harness', harness && [harness, harnessVersion].filter(Boolean).join(' ')],
        ['model', model],
        ['format', run.source.format],
      ]),
    ),
    fixed(
      listed([
        ['outcome', outcome],
        ['score', score === null ? null : formatScore(score)],
        ['took', ms === null ? null : formatDuration(ms)],
        ['output tokens', tokens.output === null ? null : formatCompact(tokens.output)],
      ]) + `, ${plural(replies.length, 'reply', 'replies')}, ${plural(calls.length, 'call')}`,
    ),
    elastic(
      'scores: ',
      listed(scores.map(({ name, value }) => [name, value === null ? null : formatScore(value)])),
      { most: 250, head: 1 },
    ),
    elastic('settings: ', listed(Object.entries(run.environment).filter(([key]) => !key.endsWith('image'))), {
      most: 300,
      head: 1,
    }),
  ]);
}
