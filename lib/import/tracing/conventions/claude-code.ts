// The spans that Claude Code and the Claude Agent SDK send: `claude_code.interaction` for a prompt, with `llm_request`
// and `tool` below it, and a tool's wait for permission and its execution below that. Texts are there only if asked for.
// Spec: https://code.claude.com/docs/en/monitoring-usage
import { MAIN_AGENT } from '@/lib/trace/span';
import { sumKnown, usageOf } from '../../usage';
import { asString, type JsonObject } from '../../values';
import type { Attributes } from '../attributes';
import { chatMessage } from '../chat-message';
import type { Recorded, Reading } from '../raw-span';
import { nearestAncestors, type TraceNode } from '../trace-tree';

export const CLAUDE_CODE = {
  interaction: 'claude_code.interaction',
  request: 'claude_code.llm_request',
  tool: 'claude_code.tool',
  permission: 'claude_code.tool.blocked_on_user',
  execution: 'claude_code.tool.execution',
  /** An event, which stands for the interaction where there are no spans. */
  prompt: 'claude_code.user_prompt',
} as const;

const PREFIX = 'claude_code.';
const WITHHELD = '<REDACTED>';
const SUBAGENT_TOOLS = new Set<unknown>(['Agent', 'Task']);

/** What detailed tracing writes before a tool's arguments and result. */
const HEADING = /^\[TOOL (?:INPUT|RESULT): [^\n]*\]\n/;

export function readClaudeCode(attributes: Attributes, { name, events }: Recorded): Reading {
  if (!name.startsWith(PREFIX)) return {};
  const text = (key: string): string | undefined => {
    const value = attributes.string(key);
    return value === WITHHELD ? undefined : value?.replace(HEADING, '');
  };
  if (name === CLAUDE_CODE.interaction)
    return { kind: 'agent', worker: MAIN_AGENT, input: text('user_prompt') };
  if (name === CLAUDE_CODE.prompt) return { kind: 'user', input: text('prompt') };
  if (name === CLAUDE_CODE.request) {
    const cached = attributes.number('cache_read_tokens');
    const reply = text('response.model_output');
    return {
      kind: 'llm',
      model: asString(attributes.peek('model')),
      reply: reply ? [chatMessage('assistant', { text: reply })] : [],
      stopReason: attributes.string('stop_reason'),
      usage: usageOf({
        input: sumKnown(
          attributes.number('input_tokens'),
          cached,
          attributes.number('cache_creation_tokens'),
        ),
        cached,
        output: attributes.number('output_tokens'),
        costUsd: attributes.number('cost_usd'),
      }),
    };
  }
  if (name !== CLAUDE_CODE.tool) return { kind: 'other' };

  const toolName = attributes.string('tool_name');
  const recorded = events.find((event) => event.name === 'tool.output')?.attributes ?? {};
  const written = toolName === 'Write' ? recorded.content : undefined;
  return {
    kind: 'tool',
    toolName,
    callId: attributes.string('tool_use_id'),
    input:
      text('tool_input') ??
      present({
        command: text('full_command') ?? recorded.bash_command,
        file_path: text('file_path') ?? recorded.file_path,
        content: written,
        skill: text('skill_name'),
        subagent_type: attributes.peek('subagent_type'),
      }),
    output:
      recorded.output ?? recorded.diff ?? (written ? undefined : recorded.content) ?? text('new_context'),
  };
}

function present(values: JsonObject): JsonObject | undefined {
  const known = Object.entries(values).filter(([, value]) => value !== undefined);
  return known.length > 0 ? Object.fromEntries(known) : undefined;
}

/** Gives a tool call the result of the spans below it, and a subagent the calls below the tool that started it. */
export function joinClaudeCodeSpans(nodes: readonly TraceNode[]): string[] {
  const own = nodes.filter(({ raw }) => raw.name.startsWith(PREFIX));
  const launchers = nearestAncestors(
    nodes,
    ({ raw, reading }) => raw.name === CLAUDE_CODE.tool && SUBAGENT_TOOLS.has(reading.toolName),
  );
  for (const node of own) {
    const { raw, span, parent, reading } = node;
    const { success, error, decision, source } = span.attributes;
    if (success === 'true' && span.status === 'unknown') span.status = 'ok';
    if (success === 'false') span.status = 'error';
    if (span.status === 'error') span.error = error ?? span.error;

    if (raw.name === CLAUDE_CODE.execution || raw.name === CLAUDE_CODE.permission) {
      reading.worker = parent?.reading.worker;
      if (parent?.raw.name !== CLAUDE_CODE.tool) continue;
      const call = parent.span;
      if (decision === 'reject') [call.status, call.error] = ['error', refusal(source)];
      else if (success !== undefined || span.status === 'error')
        [call.status, call.error] = [span.status, span.error];
    } else {
      const launcher = launchers.get(node);
      const launch = launcher?.span.attributes;
      if (launcher) launcher.span.role = 'delegation';
      reading.worker ??= launch?.subagent_type ?? span.attributes.agent_id ?? (launch && 'subagent');
    }
  }
  const isBare = own.length > 0 && own.every(({ reading }) => !reading.input && !reading.output);
  return isBare
    ? [
        'Claude Code sent no prompts, arguments or results. To record them, set OTEL_LOG_USER_PROMPTS, OTEL_LOG_TOOL_DETAILS and OTEL_LOG_TOOL_CONTENT to 1.',
      ]
    : [];
}

export function refusal(source: unknown): string {
  return `Permission for the call was refused${typeof source === 'string' ? ` (${source})` : ''}.`;
}
