import { describe, expect, it } from 'vitest';
import type { Environment } from './address';
import { judgeConfigOf, judgeFileSchema, keyOf } from './config';
import { readJudgeConfig } from './config-source';

const LOCAL = 'http://127.0.0.1:8080/v1';
const KEYS = { OPENAI_API_KEY: 'first', ANTHROPIC_API_KEY: 'second' };

const judgeOf = (fields: object, env: Environment = KEYS) =>
  judgeConfigOf(judgeFileSchema.parse({ judges: [fields] }), env).judges[0]!;

describe('a model’s name alone', () => {
  it.each([
    ['gpt-5.4', KEYS, 'openai', 'https://api.openai.com/v1', 'first'],
    ['claude-haiku-4-5', KEYS, 'anthropic', 'https://api.anthropic.com', 'second'],
    ['org/Model-3.1-8B', { ...KEYS, OPENAI_BASE_URL: LOCAL }, 'openai', LOCAL, 'first'],
    ['small:7b', { OPENAI_BASE_URL: LOCAL }, 'openai', LOCAL, null],
    ['claude-haiku-4-5', { OPENAI_API_KEY: 'first', OPENAI_BASE_URL: LOCAL }, 'openai', LOCAL, 'first'],
    ['small.gguf', { ANTHROPIC_API_KEY: 'second', ANTHROPIC_BASE_URL: LOCAL }, 'anthropic', LOCAL, 'second'],
  ])('such as %s, with %j, is enough', (model, env, protocol, baseUrl, key) => {
    const { judges, budget } = readJudgeConfig(model, env);
    expect(judges).toMatchObject([{ model, protocol, baseUrl, replyTokens: 8000 }]);
    expect([keyOf(judges[0]!, env), budget]).toEqual([key, { tokens: 2_000_000 }]);
  });

  it('names the key that is missing, and takes no other maker’s', () => {
    const env = { ANTHROPIC_API_KEY: 'second' };
    expect(() => keyOf(judgeOf({ model: 'gpt-5.4' }, env), env)).toThrow('OPENAI_API_KEY, which is not set');
  });

  it.each([
    'judge.json',
    'judge.jsno',
    'judge,json',
    'judgejson',
    './judge',
    '~/judge',
    'docs/judge',
    'package',
    '',
  ])('is not what %j is taken for', (name) =>
    expect(() => readJudgeConfig(name, KEYS)).toThrow('no such file'),
  );
});

describe('a file', () => {
  it('gets no usual key for an address of its own', () => {
    for (const baseUrl of [LOCAL, 'https://api.openai.com/v1'])
      expect(keyOf(judgeOf({ model: 'gpt-5.4', baseUrl }), KEYS)).toBeNull();
  });

  it.each([
    [{ model: 'any' }, { replyLimitField: 'max_completion_tokens' }],
    [{ model: 'o3', baseUrl: LOCAL }, { replyLimitField: 'max_completion_tokens' }],
    [
      { model: 'any', baseUrl: LOCAL, contextTokens: 8000 },
      { replyLimitField: 'max_tokens', replyTokens: 1000 },
    ],
    [{ model: 'claude-x' }, { extraBody: { cache_control: { type: 'ephemeral' } } }],
    [{ model: 'claude-x', baseUrl: LOCAL }, { protocol: 'openai' }],
  ])('that says %j means %j', (fields, meant) => expect(judgeOf(fields)).toMatchObject(meant));

  it.each([
    [{ model: undefined }, {}, 'model'],
    [{ baseUrl: 'http://me:secret@127.0.0.1/' }, {}, 'no user name'],
    [{ keyVariable: 'sk-secret' }, {}, 'not a key'],
    [{ apiKey: 'secret' }, {}, 'apiKey'],
    [{ extraBody: { max_tokens: 1e6 } }, {}, 'may not set'],
    [{ contextTokens: 8000, replyTokens: 4000 }, {}, 'more than replyTokens'],
    [{}, { budget: {} }, 'usd, tokens or both'],
    [{}, { budget: { usd: 1 } }, 'needs usdPerMillionTokens'],
  ])('is refused with %j %j', (fields, settings, words) => {
    const { error } = judgeFileSchema.safeParse({ judges: [{ model: 'any', ...fields }], ...settings });
    expect(error?.message).toContain(words);
    expect(error?.message).not.toContain('secret');
  });
});
