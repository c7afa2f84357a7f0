// A subagent's calls are events in its session's file. Newer versions also give it a file, with its messages.
import { group } from 'd3-array';
import type { Span } from '@/lib/trace/span';
import { markAsHelper } from '../coding-session/helper-calls';
import type { Line } from '../coding-session/lines';
import { Subagents } from '../coding-session/subagents';
import { asText, tryParseJson } from '../json';
import type { Transcript } from '../transcript';
import { addUsage } from '../usage';
import { asString, at } from '../values';
import { addRecords } from './records';
import { modelCallOf, telemetryOf, type TelemetryEvent } from './telemetry';

export interface SubagentFile {
  file: string;
  lines: Line[];
}

interface Thread extends Partial<SubagentFile> {
  id: string;
  name: string | null;
  events: TelemetryEvent[];
}

/** The agents that Qwen Code starts by itself to keep its memory. */
const HELPER_AGENT = /^managed-/;

export function addSubagents(transcript: Transcript, session: Line[], files: SubagentFile[]): void {
  const sessionFile = transcript.spans[0]?.source.file ?? '';
  const subagents = new Subagents(transcript);
  const calls = new Set(transcript.spans.filter(({ role }) => role === 'delegation'));
  for (const thread of threadsOf(session, files)) {
    const { id, name, file = sessionFile, lines, events } = thread;
    const isHelper = HELPER_AGENT.test(name ?? id);
    const call = isHelper ? undefined : callOf(thread, [...calls]);
    if (call) calls.delete(call);
    const first = transcript.spans.length;
    subagents.add({ id, name, file, call }, (branch) => {
      if (!lines) return addEvents(branch, events);
      addRecords(branch, lines);
      addUsageOfEvents(branch.spans.slice(first), events);
    });
    if (isHelper) transcript.spans.slice(first).forEach(markAsHelper);
  }
}

/** Events and files may know one subagent by two ids, so those of one name are paired in order. */
function threadsOf(session: Line[], files: SubagentFile[]): Thread[] {
  const events = session.flatMap((line) => telemetryOf(line) ?? []).filter(({ subagentId }) => subagentId);
  const threads = Array.from(
    group(events, ({ subagentId }) => subagentId ?? ''),
    ([id, own]): Thread => ({ id, name: asString(own[0]?.fields.subagent_name), events: own }),
  );
  const startOf = ({ lines }: SubagentFile): string => asString(lines[0]?.value.timestamp) ?? '';
  for (const file of files.toSorted((a, b) => startOf(a).localeCompare(startOf(b)))) {
    const first = file.lines[0]?.value;
    const [id, name] = [asString(first?.agentId) ?? file.file, asString(first?.agentName)];
    const free = threads.filter(({ lines }) => !lines);
    const thread = free.find((each) => each.id === id) ?? free.find((each) => each.name === name);
    if (thread) Object.assign(thread, file);
    else threads.push({ ...file, id, name, events: [] });
  }
  return threads;
}

/** By its prompt where that is known, else the first free call for its kind, which had begun and not yet ended. */
function callOf({ name, lines, events }: Thread, calls: Span[]): Span | undefined {
  const argument = (call: Span, key: string): unknown => at(tryParseJson(call.input ?? ''), key);
  const prompt = asString(at(lines?.[0]?.value, 'message', 'parts', 0, 'text'));
  const begun = calls.filter(({ source }) => (source.index ?? 0) < (events[0]?.entry.index ?? Infinity));
  const ofKind = begun.filter((call) => name === null || (argument(call, 'subagent_type') ?? name) === name);
  const isOpen = ({ attributes }: Span): boolean =>
    Number(attributes.resultIndex ?? Infinity) > (events[0]?.entry.index ?? 0);
  return begun.find((call) => argument(call, 'prompt') === prompt) ?? ofKind.find(isOpen) ?? ofKind.at(-1);
}

function addEvents(transcript: Transcript, events: TelemetryEvent[]): void {
  for (const event of events) {
    const { name, fields, entry } = event;
    if (name === 'api_response' || name === 'api_error') transcript.llm(modelCallOf(event));
    if (name !== 'tool_call') continue;
    transcript.call({
      ...entry,
      name: asString(fields.function_name) ?? 'tool',
      input: asText(fields.function_args),
      error: asString(fields.error),
      // The event has no output, and so no exit code.
      status: fields.status === 'error' ? 'error' : 'unknown',
    });
  }
}

/** Where the subagent's own records have no usage. The last reply takes that of any calls left over. */
function addUsageOfEvents(spans: Span[], events: TelemetryEvent[]): void {
  const replies = spans.filter(({ kind }) => kind === 'llm');
  if (replies.some(({ usage }) => usage)) return;
  for (const [position, event] of events.filter(({ name }) => name === 'api_response').entries()) {
    const { usage = null, model = null } = modelCallOf(event);
    const span = replies[position] ?? replies.at(-1) ?? spans[0];
    if (span) Object.assign(span, { usage: addUsage(span.usage, usage), model });
  }
}
