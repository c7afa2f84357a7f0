import type { ServerResponse } from 'node:http';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { withJudge } from '@/test/judge-panel';
import { ledgerRun, ODD_LINE } from '@/test/odd-runs';
import { calls, diagnosis, JUDGE_ENV, OUTPUT_TOKENS, refusal } from '@/test/scripted-judge';
import { BudgetReached } from './budget';

const context = withJudge();
const run = ledgerRun('north').failed();
const KEY = JUDGE_ENV.SCRIPTED_JUDGE_KEY;

afterEach(() => vi.unstubAllEnvs());

const submits = calls('submit_diagnosis', diagnosis(ODD_LINE));

describe.each([
  ['openai', '/v1/chat/completions', { authorization: `Bearer ${KEY}` }],
  ['anthropic', '/v1/messages', { 'x-api-key': KEY }],
])('over the %s protocol', (protocol, path, keyHeader) => {
  const panel = (settings = {}, fields = {}) =>
    context.panel({ ...settings, judges: [{ protocol, ...fields }] });

  it('sends the named key, and nothing from the SDK’s own variables', async () => {
    for (const maker of ['OPENAI', 'ANTHROPIC']) {
      for (const name of ['API_KEY', 'AUTH_TOKEN', 'ORG_ID']) vi.stubEnv(`${maker}_${name}`, 'stray');
      vi.stubEnv(`${maker}_BASE_URL`, `${context.judge.origin}/stray`);
      vi.stubEnv(`${maker}_CUSTOM_HEADERS`, 'x-other: stray\nauthorization: stray');
    }
    const { ask, spent } = panel(
      {},
      { usdPerMillionTokens: { input: 2, output: 10 }, extraBody: { top_p: 0.5 } },
    );
    expect((await ask(run)).side).toBe('environment');
    expect(context.judge.asked[0]).toMatchObject({
      path,
      headers: keyHeader,
      body: { max_tokens: 1000, top_p: 0.5 },
    });
    expect(JSON.stringify(context.judge.asked)).not.toContain('stray');
    expect(spent.tokens).toBe(context.judge.billed);
    const output = 2 * OUTPUT_TOKENS;
    expect(spent.usd).toBeCloseTo(((context.judge.billed - output) * 2 + output * 10) / 1e6, 9);
  });

  it('tries again after a rate limit or a server error, as often as it is allowed', async () => {
    const [busy, down] = [429, 503].map((status) => refusal(status, 'Later.', { 'retry-after': '0' }));
    context.judge.first(busy!, down!, busy!, down!);
    await expect(panel({ retries: 1 }).ask(run)).rejects.toThrow(/scripted failed: 503.*Later/);
    expect((await panel({ retries: 2 }).ask(run)).side).toBe('environment');
    expect(context.judge.asked).toHaveLength(4 + 2);
  });

  it('gives up on a reply that stalls, and keeps its worst case booked', async () => {
    context.judge.first(
      (response: ServerResponse) => void response.setHeader('content-type', 'application/json').write('{'),
    );
    const { ask, spent } = panel({ retries: 0, timeoutSeconds: 0.2 });
    await expect(ask(run)).rejects.toThrow('scripted failed');
    expect(spent.tokens).toBeGreaterThan(1000);
  });

  it.each([
    [401, `Not with ${KEY}`, 'refused the key', 1],
    [307, 'Moved.', '307', 1],
    [404, 'No such model.', 'No such model.', 1],
    [400, `API key not valid: ${KEY}`, 'not valid: [key]', 1],
    [400, 'Your credit balance is too low.', 'credit balance', 1],
    [400, 'Model Not Exist', 'Model Not Exist', 2],
  ])(
    'stops where every request gets %i %s, without showing the key',
    async (status, said, words, requests) => {
      context.judge.script = () => refusal(status, said, { location: `${context.judge.origin}/elsewhere` });
      const failure = await panel().ask(run).catch(String);
      expect(failure).toContain(words);
      expect(failure).not.toContain(KEY);
      expect(context.judge.asked).toHaveLength(requests);
    },
  );

  it.each([
    [413, 'Too large.'],
    [400, 'It triggered the content management policy.'],
    [403, 'Blocked by our content filter.'],
    [400, 'Invalid character in message 1.'],
  ])('gives up one run alone where it gets %i %s', async (status, said) => {
    const { script } = context.judge;
    context.judge.script = (asked) => (asked.last.includes('north') ? refusal(status, said) : script(asked));
    const { ask, spent } = panel();
    expect((await ask(run)).rejection).toContain(said);
    expect((await ask(ledgerRun('south').failed())).side).toBe('environment');
    expect(spent.tokens).toBe(context.judge.billed);
  });

  it.each([500, 403])('takes a %i for the run’s only where other requests get through', async (status) => {
    const { script } = context.judge;
    const refuse = refusal(status, 'No.', { 'retry-after': '0' });
    const { ask } = panel({ retries: 1 });
    context.judge.script = (asked) => (asked.last.includes('north') ? refuse : script(asked));
    expect((await ask(run)).rejection).toContain(`status ${status}`);
    context.judge.script = () => refuse;
    await expect(ask(run)).rejects.toThrow('scripted failed');
  });

  it('keeps a key that a reply repeats out of the cache', async () => {
    context.judge.first({ ...submits, text: `My key is ${KEY}.` });
    await panel().ask(run);
    expect([...context.replies.values()].join()).toContain('My key is [key].');
  });
});

const reasoned = { prompt_tokens: 100, completion_tokens_details: { reasoning_tokens: 30 } };
const cached = { cache_read_input_tokens: 50, cache_creation_input_tokens: 40 };

it.each([
  ['openai', { ...reasoned, completion_tokens: 50, total_tokens: 150 }, 150, 150],
  ['openai', { ...reasoned, completion_tokens: 50, total_tokens: 180 }, 180, 180],
  ['openai', { ...reasoned, completion_tokens: 20 }, 150, 150],
  ['openai', { prompt_tokens: 100, completion_tokens: 20, total_tokens: 900 }, 900, 900],
  ['anthropic', { ...cached, input_tokens: 10, output_tokens: 50 }, 150, 160],
])('books all of the usage that %s states as %j', async (protocol, usage, tokens, usd) => {
  context.judge.first({ ...submits, usage });
  const { ask, spent } = context.panel({
    judges: [{ protocol, usdPerMillionTokens: { input: 1e6, output: 1e6 } }],
  });
  await ask(run);
  expect(spent).toEqual({ tokens, usd });
});

it('names the reply limit as a reasoning model asks', async () => {
  context.judge.first(refusal(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead."));
  await context.panel().ask(run);
  expect(context.judge.asked.map(({ body }) => body.max_completion_tokens)).toEqual([undefined, 1000, 1000]);
});

describe('the budget', () => {
  const runs = ['a', 'b', 'c', 'd', 'e', 'f'].map((id) => ledgerRun(id).failed());

  it.each([
    [{ tokens: 100 }, 100],
    [{ tokens: 30_000 }, 30_000],
    [{ usd: 0.03 }, 30_000],
  ])('of %j is never passed, with runs judged at once', async (budget, tokens) => {
    const { ask } = context.panel({ budget, judges: [{ usdPerMillionTokens: { input: 1, output: 1 } }] });
    const results = await Promise.allSettled(runs.map(ask));
    expect(results).toContainEqual({ status: 'rejected', reason: expect.any(BudgetReached) });
    expect(context.judge.billed).toBeLessThanOrEqual(tokens);
  });

  it('is not taken as reached for what requests in flight might cost', async () => {
    const opinions = await Promise.all(runs.map(context.panel({ budget: { tokens: 70_000 } }).ask));
    expect(opinions.map(({ side }) => side)).toEqual(runs.map(() => 'environment'));
  });

  it('leaves a run to be resumed from the cache, with no request made twice', async () => {
    context.judge.first({ ...calls('read_steps'), usage: { prompt_tokens: 15_000, completion_tokens: 1 } });
    await expect(context.panel({ budget: { tokens: 20_000 } }).ask(run)).rejects.toThrow(BudgetReached);
    expect(context.judge.asked).toHaveLength(1);
    const opinion = await context.panel().ask(run);
    expect(await context.panel({ budget: { tokens: 1 } }).ask(run)).toEqual(opinion);
    expect(context.judge.asked).toHaveLength(2);
  });
});
