import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { Run } from '@/lib/trace/run';
import { investigating } from '@/test/investigator';
import { aRun } from '@/test/run-builder';
import { paged } from '../paging';
import { sizeOf } from '../reply';
import { shownText } from '../shown-text';

const ask = (run: Run, tool: string, input: object = {}) =>
  investigating([run]).call(tool, { runId: run.id, ...input });
const nextOffset = (text = '') => Number(/"offset": (\d+)\.$/.exec(text)?.[1]);

it('pages fit their room, and add up to the whole text', () => {
  const text = fc
    .tuple(fc.array(fc.constantFrom('a', '😀', '\n', '\r\n', '\u001b[31m', 'word ')), fc.nat(400))
    .map(([pieces, times]) => pieces.join('').repeat(times));
  fc.assert(
    fc.property(fc.array(text, { minLength: 1 }), fc.integer({ min: 2300, max: 6000 }), (texts, room) => {
      const sections = texts.map((each, index) => ({ heading: `${index}`, text: each }));
      const read: string[] = [];
      for (let offset = 0; !Number.isNaN(offset);) {
        const { data = [], note } = paged(sections, offset, room);
        expect(data.reduce((sum, section) => sum + sizeOf(section), 0)).toBeLessThanOrEqual(room);
        for (const { heading, text: piece } of data) {
          expect(piece.isWellFormed()).toBe(true);
          read[parseInt(heading)] = (read[parseInt(heading)] ?? '') + piece;
        }
        offset = nextOffset(note);
      }
      expect(read).toEqual(texts.map(shownText));
    }),
  );
});

describe('read_steps', () => {
  const run = aRun()
    .user('Greet.')
    .shell('cat > a.py <<E\nprint("hi")\nE', 'x'.repeat(20_000) + 'END')
    .says('Done.')
    .failed();

  it('shows code as code, and goes on within a long span', async () => {
    const first = await ask(run, 'read_steps', { spanIds: ['s1'] });
    expect(first.text).toContain('input command\ncat > a.py <<E\nprint("hi")\nE\n');
    const second = await ask(run, 'read_steps', { spanIds: ['s1'], offset: nextOffset(first.text) });
    expect(second.text).toMatch(/output, from character \d+\nx+END\nEND DATA \w+$/);
  });

  it('reads a range with an open end', async () => {
    expect((await ask(run, 'read_steps', { from: 's2', to: null })).text.match(/\[s\d\]/g)).toEqual(['[s2]']);
    expect((await ask(run, 'read_steps', { to: 's0' })).text.match(/\[s\d\]/g)).toEqual(['[s0]']);
  });

  it.each([
    [{ spanIds: ['s0', 'obey me'] }, /^spanIds\[1\]: no span has this id\.(?!.*obey)/],
    [{ from: 's2', to: 's0' }, /Swap them/],
    [{ spanIds: ['s0'], offset: 99 }, /past the end/],
  ])('refuses %j', async (input, message) => {
    expect(await ask(run, 'read_steps', input)).toEqual({
      isError: true,
      text: expect.stringMatching(message),
    });
  });
});

describe('read_artifact', () => {
  const filler = 'filler\n'.repeat(4000);
  const run = aRun()
    .artifact('runner-log', `first\n${filler}alarm one\n${filler}alarm two\n${filler}last`, 'log')
    .failed();

  it('reads the end', async () => {
    expect((await ask(run, 'read_artifact', { path: 'log', end: true })).text).toMatch(
      /\nlast\nEND DATA \w+$/,
    );
  });

  it('goes from one place of a phrase to the next', async () => {
    const first = await ask(run, 'read_artifact', { path: 'log', around: 'alarm' });
    const second = await ask(run, 'read_artifact', {
      path: 'log',
      around: 'alarm',
      offset: nextOffset(first.text),
    });
    expect([first, second].map(({ text }) => text.match(/alarm \w+/g))).toEqual([
      ['alarm one'],
      ['alarm two'],
    ]);
    expect(second.text).not.toContain('further on');
  });

  it('lists the artifacts for an unknown path', async () => {
    expect(await ask(run, 'read_artifact', { path: 'logs' })).toEqual({
      isError: true,
      text: expect.stringContaining('{log} runner-log'),
    });
  });
});

describe('read_file', () => {
  const run = aRun()
    .calls('write_file', { path: '/app/a.py', content: 'one\ntwo\nthree' }, 'ok')
    .calls('edit_file', { path: '/app/a.py', old_string: 'two', new_string: 'TWO' }, 'ok')
    .calls('edit_file', { path: '/app/b.py', old_string: 'x = 1', new_string: 'x = 2' }, 'ok')
    .failed();

  it('gives the last content, each line under the step that wrote it', async () => {
    expect((await ask(run, 'read_file', { path: 'a.py' })).text).toMatch(
      /line 1, written in \[s0\]\none\n.* line 2, written in \[s1\]\nTWO\n.* line 3, written in \[s0\]\nthree/,
    );
  });

  it('does not pass off a few edited lines as the file', async () => {
    expect((await ask(run, 'read_file', { path: 'b.py' })).text).toMatch(
      /1 line known: the agent’s own[^]*x = 2/,
    );
  });

  it('lists the files', async () => {
    expect((await ask(run, 'read_file')).text).toContain('/app/a.py (3 lines), last in [s1]\n/app/b.py');
  });
});

describe('time_spent', () => {
  const during = (from: number, to: number) => ({ startedAt: from * 1000, endedAt: to * 1000 });
  const story = () =>
    aRun()
      .span('agent', 'agent', { role: 'agent', ...during(0, 100) })
      .says('Building.', during(0, 10))
      .shell('make', 'built', 0, during(10, 70));

  it('sets components, slow steps and gaps against the limit', async () => {
    const environment = { task_agent_timeout_sec: '100', timeout_multiplier: '2' };
    const { text } = await ask(story().failed({ ...during(0, 100), environment }), 'time_spent');
    expect(text).toContain('limit: 3m 20s, of which it used 50%');
    expect(text).toContain('bash: 1m 0s (60%)');
    expect(text).toContain('[s2] bash, 1m 0s: make');
    expect(text).toMatch(/30s between \[s2\] .* and the end/);
  });

  it('takes the limit that a timeout names as it stands', async () => {
    const environment = { agent_timeout_sec: '100', timeout_multiplier: '2' };
    const run = story().failed({ environment, ending: { kind: 'timeout', name: 'AgentTimeoutError' } });
    expect((await ask(run, 'time_spent')).text).toContain('limit: 1m 40s');
  });

  it('says so where nothing is timed', async () => {
    expect((await ask(aRun().says('Hi.').failed(), 'time_spent')).text).toBe(
      'The record of this run holds no times.',
    );
  });
});
