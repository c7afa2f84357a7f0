// The files that `faultline capture` and `faultline trial` write for a run: see docs/capture.md.
import { z } from 'zod';

export const CAPTURE_VERSION = 1;

export const CAPTURE_FILES = {
  record: 'capture.json',
  wire: 'wire.jsonl',
  stdout: 'stdout.txt',
  stderr: 'stderr.txt',
  setup: 'setup.txt',
  verify: 'verify.txt',
  diff: 'workspace/changes.diff',
  listing: 'workspace/files.json',
  before: 'workspace/before/',
  after: 'workspace/after/',
  native: 'native/',
} as const;

export const PROBE_VERDICTS = ['pass', 'fail', 'not applicable'] as const;

export const executionSchema = z.object({
  command: z.string(),
  startedAt: z.number(),
  endedAt: z.number(),
  /** 128 + N after signal N. */
  exitCode: z.int(),
  stopped: z.enum(['timeout', 'interrupt']).nullable(),
  /** How it ended, in a sentence. */
  ending: z.string(),
});

export const probeResultSchema = z.object({
  id: z.string(),
  control: z.boolean(),
  verdict: z.enum(PROBE_VERDICTS),
  why: z.string(),
});

const name = z.string().nullish();

export const captureRecordSchema = z.object({
  faultlineCapture: z.literal(CAPTURE_VERSION),
  id: z.string(),
  ...{
    suite: name,
    job: name,
    task: name,
    taskText: name,
    harness: name,
    harnessVersion: name,
    model: name,
    trial: name,
  },
  startedAt: z.number(),
  /** Left out while it runs, and where the recorder itself was killed. */
  endedAt: z.number().optional(),
  /** The variables that were allowed by name. */
  environment: z.record(z.string(), z.string()).default({}),
  setup: executionSchema.optional(),
  /** More than one where the harness was started again to resume. */
  agent: z.array(executionSchema).default([]),
  verify: executionSchema.optional(),
  /** The command lines of processes that outlived the harness. */
  leftBehind: z.array(z.string()).default([]),
  probe: probeResultSchema.optional(),
  /** Of the settings that a trial ran it with. */
  fingerprint: z.string().optional(),
  /** Of what its task's folders held. */
  digests: z.object({ files: z.string().optional(), tests: z.string().optional() }).optional(),
});

export type Execution = z.output<typeof executionSchema>;
export type ProbeResult = z.output<typeof probeResultSchema>;
export type CaptureRecord = z.output<typeof captureRecordSchema>;

/** A request. What it shares with the one before is left out: the first `repeats` messages, and the `same` fields. */
export interface RequestLine {
  request: number;
  at: number;
  path: string;
  repeats: number;
  same: string[];
  body: unknown;
}

/** `cut`: the provider's side broke off. `abandoned`: the harness's did. */
export type WireEnd = 'complete' | 'cut' | 'abandoned';

/** A streamed reply is put together into the body that the provider would have sent whole. */
export interface ResponseLine {
  response: number;
  at: number;
  status: number | null;
  retryAfter: string | null;
  streamed: boolean;
  end: WireEnd;
  /** What went wrong, in a line. */
  error: string | null;
  body: unknown;
}

/** Where OpenAI's chat and Anthropic, and OpenAI's Responses, list the conversation. */
export const historyKey = (body: Record<string, unknown>): string =>
  'messages' in body ? 'messages' : 'input';

/** The path of the artifact that holds a call's result as the harness logged it, where that differs from the wire's. */
export const loggedPath = (spanId: string): string => `logged/${spanId}`;

/** For comparing texts, whatever a harness did to their white space, quotes and escapes. */
export function lettersOf(text: string): string {
  return text.replace(/\\u[0-9a-f]{4}|\\[nrt]|[^a-z0-9]/gi, '');
}
