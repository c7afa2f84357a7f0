// Made-up rows of verifiers, NeMo Gym, promptfoo and lm-eval.
type Row = Record<string, unknown>;

const QUESTION = 'High tide at Dover?';
const CALL = { id: 'c1', name: 'tide', arguments: '{"port":"Dover"}' };

export const aRollout = (fields: Row = {}): Row => ({
  example_id: 0,
  prompt: [
    { role: 'system', content: 'Use the tables.' },
    { role: 'user', content: QUESTION },
  ],
  completion: [
    { role: 'assistant', content: '', tool_calls: [JSON.stringify(CALL)] },
    { role: 'tool', content: '06:10' },
    { role: 'assistant', content: 'At 06:10.' },
  ],
  task: 'default',
  answer: '06:10',
  reward: 1,
  ...fields,
});

export const aVerifiersTrace = (fields: Row = {}): Row => ({
  id: 'trace-1',
  task: { type: 'TideTask', data: { idx: 3, prompt: QUESTION } },
  agent: { name: 'solver', config: { model: 'owl-2', harness: { id: 'bash' } } },
  nodes: [
    { message: { role: 'user', content: QUESTION } },
    { parent: 0, sampled: true, message: { role: 'assistant', tool_calls: [CALL] } },
    { parent: 1, message: { role: 'tool', tool_call_id: 'c1', content: '06:10' } },
    { parent: 2, sampled: true, message: { role: 'assistant', content: 'At 06:10.' } },
  ],
  calls: [
    {
      node: 1,
      usage: { prompt_tokens: 20, completion_tokens: 4 },
      time: { start: 1772359201, end: 1772359202 },
    },
    { error: { type: 'ProviderError', message: 'Overloaded' }, time: { start: 1772359203, end: 1772359204 } },
    {
      node: 3,
      usage: { prompt_tokens: 10, cached_input_tokens: 20, completion_tokens: 5 },
      time: { start: 1772359205, end: 1772359206 },
    },
  ],
  rewards: { correct: { score: 1, weight: 0.8 }, format: { score: 1, weight: 0.2 } },
  ok: true,
  errors: [],
  stop_condition: 'agent_completed',
  ...fields,
});

export const aGymRow = (fields: Row = {}, response: Row = {}): Row => ({
  responses_create_params: {
    input: [{ role: 'user', content: QUESTION }],
    tools: [{ type: 'function', name: 'tide' }],
  },
  response: {
    id: 'resp_1',
    object: 'response',
    model: 'owl-2',
    output: [
      { type: 'reasoning', summary: [{ type: 'summary_text', text: 'Look it up.' }] },
      { ...CALL, type: 'function_call', call_id: 'c1' },
      {
        type: 'function_call_output',
        call_id: 'c1',
        output: '<returncode>2</returncode>\n<output>\nNo table</output>',
      },
      { type: 'message', role: 'assistant', content: [{ type: 'output_text', text: 'At 06:10.' }] },
    ],
    usage: { input_tokens: 40, output_tokens: 9 },
    ...response,
  },
  reward: 1,
  _ng_task_index: 0,
  _ng_rollout_index: 0,
  agent_ref: { name: 'tide_agent' },
  ...fields,
});

export const aPromptfooResult = (fields: Row = {}): Row => ({
  prompt: { raw: QUESTION, label: 'High tide at {{port}}?' },
  provider: { id: 'lab:owl-2', label: '' },
  testCase: { vars: { port: 'Dover' }, assert: [{ type: 'contains', value: '06:10' }] },
  response: { output: 'At 06:10.', tokenUsage: { prompt: 12, completion: 4, total: 16 } },
  gradingResult: {
    pass: true,
    tokensUsed: { prompt: 500 },
    componentResults: [{ pass: true, reason: 'Found', assertion: { type: 'contains', value: '06:10' } }],
  },
  success: true,
  score: 1,
  failureReason: 0,
  ...fields,
});

export const anLmEvalSample = (fields: Row = {}): Row => ({
  doc_id: 0,
  doc: { port: 'Dover' },
  target: '06:10',
  arguments: { gen_args_0: { arg_0: QUESTION, arg_1: { until: ['\n'] } } },
  resps: [['At 06:10.']],
  filtered_resps: ['06:10'],
  filter: 'none',
  metrics: ['exact_match'],
  exact_match: 1,
  ...fields,
});
