import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Run } from '@/lib/trace/run';
import { investigating } from '@/test/investigator';
import { aRun } from '@/test/run-builder';
import { MOST_REPLY } from '../reply';

const briefOf = async (run: Run) => (await investigating([run]).call('brief', { runId: run.id })).text;

function section(text: string, heading: string) {
  const mark = /^BEGIN DATA (\w+)/.exec(text)![1];
  return text.split(`\n#${mark} `).find((each) => each.startsWith(heading)) ?? '';
}

const report = (name: string, got: number) =>
  [
    `def ${name}():`,
    '        mean = read_mean()',
    '>       assert mean == 12',
    `E       assert ${got} == 12`,
  ].join('\n');

describe('brief', () => {
  it('lists an empty last reply, with its stop reason', async () => {
    const text = await briefOf(
      aRun().user('Sort it.').shell('ls', 'a.txt').says('', { stopReason: 'end_turn' }).failed(),
    );
    expect(section(text, 'How it ended')).toContain(
      '[s2], is a reply with no words and no call (stop reason end_turn)',
    );
    expect(section(text, 'The steps')).toContain('[s2] reply');
  });

  it('does not say who stopped a trace that merely ends', async () => {
    const story = aRun().user('Sort it.').says('It is sorted.');
    const finished = story.failed({ ending: { kind: 'finished', name: null } });
    expect(await briefOf(finished)).toContain('The agent stopped by itself.');
    expect(await briefOf(story.failed())).not.toContain('stopped by itself');
  });

  it('spends no room on base64, or on a log’s like lines', async () => {
    const rows = Array.from({ length: 200 }, (_, row) => `row ${row} was left alone`);
    const text = await briefOf(
      aRun()
        .user('Plot it.')
        .shell('plot', `data:image/png;base64,${'QUJD'.repeat(2000)} saved`)
        .artifact('verifier-output', ['the axis has no title', ...rows].join('\n'))
        .failed(),
    );
    expect(section(text, 'The failed checks')).toContain(
      'no title\nrow 0 was left alone\n[…198 like lines…]\nrow 199',
    );
    expect(text).toMatch(/base64,\w{20,40}\[…\d+…\] saved/);
  });

  it('shows a short run whole, with its task once and alike failures folded', async () => {
    const text = await briefOf(
      aRun()
        .user('Standing orders.\n<task>Write the mean of the prices to out.txt.</task>')
        .calls('write_file', { path: 'mean.py', content: 'prices = load()\nprint(max(prices))\n' }, 'ok')
        .says('The mean is written.')
        .test('test_file')
        .test('test_mean', report('test_mean', 30))
        .test('test_mean_again', report('test_mean_again', 31))
        .artifact('verifier-output', '2 failed, 1 passed in 0.1s')
        .failed(),
    );
    expect(section(text, 'The task')).toBe('The task, in [s0]\nWrite the mean of the prices to out.txt.');
    expect(text).not.toContain('Standing orders');
    const checks = section(text, 'The failed checks');
    expect(checks).toMatch(
      /2 failed, 1 passed[^]*and alike: 1 \(test_mean_again\)\nexpected: 12\nactual: 30/,
    );
    expect(checks).toContain('>       assert mean == 12');
    expect(section(text, 'How it ended')).toContain('last reply, in [s2]: The mean is written.');
    expect(section(text, 'What the checks found')).toContain('attribution: ');
    expect(section(text, 'Files')).toMatch(/\{verifier-output.txt\} 26[^]*mean.py \(2 lines\)/);
    expect(section(text, 'The steps')).toContain(
      '[s1] write_file: path: mean.py content: prices = load()⏎print(max(prices))',
    );
  });

  it('says what a bare outcome lacks, and shows no empty section', async () => {
    const text = await briefOf(aRun().failed());
    expect(section(text, 'What evidence is missing')).toMatch(
      /No steps[^]*task’s text[^]*No output of the grader/,
    );
    expect(text).not.toMatch(/ The (steps|task|failed checks)\b(?!’)| Files|stopped the agent/);
  });

  it('takes the request after a description of the sandbox for the task', async () => {
    const run = aRun()
      .user('<environment_context>/app</environment_context>')
      .user('Sort the list.')
      .says('Done.');
    expect(section(await briefOf(run.failed()), 'The task')).toBe('The task, in [s1]\nSort the list.');
  });

  it('sets the expected calls beside those made, with the user’s script', async () => {
    const expected = [{ name: 'cancel_order', arguments: { order_id: 'A1', reason: 'mistake' } }];
    const text = await briefOf(
      aRun()
        .span('context', 'system', { role: 'system-prompt', input: 'Cancel only pending orders.' })
        .user('Please cancel my order.')
        .calls('cancel_order', { order_id: 'A1', reason: 'late' }, 'cancelled')
        .artifact('task-text', 'You ordered by mistake.', 'user-instruction')
        .artifact('task-test', JSON.stringify(expected), 'expected-actions')
        .failed(),
    );
    expect(section(text, 'The task')).toMatch(/You ordered by mistake.\nThe policy is in \[s0\]/);
    expect(text).toContain('made otherwise: [s2] cancel_order: reason is "late", expected "mistake"');
  });

  it('gives a scorer’s target, answer and reasons', async () => {
    const scorer = {
      role: 'test',
      status: 'error',
      input: 'Oslo',
      output: 'Bergen',
      error: 'Another city.',
    } as const;
    const run = aRun().user('Name the capital.').says('Bergen').span('grader', 'judge', scorer).failed();
    expect(await briefOf(run)).toContain('expected: Oslo\nanswer: Bergen\nthe grader says: Another city.');
  });

  it('shows a command’s own part of a screen, though the next prompt follows on its line', async () => {
    const screen = 'root@box:/app# head -c 4 sum\n60abroot@box:/app# ';
    const run = aRun().user('Hash it.').calls('bash_command', { keystrokes: 'head -c 4 sum\n' }, screen);
    expect(await briefOf(run.failed())).toContain('head -c 4 sum → 60ab\n');
  });

  it('folds polling, and keeps its last result', async () => {
    const story = aRun().user('Build it.');
    for (let n = 1; n <= 30; n++)
      story.says('Still waiting.').shell(`sleep ${n}; tail -1 build.log`, `at ${n}%`);
    const steps = section(await briefOf(story.failed()), 'The steps');
    expect(steps).toContain('[s60] bash (after 28 more calls like it): sleep 30; tail -1 build.log → at 30%');
    expect(steps).not.toContain('at 15%');
  });

  it('names each step’s agent, and an earlier opinion', async () => {
    const run = aRun()
      .user('Plan a trip.')
      .says('Go north.', { agent: 'planner' })
      .says('No.', { agent: 'critic' })
      .failed();
    const { call } = investigating([run]);
    await call('submit_diagnosis', { runId: run.id, side: 'undetermined', summary: 'Nothing shows why.' });
    const { text } = await call('brief', { runId: run.id });
    expect(text).toMatch(/\[s1\] <planner> reply: Go north.\n\[s2\] <critic> reply: No./);
    expect(section(text, 'What the checks found')).toContain('reader said undetermined: Nothing shows why.');
  });

  it('keeps the write, the user’s turn and the end among a thousand steps, and counts the rest', async () => {
    const story = aRun().user('Fix the parser.');
    for (let n = 0; n < 1200; n++) {
      story.shell(`cat part${n}.txt`, `line ${n}`);
      if (n === 500) story.calls('write_file', { path: 'parser.py', content: 'BROKEN = True' }, 'ok');
      if (n === 900) story.user('Keep the old flag.');
    }
    const steps = section(await briefOf(story.failed()), 'The steps');
    for (const kept of ['BROKEN = True', 'Keep the old flag.', 'line 1199']) expect(steps).toContain(kept);
    const hidden = [...steps.matchAll(/^… (\d+) more/gm)].reduce((sum, [, count]) => sum + Number(count), 0);
    expect(steps.match(/^\[s\d+\]/gm)!.length + hidden).toBe(1203);
  });

  it('shortens a huge id to one that the other tools take', async () => {
    const id = `call_${'x'.repeat(3000)}`;
    const run = aRun().user('Count.').shell('wc -w a.txt', '7', 0, { id }).failed();
    const { call } = investigating([run]);
    const spanId = /\[(call_x+~\w+)\] bash/.exec(await briefOf(run))![1];
    expect((await call('read_steps', { runId: run.id, spanIds: [spanId] })).text).toContain('wc -w a.txt');
    const chain = [{ role: 'root', spanId, quote: 'wc -w', why: 'It counts words.' }];
    const diagnosis = {
      runId: run.id,
      side: 'model',
      mode: 'reasoning',
      summary: 'Words, not lines.',
      chain,
    };
    expect(await call('submit_diagnosis', diagnosis)).toMatchObject({ isError: false });
  });
});

describe('how a run ended', () => {
  const ending = async (run: Run) => section(await briefOf(run), 'How it ended');
  const started = () => aRun().user('Build it.').shell('make', 'ok');

  it('shows the log of a harness that failed after closing words, which may be a subagent’s', async () => {
    const run = started()
      .calls('task', { prompt: 'Try it.' }, null, { role: 'delegation', status: 'pending' })
      .says('It works.', { stopReason: 'end_turn' })
      .artifact('harness-log', 'error: no browser to close')
      .failed({ ending: { kind: 'exception', name: 'ExitCodeError' } });
    const text = await ending(run);
    expect(text).not.toContain('by itself');
    expect(text).toMatch(
      /did not exit cleanly[^]*subagent’s, as \[s2\] has no result[^]*no browser to close/,
    );
  });

  it('lays no bare exit to the harness’s will, and no signal to a user', async () => {
    const finished = started().failed({ ending: { kind: 'finished', name: null } });
    expect(await ending(finished)).toContain('exited before the agent said that it was done');
    const cancelled = started().failed({ ending: { kind: 'cancelled', name: null } });
    expect(await ending(cancelled)).toContain('stopped from outside');
  });

  const timedOut = { ending: { kind: 'timeout', name: null }, startedAt: 0, endedAt: 1_800_000 } as const;

  it('names a timeout’s long stalls', async () => {
    const at = (startedAt: number) => ({ startedAt, endedAt: startedAt + 1000 });
    const story = aRun().user('Build it.').shell('make', 'a', 0, at(0)).shell('ls', 'b', 0, at(601_000));
    expect(await ending(story.failed(timedOut))).toContain('10m 0s before [s2]');
  });

  it('gives the clock times in results where the steps have none', async () => {
    const story = started().shell('status', 'due 1999-01-01T00:00:00Z').shell('poll', '1970-01-01T00:20:00Z');
    expect(await ending(story.failed(timedOut))).toMatch(
      /ran for 30m 0s; its steps have no times.*: \[s3\] 20m 0s$/,
    );
  });
});

describe('what the brief keeps of a long text', () => {
  it('keeps the bans in the middle of a task', async () => {
    const list = Array.from({ length: 300 }, (_, n) => `- Command ${n} takes a key and gives a value.`).join(
      '\n',
    );
    const bans = '- Work offline.\n- The endpoint is set; do not change\n  it in code.';
    const run = aRun().user([list, bans, list].join('\n\n')).says('Done.').failed();
    expect(section(await briefOf(run), 'The task')).toContain(bans);
  });

  it('names a place for the task only where all of it can be quoted', async () => {
    const taskText = 'Sort the list of all the names that you find in the file.\n- Keep doubles.';
    const story = aRun({ taskText }).user(taskText.replace('-', '*')).says('Done.');
    expect(await briefOf(story.failed({ taskText }))).toContain(
      'The task, which [s0] holds only in another form',
    );
    story.artifact('task-text', taskText, 'task.md');
    expect(await briefOf(story.failed({ taskText }))).toContain('The task, in {task.md}');
  });

  it('shows the errors that a script logged just before a failure', async () => {
    const log = [
      'ERROR an earlier matter',
      'PASS reads numbers',
      'ParseException: no such month',
      '\tat Dates.parse(Dates.java:3)',
      'FAIL reads dates: AssertionError: assert rows == 1',
    ];
    const run = aRun().artifact('verifier-output', log.join('\n')).failed();
    expect(section(await briefOf(run), 'The failed checks')).toMatch(/log:\nParseException: no such month$/);
  });

  it('folds rows of data, and shortens all summaries but the first and the last', async () => {
    const rows = Array.from({ length: 300 }, (_, n) => `G1 X${n}.25 ${n % 2 ? 'Y1.5' : 'Z20 F300'}`);
    const story = aRun()
      .user('Read it.')
      .shell('cat part', [...rows, 'the label', ...rows].join('\n'));
    for (const n of [1, 2, 3])
      story.span('context', 'summary', { role: 'compaction', input: `${'So far. '.repeat(80)}Next: ${n}` });
    const steps = section(await briefOf(story.failed()), 'The steps');
    expect(steps).toMatch(/like lines…\].*the label.*like lines…\]/);
    expect(steps.match(/compaction: .*/g)!.map((line) => line.length > 600)).toEqual([true, false, true]);
    expect(steps).toContain('Next: 2');
  });

  it('counts an artifact’s characters as they are shown', async () => {
    const run = aRun().artifact('harness-log', '\u001b[31mred\u001b[0m', 'log').failed();
    expect(await briefOf(run)).toContain('{log} 3\n');
    const { text } = await investigating([run]).call('read_artifact', { runId: run.id });
    expect(text).toContain('{log} harness-log, 3 characters');
  });
});

it('no tool on one run passes its bound', async () => {
  const text = fc
    .tuple(
      fc.constantFrom('', 'a', 'word ', '😀', 'E  x\n', '\u001b[1m\r', '"\\'),
      fc.constantFrom(1, 40, 5000),
    )
    .map(([piece, times]) => piece.repeat(times));
  const steps = fc.array(fc.tuple(fc.nat(5), text, text), { maxLength: 40, size: 'max' });
  await fc.assert(
    fc.asyncProperty(
      steps,
      text,
      fc.integer({ min: 3000, max: MOST_REPLY }),
      async (parts, name, longestReply) => {
        const story = aRun({ task: name, environment: { [name]: name }, warnings: [name] });
        for (const [index, [kind, one, other]] of parts.entries()) {
          const timed = { startedAt: index * 9000, endedAt: index * 9000 + 10, agent: name };
          if (kind === 0) story.user(one);
          if (kind === 1) story.says(one, { reasoning: other, id: `${index}${name}`, ...timed });
          if (kind === 2) story.shell(one, other, index % 2, timed);
          if (kind === 3) story.calls('write_file', { path: `f${one}`, content: other }, null);
          if (kind === 4) story.test(one, other);
          if (kind === 5) story.artifact(index % 2 ? 'diff' : 'verifier-output', other, `${index}${one}`);
        }
        const run = story.failed();
        const { call } = investigating([run], { longestReply });
        const path = run.artifacts[0]?.path;
        const calls = [
          ...['brief', 'read_steps', 'read_artifact', 'read_file', 'time_spent'].map((tool) =>
            call(tool, { runId: run.id }),
          ),
          ...[{ path }, { path, end: true }, { path, around: 'a' }, { path: '?' }].map((rest) =>
            call('read_artifact', { runId: run.id, ...rest }),
          ),
          ...['f', 'fa', '?'].map((file) => call('read_file', { runId: run.id, path: file })),
        ];
        for (const reply of await Promise.all(calls))
          expect(reply.text.length).toBeLessThanOrEqual(longestReply);
      },
    ),
    { numRuns: 25 },
  );
});
