import { sum } from 'd3-array';
import { expect, test } from 'vitest';
import { readPaths } from '@/lib/bundle/read-paths';
import type { Span } from '@/lib/trace/span';
import { corpusPath, withoutCorpus } from '@/test/corpus';
import { importRun } from '@/test/span-story';

const duration = ({ startedAt, endedAt }: Pick<Span, 'startedAt' | 'endedAt'>) =>
  startedAt === null || endedAt === null ? null : endedAt - startedAt;

test.each([
  [2000, [58_000, 2000]],
  [null, [null, null]],
])(
  'a command that took %s ms is not charged the minute in which the model wrote it',
  (measured, durations) => {
    const steps = [
      {
        ...{ source: 'agent', timestamp: '2026-01-01T00:00:00Z', extra: { openclaw_role: 'assistant' } },
        tool_calls: [{ tool_call_id: 'a', function_name: 'exec', arguments: {} }],
      },
      {
        ...{
          source: 'agent',
          timestamp: '2026-01-01T00:01:00Z',
          observation: { results: [{ content: 'x' }] },
        },
        extra: { openclaw_role: 'toolResult', tool_call_id: 'a', exec_duration_ms: measured },
      },
    ];
    const run = importRun({
      'trajectory.json': { schema_version: 'ATIF-v1.6', agent: { name: 'openclaw' }, steps },
    });
    expect(run.spans.map(duration)).toEqual(durations);
  },
);

test.skipIf(withoutCorpus)('in no public trial do the tools take longer than the run', async () => {
  const { runs } = await readPaths([corpusPath('harbor/openclaw-terminal-bench-2')]);
  const overlong = runs.filter(
    (run) =>
      sum(
        run.spans.filter(({ kind }) => kind === 'tool'),
        duration,
      ) > (duration(run) ?? 0),
  );
  expect(runs).not.toHaveLength(0);
  expect(overlong.map(({ task }) => task)).toEqual([]);
});
