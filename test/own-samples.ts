// Made-up files in the formats and layouts that the corpus has no sample of.
import { encodeOtlp } from '@/lib/import/otlp/protobuf';
import { bundleLine } from '@/lib/export/bundle';
import { atifCall, atifTrajectory, trialFiles, trialResult } from './harbor-trial';
import { jsonLines } from './import-files';
import { agent, asks, chat, otlpRequest, says, tool, withBase64Ids } from './otlp-requests';
import { aWire } from './wire-story';
import { aGymRow, anLmEvalSample, aPromptfooResult, aRollout, aVerifiersTrace } from './rollout-rows';
import { aRun } from './run-builder';

/** Every cell quoted. An object is written as JSON, and `spell` then has the cell's text. */
export function csvOf(rows: Record<string, unknown>[], spell = (cell: string) => cell) {
  const names = [...new Set(rows.flatMap(Object.keys))];
  const cell = (value: unknown) => {
    const text = typeof value === 'string' ? value : value ? JSON.stringify(value) : '';
    return `"${spell(text).replaceAll('"', '""')}"`;
  };
  return [names, ...rows.map((row) => names.map((name) => cell(row[name])))].join('\r\n');
}

const observation = (id: string, type: string, second: number, fields: object) => ({
  id,
  traceId: 'trace-1',
  parentObservationId: id === 'root' ? null : 'root',
  type,
  name: id,
  startTime: `2026-03-01T08:00:0${second}.000Z`,
  endTime: `2026-03-01T08:00:0${second || 9}.500Z`,
  ...fields,
});

export const LANGFUSE_ROWS = [
  observation('root', 'AGENT', 0, { input: 'Any rain?' }),
  observation('ask', 'GENERATION', 1, {
    model: 'owl-2',
    input: [{ role: 'user', content: 'Any rain?' }],
    output: { role: 'assistant', content: 'I will look.' },
    usageDetails: { input: 31, output: 6, total: 37 },
  }),
  observation('forecast', 'TOOL', 2, { input: { town: 'Ayr' }, output: 'Rain, then sun.' }),
];

export const JUNIT = `<?xml version="1.0"?>
<testsuites><testsuite name="rows" failures="1" errors="1">
  <!-- <testcase name="retired"/> -->
  <testcase classname="rows.Order" name="keeps a > b &amp; c"/>
  <testcase classname="rows.Order" name='sorts'>
    <failure message="too low">expected 9 &lt; 2&#10;at sorts</failure>
    <system-out><![CDATA[<testcase name="printed"/>]]></system-out>
  </testcase>
  <testcase name="loads"><error message="no file" /></testcase>
  <testcase name="quotes"><failure><![CDATA[a &lt; <b>]]></failure></testcase>
  <testcase name="later"><skipped/></testcase>
</testsuite></testsuites>`;

export const GEMINI_CONTENTS = [
  { role: 'user', parts: [{ text: 'Count the rows.' }] },
  {
    role: 'model',
    parts: [
      { text: 'Two files.', thought: true },
      { functionCall: { name: 'count', args: { file: 'a' } } },
      { functionCall: { name: 'count', args: { file: 'b' } } },
    ],
  },
  {
    role: 'user',
    parts: [
      { functionResponse: { name: 'count', response: { output: '4' } } },
      { functionResponse: { name: 'count', response: { error: 'No such file' } } },
    ],
  },
  { role: 'model', parts: [{ text: 'Four rows.' }] },
];

const request = otlpRequest([
  agent('a'),
  chat('b', 'a', {
    sent: [says('user', 'Count')],
    reply: asks('c1', 'count', { file: 'a' }),
    tokens: [9, 2],
  }),
  tool('c', 'a', 'count', { callId: 'c1', result: '4', error: 'slow', events: [['exception', { a: 1 }]] }),
]);

const savedSpan = (id: string, attributes: object, children: object[] = []) => ({
  span_id: id,
  span_name: id,
  timestamp: '2026-03-01T08:00:00Z',
  duration: 'PT1.5S',
  status_code: 'Ok',
  span_attributes: attributes,
  logs: [{ body: { note: 'n' } }],
  child_spans: children,
});

const item = (type: string, fields: object) => ({
  type: 'item.completed',
  item: { id: type, type, ...fields },
});
const usage = { input_tokens: 20, cached_input_tokens: 5, output_tokens: 3 };
const toolPart = {
  type: 'tool-executeCommand',
  toolCallId: 'c1',
  state: 'output-available',
  input: { command: 'ls' },
};

/** By the format that each must be read as. */
export const OWN_SAMPLES: Record<string, Record<string, string | Uint8Array | object>[]> = {
  capture: [
    aWire()
      .file('a.txt', 'x\n')
      .refused('HTTP 500')
      .asks({ a: 'cat a.txt' })
      .logs('a', { output: 'x y' })
      .sends({ a: 'x' })
      .says('Done.')
      .files(),
  ],
  faultline: [
    {
      'runs.jsonl': bundleLine(
        aRun().user('Go').says('On it').shell('ls', 'a').artifact('diff', '+a').failed(),
      ),
    },
  ],
  outcomes: [
    { 'grid.csv': 'task,model,score,input_tokens\n"a, b",m,0.5,"1,200"\nc,m,TRUE,7\n' },
    { 'grid.jsonl': '{"task":"a","score":1,"started_at":"2025-01-02"}\n{"task":"b","passed":false}\n' },
  ],
  harbor: [
    trialFiles({
      'verifier/junit.xml': JUNIT,
      'agent/trajectory.json': atifTrajectory([atifCall('c', 'ls', 'a')]),
    }),
    { 'job.json': { trial_results: [trialResult({ reward_valid: false })] } },
  ],
  rollouts: [{ 'results.jsonl': jsonLines([aRollout({ metrics: { format: 1 } })]) }],
  verifiers: [{ 'traces.jsonl': jsonLines([aVerifiersTrace()]) }],
  'nemo-gym': [{ 'rollouts.jsonl': jsonLines([aGymRow()]) }],
  promptfoo: [{ 'results.json': { results: { results: [aPromptfooResult()], stats: { successes: 1 } } } }],
  'lm-eval': [{ 'samples.jsonl': jsonLines([anLmEvalSample()]) }],
  otlp: [{ 'trace.pb': encodeOtlp('Request', withBase64Ids(request)) }],
  langfuse: [{ 'export.csv': csvOf(LANGFUSE_ROWS) }],
  'span-tree': [
    {
      'tree.json': {
        trace_id: 'ab'.repeat(16),
        spans: [
          savedSpan('a1', { 'openinference.span.kind': 'AGENT', 'input.value': 'Count' }, [
            savedSpan('a2', {
              'openinference.span.kind': 'LLM',
              'llm.input_messages.0.message.role': 'user',
              'llm.input_messages.0.message.content': 'Count',
              'llm.token_count.prompt': '9',
            }),
            savedSpan('a3', { 'openinference.span.kind': 'TOOL', 'tool.name': 'count', 'output.value': '4' }),
          ]),
        ],
      },
    },
  ],
  messages: [
    { 'gemini.json': GEMINI_CONTENTS },
    {
      'chat.json': {
        tools: [{ type: 'function', function: { name: 'count', parameters: { type: 'object' } } }],
        messages: [
          {
            role: 'user',
            content: [{ type: 'image_url', image_url: { url: 'data:image/png;base64,AAAA' } }],
          },
          { role: 'assistant', tool_calls: [{ id: 'c1', function: { name: 'count', arguments: '{}' } }] },
          { role: 'tool', tool_call_id: 'c1', content: '4' },
          { role: 'assistant', content: [{ type: 'tool_use', id: 'c2', name: 'count', input: {} }], usage },
          {
            role: 'user',
            content: [{ type: 'tool_result', tool_use_id: 'c2', content: 'x', is_error: true }],
          },
          { type: 'reasoning', summary: [{ type: 'summary_text', text: 'Again.' }] },
          { type: 'function_call', call_id: 'c3', name: 'count', arguments: '{}' },
          { type: 'function_call_output', call_id: 'c3', output: '4' },
        ],
        reward: 0,
      },
    },
  ],
  speakers: [
    {
      'classic.txt': [
        'proxy (to pilot):\n\nTide?',
        `pilot (to proxy):\n\n***** Suggested tool call (c1): tide *****\nArguments: \n{"port": "Dover"}\n${'*'.repeat(50)}`,
        `proxy (to pilot):\n\n***** Response from calling tool (c1) *****\nSix\n${'*'.repeat(50)}`,
        'pilot (to proxy):\n\nAt six.',
      ].join(`\n\n${'-'.repeat(80)}\n`),
    },
    {
      'agent-chat.txt': [
        '---------- TextMessage (user) ----------\nTide?',
        `---------- ToolCallRequestEvent (pilot) ----------\n[FunctionCall(id='c1', arguments='{}', name='tide')]`,
        '[Prompt tokens: 9, Completion tokens: 2]',
        '---------- ToolCallExecutionEvent (pilot) ----------',
        `[FunctionExecutionResult(content='Six', name='tide', call_id='c1', is_error=False)]`,
      ].join('\n'),
    },
  ],
  'swe-bench': [
    { 'owl.night.json': { resolved_ids: ['a__b-1'], unresolved_ids: ['a__b-2'], error_ids: ['a__b-3'] } },
    {
      'a__b-2/report.json': {
        'a__b-2': {
          resolved: false,
          patch_successfully_applied: true,
          tests_status: { FAIL_TO_PASS: { success: [], failure: ['t.py::test_a'] } },
        },
      },
      'a__b-2/test_output.txt': 'FAILED t.py::test_a - assert 1 == 2\n',
    },
  ],
  opencode: [
    {
      'second-version.json': {
        info: { id: 'ses_1' },
        messages: [
          { id: 'msg_1', type: 'user', time: { created: 1 }, text: 'List it' },
          {
            ...{ id: 'msg_2', type: 'assistant', time: { created: 2 }, tokens: { input: 9, output: 2 } },
            content: [
              {
                type: 'tool',
                id: 'c1',
                name: 'shell',
                state: { status: 'completed', input: {}, content: [{ type: 'text', text: 'a' }] },
              },
            ],
          },
        ],
      },
    },
  ],
  'agent-session': [
    { 'thread.jsonl': jsonLines([{ type: 'assistant', session_id: 'T-1', message: { content: 'Hello' } }]) },
  ],
  cline: [
    {
      'api_conversation_history.json': [
        { role: 'user', content: '<task>List it</task><environment_details></environment_details>' },
        { role: 'assistant', content: '<thinking>Look.</thinking><list_files><path>.</path></list_files>' },
        { role: 'user', content: [{ type: 'text', text: "[list_files for '.'] Result:\na" }] },
      ],
      'ui_messages.json': [
        {
          ts: 1.8e12,
          type: 'say',
          say: 'api_req_started',
          conversationHistoryIndex: -1,
          text: '{"tokensIn":9}',
        },
        { ts: 1.8e12, type: 'ask', ask: 'api_req_failed', text: 'Overloaded' },
      ],
    },
  ],
  cursor: [
    {
      'chat.jsonl': jsonLines([
        { role: 'assistant', message: { content: [{ type: 'tool_use', name: 'Read' }] } },
      ]),
    },
    {
      'stream.jsonl': jsonLines(
        [
          { type: 'assistant', message: { content: 'Listing.' }, model_call_id: 'm1' },
          {
            ...{ type: 'tool_call', subtype: 'completed', call_id: 'c1' },
            tool_call: { shellToolCall: { args: { command: 'ls' }, result: { failure: { exitCode: 2 } } } },
          },
          { type: 'result', subtype: 'success', usage: { inputTokens: 9 } },
        ].map((event) => ({ ...event, session_id: 's1' })),
      ),
    },
  ],
  'qwen-code': [
    {
      'session.jsonl': jsonLines(
        [
          { type: 'assistant', message: { parts: [{ functionCall: { id: 'c1', name: 'agent' } }] } },
          {
            type: 'system',
            systemPayload: { uiEvent: { 'event.name': 'api_response', prompt_id: 's1#a#0' } },
          },
          {
            type: 'tool_result',
            message: { parts: [{ functionResponse: { id: 'c1', response: { output: 'a' } } }] },
          },
        ].map((record, at) => ({ ...record, sessionId: 's1', uuid: `u${at}`, parentUuid: null })),
      ),
    },
  ],
  pochi: [
    {
      'pochi.jsonl': jsonLines([
        { id: 'm1', role: 'user', parts: [{ type: 'text', text: 'List it' }] },
        { id: 'm2', role: 'assistant', parts: [{ type: 'step-start' }], metadata: { totalTokens: 9 } },
        { type: 'message-part', messageId: 'm2', index: 1, part: { ...toolPart, output: { output: 'a' } } },
      ]),
    },
  ],
  'codex-exec': [
    {
      'older.jsonl': jsonLines([
        { prompt: 'List it' },
        ...[
          { type: 'task_started' },
          { type: 'exec_command_begin', call_id: 'c1', command: ['ls'] },
          { type: 'exec_command_end', call_id: 'c1', stdout: 'a', exit_code: 0 },
          { type: 'agent_message', message: 'One file.' },
          { type: 'token_count', info: { total_token_usage: usage } },
        ].map((msg) => ({ id: '0', msg })),
      ]),
    },
    {
      'codex.jsonl': jsonLines([
        { type: 'thread.started', thread_id: 't1' },
        { type: 'turn.started' },
        item('reasoning', { text: 'Look first.' }),
        item('command_execution', { command: 'ls', aggregated_output: 'a', exit_code: 0 }),
        item('todo_list', { items: [{ text: 'look' }] }),
        { type: 'turn.completed', usage },
        { type: 'turn.failed', error: { message: 'Overloaded' } },
      ]),
    },
  ],
};
