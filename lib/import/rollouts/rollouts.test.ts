import { describe, expect, it } from 'vitest';
import { countToolCalls } from '@/lib/trace/run';
import { importTexts, jsonLines } from '@/test/import-files';
import { aRollout } from '@/test/rollout-rows';

const read = (rows: object[], beside = {}) =>
  importTexts({ 'job/results.jsonl': jsonLines(rows), ...beside });
const idsOf = (files: Record<string, object[]>) =>
  importTexts(
    Object.fromEntries(Object.entries(files).map(([path, rows]) => [path, jsonLines(rows)])),
  ).runs.map(({ id }) => id);

const metadata = {
  env_id: 'tides',
  model: 'owl-2',
  num_examples: 2,
  rollouts_per_example: 1,
  avg_reward: 0.75,
};

describe('a rollout', () => {
  it('has its conversation, with calls that were saved as text and results that name no call', () => {
    const { runs, problems } = read([aRollout()]);
    expect(problems).toEqual([]);
    expect(runs[0]).toMatchObject({
      source: { format: 'rollouts' },
      task: '0',
      taskText: 'High tide at Dover?',
    });
    expect(runs[0].spans.map(({ kind }) => kind)).toEqual(['context', 'user', 'llm', 'tool', 'llm']);
    expect(runs[0].spans[3]).toMatchObject({ name: 'tide', input: '{"port":"Dover"}', output: '06:10' });
    expect(runs[0].artifacts).toContainEqual(expect.objectContaining({ role: 'task-test', text: '06:10' }));
  });

  it('keeps a call whose text is no JSON', () => {
    const [run] = read([aRollout({ completion: [{ role: 'assistant', tool_calls: ['tide(Dover)'] }] })]).runs;
    expect(run.spans.at(-1)).toMatchObject({ kind: 'tool', input: 'tide(Dover)' });
  });

  it('is the same with its columns as JSON text', () => {
    const row = aRollout({ metrics: { format: 1 } });
    const texts = ['prompt', 'completion', 'metrics'].map((key) => [key, JSON.stringify(row[key])]);
    expect(read([{ ...row, ...Object.fromEntries(texts) }]).runs).toEqual(read([row]).runs);
  });

  it('may be plain text, even text that is JSON', () => {
    const [run] = read([
      { task: 'sort', prompt: 'Sort 2, 1', completion: '[1, 2]', reward: 1, model: 'owl-2' },
    ]).runs;
    expect(run).toMatchObject({ task: 'sort', model: 'owl-2', harness: null, outcome: 'passed' });
    expect(run.spans.map(({ input, output }) => input ?? output)).toEqual(['Sort 2, 1', '[1, 2]']);
  });

  it('does not take the examples in its prompt for the model’s work', () => {
    const { prompt, completion } = aRollout();
    const [run] = read([
      aRollout({ prompt: [prompt, completion, { role: 'user', content: 'And Calais?' }].flat() }),
    ]).runs;
    expect([countToolCalls(run), run.taskText]).toEqual([1, 'And Calais?']);
  });

  it('has the tokens, times, tools and error of later versions', () => {
    const [run] = read([
      aRollout({
        completion: null,
        reward: 0,
        token_usage: { input_tokens: 90, output_tokens: 7 },
        timing: { start_time: 1772359200.25, scoring: { start: 1772359201, end: 1772359202.5 } },
        tool_defs: [{ name: 'tide', description: 'Looks it up', parameters: {} }],
        stop_condition: 'has_error',
        error: { error: 'ModelError', error_chain_repr: "ModelError() -> RateLimitError('429')" },
      }),
    ]).runs;
    expect(run).toMatchObject({
      tokens: { input: 90, output: 7 },
      startedAt: 1772359200250,
      endedAt: 1772359202500,
      tools: [{ name: 'tide' }],
      ending: { kind: 'exception', name: 'ModelError' },
    });
    expect(run.artifacts.find(({ role }) => role === 'exception')?.text).toContain('RateLimitError');
  });

  it.each([
    ['max_turns_reached', 'limit'],
    ['prompt_too_long', 'limit'],
    ['timeout_reached', 'timeout'],
    ['no_tools_called', 'finished'],
  ])('that stopped by %s ended as %s', (stop, kind) => {
    expect(read([aRollout({ stop_condition: stop })]).runs[0].ending).toEqual({ kind, name: stop });
  });

  it('is told from an outcome that counts tokens, and from a dataset', () => {
    expect(read([{ task: 'a', prompt: 12, completion: 3, reward: 1 }]).runs[0].source.format).toBe(
      'outcomes',
    );
    expect(read([{ prompt: 'a', completion: 'b' }]).runs).toEqual([]);
  });

  it('comes in beside a record that is none', () => {
    const { runs, problems } = read([aRollout(), { note: 'resumed' }]);
    expect([runs.length, problems[0].message]).toEqual([1, expect.stringContaining('first record 2')]);
  });
});

describe('the reward', () => {
  it('keeps its parts by name, and none stands in for it', () => {
    const { runs } = read([
      aRollout({ reward: 0.2, format: 1, total_ms: 9 }),
      aRollout({ reward: null, format: 1 }),
    ]);
    expect(runs.map(({ outcome, score }) => [outcome, score])).toEqual([
      ['failed', 0.2],
      ['errored', null],
    ]);
    expect(runs[0].scores).toEqual([
      { name: 'reward', value: 0.2 },
      { name: 'format', value: 1 },
    ]);
  });

  it('of 1 is no pass where another is 10', () => {
    const { runs } = read([aRollout({ reward: 1 }), aRollout({ reward: 10 })]);
    expect(runs.map(({ outcome }) => outcome)).toEqual(['unknown', 'unknown']);
  });

  it('passes by the threshold that the evaluation states', () => {
    const rows = [0.2, 0.5, 1.2].map((reward) => aRollout({ reward }));
    const { runs } = read(rows, { 'job/metadata.json': { ...metadata, pass_threshold: 0.5 } });
    expect(runs.map(({ outcome }) => outcome)).toEqual(['failed', 'passed', 'passed']);
  });
});

describe('the evaluation', () => {
  it('is named by its metadata, with its own mean', () => {
    const { runs, problems } = read([aRollout(), aRollout({ reward: 0.5 })], {
      'job/metadata.json': metadata,
    });
    expect(problems).toEqual([]);
    expect(runs[1]).toMatchObject({ suite: 'tides', model: 'owl-2', reported: { value: 0.75, runs: 2 } });
  });

  it('is named by its folder where the metadata is broken', () => {
    const folder = 'outputs/evals/tides--lab--owl-2/1a2b3c4d';
    const { runs, problems, notices } = importTexts({
      [`${folder}/results.jsonl`]: jsonLines([aRollout()]),
      [`${folder}/metadata.json`]: '{"env_id": "ti',
    });
    expect([problems, notices?.length]).toEqual([[], 1]);
    expect(runs[0]).toMatchObject({ suite: 'tides', model: 'lab/owl-2', job: '1a2b3c4d' });
  });
});

describe('ids', () => {
  const [row, other] = [aRollout(), aRollout({ example_id: 1 })];
  const timed = (generation_ms: number) => aRollout({ generation_ms });

  it('differ for equal rows, in one file and in two', () => {
    expect(idsOf({ 'monday.jsonl': [row, row], 'tuesday.jsonl': [row, row] })).toHaveLength(4);
    expect(
      idsOf({ 'a.jsonl': [timed(812.3456789012), timed(812.3456789012), timed(907.1234567891)] }),
    ).toHaveLength(3);
  });

  it('differ for equal files of two models', () => {
    const ofModel = (model: string) =>
      read([row], { 'job/metadata.json': { ...metadata, model } }).runs[0].id;
    expect(ofModel('owl-2')).not.toBe(ofModel('owl-3'));
  });

  it('stay as the file grows, moves or is graded again', () => {
    const before = idsOf({ 'a.jsonl': [row, other] });
    expect(idsOf({ 'new/a.jsonl': [{ ...row, reward: 0 }, other, row] }).slice(0, 2)).toEqual(before);
  });

  it('of timed rows stay when the file is sorted and renamed', () => {
    const rows = [timed(812.3456789012), timed(907.1234567891)];
    expect(idsOf({ 'b.jsonl': rows.toReversed() })).toEqual(idsOf({ 'a.jsonl': rows }).toReversed());
  });
});
