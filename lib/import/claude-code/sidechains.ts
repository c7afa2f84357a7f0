// Tells a session's subagents apart, and finds the call that started each.
import type { Span } from '@/lib/trace/span';
import { markAsHelper } from '../coding-session/helper-calls';
import type { Line } from '../coding-session/lines';
import { Subagents } from '../coding-session/subagents';
import { readContent } from '../content';
import { tryParseJson } from '../json';
import type { Transcript } from '../transcript';
import { asObject, asString, at } from '../values';

export interface Thread {
  id: string;
  file: string;
  lines: Line[];
  callId: string | null;
  agentType: string | null;
}

/** Subagents that run at once write their lines in turn, so each line follows its agent's id or its parent line. */
export function splitThreads(lines: Line[], file: string): { main: Line[]; sidechains: Thread[] } {
  const main: Line[] = [];
  const threads = new Map<string, Thread>();
  const threadOfLine = new Map<unknown, string>();
  for (const line of lines) {
    const { value, index } = line;
    const callId = asString(value.parent_tool_use_id);
    if (value.isSidechain !== true && callId === null) {
      main.push(line);
      continue;
    }
    const id =
      callId ??
      asString(value.agentId) ??
      threadOfLine.get(value.parentUuid ?? value.logicalParentUuid ?? null) ??
      asString(value.uuid) ??
      String(index);
    const thread = threads.get(id) ?? { id, file, lines: [], callId, agentType: null };
    threads.set(id, thread);
    threadOfLine.set(value.uuid, id);
    thread.lines.push(line);
  }
  // A subagent's file that came without its session is a run of its own.
  if (!main.some(({ value }) => 'message' in value) && threads.size === 1)
    return { main: lines, sidechains: [] };
  return { main, sidechains: Array.from(threads.values()) };
}

/** A subagent that is still at work has no result to name it yet, and is known by its prompt. */
export function addSidechains(
  transcript: Transcript,
  threads: Thread[],
  callsByAgent: ReadonlyMap<string, string>,
  read: (transcript: Transcript, lines: Line[]) => void,
): void {
  const subagents = new Subagents(transcript);
  const unclaimed = new Map<string, Span>();
  let seen = 0;
  for (const thread of threads.toSorted((a, b) => startOf(a).localeCompare(startOf(b)))) {
    for (const span of transcript.spans.slice(seen)) if (span.kind === 'tool') unclaimed.set(span.id, span);
    seen = transcript.spans.length;
    const call =
      unclaimed.get(thread.callId ?? callsByAgent.get(thread.id) ?? '') ?? callWithPrompt(unclaimed, thread);
    if (call) unclaimed.delete(call.id);
    const input = argumentsOf(call);
    const name = asString(input.name) ?? asString(input.subagent_type) ?? thread.agentType;
    subagents.add({ id: thread.id, name, file: thread.file, call }, (branch) => read(branch, thread.lines));
    if (!call && isHelper(thread)) transcript.spans.slice(seen).forEach(markAsHelper);
  }
}

/** Claude Code starts these by itself: to fill the prompt cache, and to suggest what the user might type next. */
function isHelper(thread: Thread): boolean {
  return promptOf(thread) === 'Warmup' || thread.id.includes('prompt_suggestion');
}

function promptOf(thread: Thread): string | null {
  return readContent(at(thread.lines[0]?.value, 'message', 'content')).text;
}

function callWithPrompt(calls: Map<string, Span>, thread: Thread): Span | undefined {
  const prompt = promptOf(thread);
  return Array.from(calls.values()).find(
    (call) => call.role === 'delegation' && argumentsOf(call).prompt === prompt,
  );
}

function argumentsOf(call: Span | undefined): Record<string, unknown> {
  return asObject(tryParseJson(call?.input ?? ''));
}

function startOf(thread: Thread): string {
  return asString(thread.lines[0]?.value.timestamp) ?? '';
}
