// A run as an ATIF v1.7 trajectory (harbor-framework/harbor, rfcs/0001-trajectory-format.md). ATIF holds the
// conversation: the runner's phases, the grader's spans, artifacts and inline images have no place in it.
import { jsonText, tryParseJson } from '@/lib/import/json';
import { isObject, type JsonObject } from '@/lib/import/values';
import type { Run } from '@/lib/trace/run';
import { MAIN_AGENT, type Span } from '@/lib/trace/span';
import { splitThreads, type Thread } from './threads';

const SCHEMA_VERSION = 'ATIF-v1.7';

/** ATIF demands a name and a version; Harbor's own converters write this where they have none. */
const UNKNOWN = 'unknown';

/** A span that opens a step, and the calls that the step made. */
interface Turn {
  lead: Span | null;
  calls: Span[];
}

export function atifText(run: Run): string {
  const trajectory = trajectoryOf(splitThreads(run.spans), run, run.id);
  const { tokens, suite, job, task, trial, outcome, score } = run;
  return jsonText({
    ...trajectory,
    agent: {
      name: run.harness ?? UNKNOWN,
      version: run.harnessVersion ?? UNKNOWN,
      model_name: run.model ?? undefined,
      tool_definitions: nonEmpty(run.tools.map(toolDefinition)),
    },
    final_metrics: known({
      total_prompt_tokens: whole(tokens.input),
      total_cached_tokens: whole(tokens.cached),
      total_completion_tokens: whole(tokens.output),
      total_cost_usd: run.costUsd,
    }),
    extra: known({ suite, job, task, trial, outcome, score }),
  });
}

function trajectoryOf(thread: Thread, run: Run, id: string): JsonObject {
  const idOf = (subthread: Thread): string => `${id}.${thread.subthreads.indexOf(subthread) + 1}`;
  const referencesOf = (span: Span): JsonObject[] | undefined =>
    nonEmpty((thread.startedBy.get(span.id) ?? []).map((subthread) => ({ trajectory_id: idOf(subthread) })));
  const steps = turnsOf(thread.spans).map((turn) => stepOf(turn, referencesOf));
  // ATIF has no trajectory without a step.
  const taskText = thread.depth === 0 ? run.taskText : null;
  if (steps.length === 0) steps.push({ source: taskText ? 'user' : 'system', message: taskText ?? '' });
  return {
    schema_version: SCHEMA_VERSION,
    session_id: run.sourceId ?? run.id,
    trajectory_id: id,
    agent: { name: thread.agent, version: UNKNOWN },
    steps: steps.map((step, index) => ({ step_id: index + 1, ...step })),
    subagent_trajectories: nonEmpty(
      thread.subthreads.map((subthread) => trajectoryOf(subthread, run, idOf(subthread))),
    ),
  };
}

/** A call joins the reply that is its parent, else the reply of its own agent that it follows. */
function turnsOf(spans: readonly Span[]): Turn[] {
  const turns: Turn[] = [];
  const replies = new Map<string | null, Turn>();
  for (const span of spans) {
    if (span.kind !== 'tool') {
      const turn: Turn = { lead: span, calls: [] };
      turns.push(turn);
      if (span.kind === 'llm') replies.set(span.id, turn);
      continue;
    }
    const last = turns.at(-1);
    const follows = last?.lead?.kind === 'llm' && last.lead.agent === span.agent;
    const turn = replies.get(span.parentId) ?? (follows ? last : null);
    if (turn) turn.calls.push(span);
    else turns.push({ lead: null, calls: [span] });
  }
  return turns;
}

function stepOf({ lead, calls }: Turn, referencesOf: (span: Span) => JsonObject[] | undefined): JsonObject {
  const { startedAt = null, agent = MAIN_AGENT } = lead ?? calls[0] ?? {};
  const timestamp = startedAt === null ? undefined : new Date(startedAt).toISOString();
  const speaker = agent === MAIN_AGENT ? null : agent;
  if (lead && lead.kind !== 'llm') {
    const isCompaction = lead.role === 'compaction';
    const result = known({
      content: isCompaction ? lead.output : null,
      subagent_trajectory_ref: referencesOf(lead),
    });
    return {
      timestamp,
      source: lead.kind === 'user' ? 'user' : 'system',
      message: (isCompaction ? lead.input : (lead.input ?? lead.output)) ?? '',
      observation: result && { results: [result] },
      extra: known({ agent: speaker, context_management: isCompaction ? { type: 'compaction' } : null }),
    };
  }
  const results = nonEmpty(calls.flatMap((call) => resultOf(call, referencesOf(call))));
  return {
    timestamp,
    source: 'agent',
    model_name: lead?.model ?? undefined,
    message: lead?.output ?? '',
    reasoning_content: lead?.reasoning ?? undefined,
    tool_calls: nonEmpty(calls.map(callOf)),
    observation: results && { results },
    metrics: known({
      prompt_tokens: whole(lead?.usage?.input),
      cached_tokens: whole(lead?.usage?.cached),
      completion_tokens: whole(lead?.usage?.output),
      cost_usd: lead?.usage?.costUsd,
    }),
    llm_call_count: lead ? undefined : 0,
    extra: known({ agent: speaker, stop_reason: lead?.stopReason, error: lead?.error }),
  };
}

/** ATIF's arguments are an object, so a bare command goes under `input`. */
function callOf({ id, name, input }: Span): JsonObject {
  const parsed = input === null ? {} : tryParseJson(input);
  return { tool_call_id: id, function_name: name, arguments: isObject(parsed) ? parsed : { input } };
}

function resultOf(call: Span, references: JsonObject[] | undefined): JsonObject[] {
  const content = call.output ?? call.error;
  if (content === null && !references && (call.status === 'pending' || call.status === 'skipped')) return [];
  const isError = call.status === 'ok' ? false : call.status === 'error' || null;
  const extra = known({ exit_code: call.exitCode, is_error: isError });
  return [{ source_call_id: call.id, ...known({ content, subagent_trajectory_ref: references, extra }) }];
}

function toolDefinition({ name, description, parameters }: Run['tools'][number]): JsonObject {
  return {
    type: 'function',
    function: known({ name, description, parameters: tryParseJson(parameters ?? '') }),
  };
}

/** The fields that have a value, or nothing where none has. */
function known(fields: JsonObject): JsonObject | undefined {
  const entries = Object.entries(fields).filter(([, value]) => value !== null && value !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

const nonEmpty = <Item>(items: Item[]): Item[] | undefined => (items.length > 0 ? items : undefined);

const whole = (count: number | null | undefined): number | null =>
  typeof count === 'number' ? Math.round(count) : null;
