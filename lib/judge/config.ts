// The judge's settings file; docs/judge.md describes each field.
import { z } from 'zod';
import { addressOf, baseUrlSchema, isMakers, PROTOCOLS, type Address, type Environment } from './address';

/** Fields of a request that the budget and the loop depend on. */
const OWN_FIELDS = [
  'model',
  'messages',
  'system',
  'stream',
  'n',
  'tools',
  'max_tokens',
  'max_completion_tokens',
];

/** What the instructions, the tools, a brief and one more result need. */
const LEAST_PROMPT_TOKENS = 7000;

/** A model may reason for thousands of tokens before it calls a tool, and some take no higher limit than 8,192. */
const USUAL_REPLY_TOKENS = 8000;

const DEFAULT_BUDGET = { tokens: 2_000_000 };

const price = z.number().min(0);

const statedEndpoint = z.strictObject({
  name: z.string().min(1).max(100).optional(),
  protocol: z.enum(PROTOCOLS).optional(),
  baseUrl: baseUrlSchema.optional(),
  model: z.string().min(1).max(200),
  keyVariable: z
    .string()
    .regex(/^[A-Z_][A-Z0-9_]*$/, 'expected the name of an environment variable, not a key')
    .optional(),
  contextTokens: z.int().min(8000).default(100_000),
  replyTokens: z.int().min(200).max(32_000).optional(),
  replyLimitField: z.enum(['max_tokens', 'max_completion_tokens']).optional(),
  usdPerMillionTokens: z.strictObject({ input: price, output: price }).optional(),
  extraBody: z
    .record(z.string(), z.json())
    .refine((body) => !OWN_FIELDS.some((field) => field in body), `may not set ${OWN_FIELDS.join(', ')}`)
    .default({}),
});

type StatedEndpoint = z.output<typeof statedEndpoint>;

const nameOf = ({ name, model }: StatedEndpoint): string => name ?? model;

export const judgeFileSchema = z
  .strictObject({
    judges: z
      .array(
        statedEndpoint.refine(
          ({ contextTokens, replyTokens = 0 }) => contextTokens - replyTokens >= LEAST_PROMPT_TOKENS,
          {
            path: ['contextTokens'],
            message: `must be at least ${LEAST_PROMPT_TOKENS} more than replyTokens`,
          },
        ),
      )
      .min(1)
      .max(9)
      .refine((judges) => new Set(judges.map(nameOf)).size === judges.length, 'give each its own name'),
    budget: z
      .strictObject({ usd: z.number().positive().optional(), tokens: z.int().positive().optional() })
      .refine(({ usd, tokens }) => (usd ?? tokens) !== undefined, 'give usd, tokens or both')
      .default(DEFAULT_BUDGET),
    retries: z.int().min(0).max(10).default(3),
    /** Node's `fetch` waits five minutes at most for a reply to begin. */
    timeoutSeconds: z.number().positive().max(300).default(300),
    concurrency: z.int().min(1).max(16).default(2),
  })
  .refine(
    ({ judges, budget }) => budget.usd === undefined || judges.every((judge) => judge.usdPerMillionTokens),
    {
      path: ['budget', 'usd'],
      message: 'needs usdPerMillionTokens for every judge',
    },
  );

export type JudgeFile = z.output<typeof judgeFileSchema>;

/** One judge: a model at an address. */
export type Endpoint = StatedEndpoint &
  Address &
  Required<Pick<StatedEndpoint, 'name' | 'replyTokens' | 'replyLimitField'>>;

export interface JudgeConfig extends Omit<JudgeFile, 'judges'> {
  judges: Endpoint[];
}

/** Fills in what the file leaves to the model's name and the environment. */
export function judgeConfigOf(file: JudgeFile, env: Environment): JudgeConfig {
  return { ...file, judges: file.judges.map((stated) => endpointOf(stated, addressOf(stated, env))) };
}

function endpointOf(stated: StatedEndpoint, address: Address): Endpoint {
  const { model, contextTokens, extraBody } = stated;
  const roomForReply = Math.min(Math.floor(contextTokens / 4), contextTokens - LEAST_PROMPT_TOKENS);
  // OpenAI's reasoning models refuse the older field, and many compatible servers ignore the newer.
  const isOpenAis = isMakers(address, 'openai') || /^(?:o\d|gpt-(?:[5-9]|\d\d(?!-turbo)))/.test(model);
  return {
    ...stated,
    ...address,
    name: nameOf(stated),
    replyTokens: stated.replyTokens ?? Math.min(USUAL_REPLY_TOKENS, roomForReply),
    replyLimitField: stated.replyLimitField ?? (isOpenAis ? 'max_completion_tokens' : 'max_tokens'),
    // Each request repeats the last one, which Anthropic then bills at a fraction. Other servers may refuse the field.
    extraBody: isMakers(address, 'anthropic')
      ? { cache_control: { type: 'ephemeral' }, ...extraBody }
      : extraBody,
  };
}

/** Null where the judge has no variable for it, as for a local server. */
export function keyOf({ name, keyVariable }: Endpoint, env: Environment): string | null {
  if (keyVariable === undefined) return null;
  const key = env[keyVariable]?.trim();
  if (!key) throw new Error(`The judge ${name} takes its key from ${keyVariable}, which is not set.`);
  if (/[^\x21-\x7e]/.test(key)) throw new Error(`${keyVariable} holds a character that no key has.`);
  return key;
}
