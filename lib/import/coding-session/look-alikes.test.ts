import { describe, expect, test } from 'vitest';
import { withoutCorpus } from '@/test/corpus';
import { corpusFiles } from '@/test/corpus-samples';
import { bundleFiles, importTexts, jsonLines } from '@/test/import-files';
import { importRun } from '@/test/span-story';
import { FILE_IMPORTERS } from '../formats';
import { CachedFile } from '../source/file';

const AGENTS = [
  'claude-code',
  'codex',
  'codex-exec',
  'gemini-cli',
  'pi',
  'opencode',
  'qwen-code',
  'cursor',
  'cline',
  'agent-session',
];

/** The readers of coding agents that would take the file, whatever their order. */
function claimants(content: string | object | Uint8Array, formats = AGENTS) {
  const [entry] = bundleFiles({ file: content });
  const file = new CachedFile(entry.path, entry, new Set());
  return FILE_IMPORTERS.filter((each) => formats.includes(each.format) && each.detect(file)).map(
    ({ format }) => format,
  );
}

describe.skipIf(withoutCorpus).each(['formats', 'more-formats'])('in %s', (corpus) => {
  test('a sample is taken by its own agent’s reader, and by no other', async () => {
    const samples = Object.entries(await corpusFiles(corpus)).filter(([path]) =>
      /(?<!\.meta)\.(?:jsonl?|traj)$/.test(path),
    );
    expect(samples.length).toBeGreaterThan(5);
    for (const [path, bytes] of samples)
      expect(claimants(bytes), path).toEqual(AGENTS.filter((agent) => path.split('/').includes(agent)));
  });

  test('no sample is read as a plain list of messages', async () => {
    const { runs } = importTexts(await corpusFiles(corpus));
    expect(
      runs.filter(({ source }) => source.format === 'messages').map(({ source }) => source.path),
    ).toEqual([]);
  });
});

const reply = { type: 'assistant', session_id: 's', message: { role: 'assistant', content: 'Hello' } };
const init = (fields: object) => ({ type: 'system', subtype: 'init', session_id: 's', ...fields });

test.each([
  ['a stream with another version', jsonLines([init({ tools: ['Bash'], other_cli_version: '1' }), reply])],
  ['a stream with other tools', jsonLines([init({ tools: ['run_terminal'] }), reply])],
  ['a thread of Amp’s', jsonLines([{ ...reply, session_id: 'T-1' }])],
  [
    'a fork of Gemini CLI',
    { sessionId: 's', projectHash: 'p', messages: [{ type: 'other', model: 'm', content: 'Hello' }] },
  ],
  [
    'a fork of Cline',
    [
      { role: 'user', content: '<task>Hi</task><environment_details># Current Mode\n<slug>code</slug>' },
      { role: 'assistant', content: 'Hello' },
    ],
  ],
])('%s is read, and given no agent’s name', (_, content) => {
  const run = importRun({ 'run.json': content });
  expect(run).toMatchObject({
    harness: null,
    source: { format: 'agent-session' },
    warnings: [expect.stringContaining('Another agent')],
  });
  expect(run.spans.at(-1)?.output).toBe('Hello');
});

test('an early stream of Claude Code’s, which states no version, is its own', () => {
  expect(claimants(jsonLines([init({ tools: ['Bash'], apiKeySource: 'none' }), reply]))).toEqual([
    'claude-code',
  ]);
});

test.each([
  [
    'steps of another shape after an init',
    [init({ tools: [] }), { type: 'message', role: 'user', text: 'Hi', session_id: 's' }],
  ],
  ['events with a session and a uuid', [{ type: 'click', sessionId: 's', uuid: 'u', parentUuid: null }]],
  ['rows with instructions', ['a', 'b'].map((id) => ({ id, timestamp: 1, instructions: 'Sort it' }))],
  ['a payload that is not Codex’s', [{ type: 'event_msg', payload: { text: 'Hi' } }]],
  [
    'other events after an init',
    [
      { type: 'init', session_id: 's', model: 'm' },
      { type: 'delta', text: 'Hi' },
    ],
  ],
  ['another API’s error', [{ error: { type: 'invalid_request_error', message: 'No' } }]],
  [
    'other entries after a session’s header',
    [
      { type: 'session', id: 's', cwd: '/' },
      { type: 'turn', text: 'Hi' },
    ],
  ],
  ['a part of another’s session', [{ type: 'text', sessionID: '7', part: {} }]],
])('no agent’s reader takes %s', (_, lines) => {
  expect(claimants(jsonLines(lines))).toEqual([]);
});
