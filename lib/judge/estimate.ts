// What judging would cost, worked out with no request. It takes nothing as cached.
import { sum } from 'd3-array';
import { TEXT_FIELDS } from '@/lib/trace/quote';
import type { Run } from '@/lib/trace/run';
import { costOf, type Cost } from './budget';
import type { Endpoint, JudgeConfig } from './config';
import type { Docket, Hearing } from './docket';
import { longestReplyIn, ownTokens, roomFor } from './room';
import { frameOf, toolboxOf } from './toolbox';

/** Assumptions, not measurements: a judge reads three times, gets half a full reply each time, and then submits. */
const REQUESTS = 4;
const RESULT_FILL = 0.5;
const BYTES_PER_TOKEN = 3;
const REPLY_TOKENS = 600;

export interface Estimate extends Cost {
  runs: number;
  requests: number;
}

/** Of those of the runs that the docket takes. */
export async function estimateDocket(
  docket: Docket,
  runIds: readonly string[],
  { judges }: JudgeConfig,
  scale = 1,
): Promise<Estimate> {
  const costs: Cost[] = [];
  for (const runId of runIds) {
    const hearing = await docket(runId);
    if (hearing) for (const endpoint of judges) costs.push(await estimateBallot(hearing, endpoint));
  }
  return {
    runs: Math.round((costs.length / judges.length) * scale),
    requests: Math.round(costs.length * REQUESTS * scale),
    tokens: Math.round(sum(costs, ({ tokens }) => tokens) * scale),
    usd: sum(costs, ({ usd }) => usd) * scale,
  };
}

async function estimateBallot(hearing: Hearing, endpoint: Endpoint): Promise<Cost> {
  const frame = frameOf(hearing.goal);
  const room = roomFor(frame, endpoint);
  const opening = Buffer.byteLength(await toolboxOf(hearing, endpoint.name).opening(room)) / BYTES_PER_TOKEN;
  const result = Math.min(longestReplyIn(room) * RESULT_FILL, lengthOf(hearing.run)) / BYTES_PER_TOKEN;
  const reply = Math.min(REPLY_TOKENS, endpoint.replyTokens);
  const inputs = Array.from(
    { length: REQUESTS },
    (_, turn) => ownTokens(frame) + Math.min(room, opening + turn * (reply + result)),
  );
  return costOf(endpoint, { input: sum(inputs), output: REQUESTS * reply });
}

function lengthOf({ spans, artifacts }: Run): number {
  const steps = sum(spans, (span) => sum(TEXT_FIELDS, (field) => span[field]?.length));
  return steps + sum(artifacts, ({ text }) => text.length);
}
