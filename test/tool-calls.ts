// A call of each of the investigator's tools, in an order in which each succeeds, and the runs to make them on.
import { expect } from 'vitest';
import { bundleLine } from '@/lib/export/bundle';
import type { Agent } from './mcp-client';
import { aRun } from './run-builder';

const runId = 'mean-failed';
const story = (id: string, formula: string) =>
  aRun({ id, task: 'mean', job: 'nightly', harness: 'quill' })
    .user('Write a script that prints the mean of the prices.')
    .shell(`cat > mean.py <<'END'\nprint(${formula}(prices))\nEND`, '', 0, {
      images: [{ mimeType: 'image/gif', base64: 'R0lGODlh' }],
    })
    .says('Done.');

export const MEAN_RUNS = [
  story(runId, 'max').artifact('verifier-output', 'The figure is off by 12.').failed(),
  story('mean-passed', 'mean').passed(),
]
  .map((run) => bundleLine(run))
  .join('');

const evidence = { spanId: 's1', quote: 'print(max(prices))', why: 'The maximum is no mean.' };

export const DIAGNOSIS = {
  runId,
  side: 'model',
  mode: 'reasoning',
  summary: 'It took the maximum for the mean.',
  chain: [{ role: 'root', ...evidence }],
};

type Replies = Record<string, string>;

/** Each tool's input, made from the replies before it, and what its own reply has to hold. */
export const TOOL_CALLS: Record<string, [input: (replies: Replies) => object, reply: string]> = {
  list_runs: [() => ({}), runId],
  brief: [() => ({ runId }), 'off by 12'],
  read_steps: [() => ({ runId, spanIds: ['s1'] }), evidence.quote],
  read_artifact: [() => ({ runId, path: 'verifier-output.txt' }), 'off by 12'],
  read_file: [() => ({ runId, path: 'mean.py' }), evidence.quote],
  view_image: [() => ({ runId, spanId: 's1' }), '"data":"R0lGODlh"'],
  time_spent: [() => ({ runId }), 'holds no times'],
  search: [() => ({ pattern: 'max\\(' }), runId],
  other_runs: [() => ({ runId }), 'mean-passed'],
  list_jobs: [() => ({}), 'nightly'],
  submit_diagnosis: [() => DIAGNOSIS, 'It is the run’s attribution'],
  group_runs: [() => ({ name: 'Wrong statistic', repair: 'Take the mean.', runIds: [runId] }), '1 run'],
  list_causes: [() => ({}), 'Wrong statistic'],
  incident_report: [
    ({ list_causes = '' }) => ({ causeId: /^([\w-]+) \| /m.exec(list_causes)?.[1] ?? '' }),
    'Take the mean.',
  ],
  propose_rule: [
    () => ({
      name: 'Off by',
      pattern: 'is off by \\d+',
      place: 'anywhere',
      side: 'model',
      mode: 'reasoning',
      why: 'Seen.',
    }),
    runId,
  ],
  ask_question: [() => ({ question: 'Did the agent take a maximum?' }), '2 runs'],
  answer_question: [
    ({ ask_question = '' }) => ({
      questionId: /Question (\S+) is/.exec(ask_question)?.[1] ?? '',
      runId,
      answer: 'yes',
      ...evidence,
    }),
    'Stored: yes',
  ],
  list_questions: [() => ({}), 'take a maximum'],
};

/** Fails for a tool that the server lists and the table lacks. */
export async function callEveryTool({ names, call }: Agent) {
  expect((await names()).sort()).toEqual(Object.keys(TOOL_CALLS).sort());
  const replies: Replies = {};
  for (const [tool, [input, reply]] of Object.entries(TOOL_CALLS)) {
    const result = await call(tool, input(replies));
    expect(result, tool).toEqual({ isError: false, text: expect.stringContaining(reply) });
    replies[tool] = result.text;
  }
}
