import { describe, expect, it } from 'vitest';
import {
  agent,
  asks,
  chat,
  envelope,
  otlpSpan,
  returns,
  runOfFile,
  runOfSpans,
  tool,
} from '@/test/otlp-requests';

describe('a tool call whose status is unset', () => {
  it.each([
    [{}, 'unknown', null],
    [{ result: 'Done' }, 'ok', null],
    [{ result: 'No such file', attributes: { 'process.exit.code': 2 } }, 'error', 2],
  ])('and that records %j is %s', (recorded, status, exitCode) => {
    expect(runOfSpans([tool('a', null, 'bash', recorded)]).spans).toMatchObject([{ status, exitCode }]);
  });

  it('is ok once the model is sent its result', () => {
    const request = asks('c1', 'bash', {});
    const run = runOfSpans([
      chat('a', null, { reply: request }),
      tool('b', null, 'bash'),
      chat('c', null, { sent: [request, returns('c1', 'Done')] }),
    ]);
    expect(run.spans.find(({ kind }) => kind === 'tool')?.status).toBe('ok');
  });
});

it('takes a status of OK at its word', () => {
  const span = { ...otlpSpan(tool('a', null, 'bash')), status: { code: 'STATUS_CODE_OK' } };
  expect(runOfFile(envelope([span])).spans).toMatchObject([{ status: 'ok', exitCode: null }]);
});

it.each([
  [9.9, 'delegation'],
  [3, null],
])('gives a call of 10 seconds, beside an agent that ends after %d, the role %s', (to, role) => {
  const run = runOfSpans([tool('a', null, 'ask', { from: 0, to: 10 }), agent('b', { from: 0.1, to })]);
  expect(run.spans[0].role).toBe(role);
});
