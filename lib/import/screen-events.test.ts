import { expect, it } from 'vitest';
import { importRun } from '@/test/span-story';
import { toolsOf } from '@/test/span-tree';
import { unwrapScreen } from './screen-events';

const WIDTH = 60;
const OUTPUT = `a${' '.repeat(130)}b {"type":"user"} \\ "c" } ${'word '.repeat(40)}`;
const event = (type: string, uuid: string, content: object) =>
  JSON.stringify({
    type,
    message: { id: uuid, role: type, content: [content] },
    parent_tool_use_id: null,
    session_id: 's',
    uuid,
  });
const EVENTS = [
  event('assistant', 'u1', { type: 'tool_use', id: 't1', name: 'Bash', input: { command: 'cat notes' } }),
  event('user', 'u2', { type: 'tool_result', tool_use_id: 't1', content: OUTPUT }),
];

/** As tmux gives lines of narrow characters. */
const pane = (lines: string[]) =>
  lines
    .flatMap((line) => line.match(new RegExp(`.{1,${WIDTH}}`, 'g')) ?? [])
    .map((row) => row.trimEnd())
    .join('\n');

const trial = (files: Record<string, string>) =>
  importRun({
    'results.json': { id: 'r', trial_name: 't', task_id: 'notes', failure_mode: 'unset', is_resolved: false },
    ...files,
  });

it('joins wrapped events, with the spaces that ended their rows, past one that was cut off', () => {
  const lines = unwrapScreen(pane([EVENTS[1]!.slice(0, 2 * WIDTH + 9), 'Killed', ...EVENTS, '$']));
  expect(lines.slice(-4)).toEqual(['Killed', ...EVENTS, '$']);
});

it('adds no space where a wide character moved to the next row', () => {
  expect(unwrapScreen('{"a":"1234\n567890123\n漢字"}\n{"b":"1234\n5"}')[0]).toBe('{"a":"1234567890123漢字"}');
});

it("reads a harness's stream from a Terminal-Bench pane, and keeps the rest of the pane", () => {
  const run = trial({ 'panes/post-agent.txt': pane(['root@box:/app# claude -p go', ...EVENTS, 'bye']) });
  expect(run).toMatchObject({ harness: 'claude-code', warnings: [] });
  expect(toolsOf(run)).toMatchObject([{ output: OUTPUT, source: { file: 'panes/post-agent.txt' } }]);
  expect(run.artifacts[0]).toMatchObject({ role: 'harness-log', text: 'root@box:/app# claude -p go\nbye' });
});

it('says so where the start of the pane has scrolled away', () => {
  expect(trial({ 'panes/post-agent.txt': pane([...EVENTS, 'root@box:/app# exit']) }).warnings).toEqual([
    expect.stringContaining('first steps are missing'),
  ]);
});

it("reads it from a terminal's recording, after a long installation", () => {
  const lines = [
    ...Array<string>(300).fill('\u001b[32mGet:\u001b[0m a package'),
    `\u001b[?2004l\r${EVENTS[0]}`,
    EVENTS[1],
  ];
  expect(toolsOf(trial({ 'sessions/agent.log': lines.join('\r\n') }))).toMatchObject([{ output: OUTPUT }]);
});
