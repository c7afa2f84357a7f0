// Qwen Code's stream has the layout of Claude Code's, with other meanings: its input holds the cache, each kind of
// block is a message with an id of its own, its totals run on through a session, and an API error is a reply's text.
import { openedSession, readSession } from '../claude-code';
import { splitSessions, type Line } from '../coding-session/lines';
import { readContent } from '../content';
import { SHELL_TOOL, shellEnding } from '../gemini-cli/tool-result';
import type { RunDraft } from '../importer';
import { asNumber, asObject, asString, at, type JsonObject } from '../values';

const API_ERROR = /^\[API Error: /;

export function isQwenStream(lines: JsonObject[]): boolean {
  return lines.some((line) => line.type === 'system' && 'session_id' in line && 'qwen_code_version' in line);
}

export function readStreams(lines: Line[], file: string): RunDraft[] {
  return splitSessions(lines, openedSession).map((session) => readStream(session, file));
}

function readStream(lines: Line[], file: string): RunDraft {
  const draft = readSession(asClaudeLines(lines), file);
  const spans = draft.spans ?? [];
  // A command's result is what the terminal showed of it, and is no error whatever its exit code.
  for (const span of spans) {
    if (span.name === SHELL_TOOL && span.status === 'ok')
      Object.assign(span, shellEnding(span.output ?? '', 'unknown'));
  }
  const init = asObject(lines.find(({ value }) => 'qwen_code_version' in value)?.value);
  const failed =
    draft.ending?.kind === 'finished' && spans.findLast(({ kind }) => kind === 'llm')?.status === 'error';
  return {
    ...draft,
    harnessVersion: asString(init.qwen_code_version),
    ...(failed && { ending: { kind: 'exception', name: null } }),
  };
}

function asClaudeLines(lines: Line[]): Line[] {
  const lastResult = lines.findLast(({ value }) => value.type === 'result');
  /** By the call that started the agent, the id of the reply that is being written. */
  const openReplies = new Map<unknown, unknown>();
  return lines.map((line) => {
    const { value, index } = line;
    if (value.type === 'result') {
      const usage = line === lastResult ? usageOfStream(value.usage) : null;
      return { index, value: { ...value, usage, errors: at(value, 'error', 'message') } };
    }
    const agent = value.parent_tool_use_id ?? null;
    if (value.type === 'user') openReplies.delete(agent);
    if (value.type !== 'assistant') return line;
    const message = asObject(value.message);
    const [id, usage] = [openReplies.get(agent) ?? message.id, usageOfStream(message.usage)];
    // Only the last message of a reply has its usage.
    if (usage) openReplies.delete(agent);
    else openReplies.set(agent, id);
    const isApiErrorMessage = API_ERROR.test(readContent(message.content).text ?? '');
    return { index, value: { ...value, isApiErrorMessage, message: { ...message, id, usage } } };
  });
}

/** In OpenAI's spelling, which also has the cache inside the input. Zeros stand for what was not counted. */
function usageOfStream(usage: unknown): JsonObject | null {
  const { input_tokens: input, output_tokens: output, cache_read_input_tokens: cached } = asObject(usage);
  return asNumber(input)
    ? { prompt_tokens: input, completion_tokens: output, cached_input_tokens: cached }
    : null;
}
