// Sessions of pi, and of OpenClaw, which is built on it.
//
// Reads: session files of every version and the events of `pi --mode json`: messages, the user's own shell commands,
// compaction, branch summaries and extensions' messages. Every branch of the tree ran, so each is read, in the file's
// order; a span that starts a new branch names the entry that it follows in `branchedFrom`.
// The history that a fork has copied is shown, and not counted.
// Ignores: labels, extensions' state, changes of thinking level and partial messages.
// Spec: badlogic/pi-mono, packages/coding-agent/docs/session.md.
// To get a file: copy `~/.pi/agent/sessions/<project>/*.jsonl` or `~/.openclaw/agents/<agent>/sessions/*.jsonl`.
import { group } from 'd3-array';
import type { Span, SpanStatus, Usage } from '@/lib/trace/span';
import { shareOutTime } from './coding-session/call-times';
import type { CopiedHistory } from './coding-session/copied-history';
import { INTERRUPTED, knownSettings, sessionDraft, sessionImporter } from './coding-session/draft';
import { readLines, splitSessions, type Line } from './coding-session/lines';
import { readContent } from './content';
import { statusOfExit } from './exit-status';
import type { RunDraft } from './importer';
import { asText } from './json';
import { asTime } from './time';
import { Transcript, type Entry } from './transcript';
import { sumKnown, usageOf } from './usage';
import { asId, asNumber, asObject, asObjects, asString, at, type JsonObject } from './values';

/** The shell tool's last line, where a command failed. */
const EXIT_CODE = /Command exited with code (\d{1,9})$/;
/** The two write the same format, and differ only in where they keep it and what they call their extensions. */
const OPENCLAW = /openclaw|clawdbot/i;

/** What follows the header, besides a message: a session's other entries, or the events of `--mode json`. */
const ENTRY_TYPES = new Set<unknown>([
  'model_change',
  'thinking_level_change',
  'compaction',
  'branch_summary',
  'custom',
  'custom_message',
  'session_info',
  'agent_start',
]);
/** The blocks in which other agents, and never pi, write a call and its result. */
const FOREIGN_BLOCKS = new Set<unknown>(['tool_use', 'tool_result']);

export const pi = sessionImporter({
  format: 'pi',
  title: 'pi or OpenClaw session',
  detect(file) {
    const [header = {}, ...entries] = asObjects(file.peek()).filter(({ type }) => type !== 'title');
    return isHeader(header) && (entries.length === 0 || entries.some(isEntry)) && !entries.some(isForeign);
  },
  *read(file) {
    const lines = readLines(file);
    const entries = lines.filter(({ value }) => value.type !== 'title');
    // oh-my-pi, a fork, puts the session's title before the header.
    const fork = lines[0]?.value.type === 'title' ? { harness: 'oh-my-pi' } : {};
    for (const session of splitSessions(entries, (line) => (isHeader(line) ? asId(line.id) : null)))
      yield { ...readSession(session, file.name), ...fork };
  },
});

function isEntry({ type, message }: JsonObject): boolean {
  return (
    ENTRY_TYPES.has(type) || (/^message(?:_|$)/.test(asString(type) ?? '') && 'role' in asObject(message))
  );
}

function isForeign({ message }: JsonObject): boolean {
  const { role, content, tool_calls } = asObject(message);
  return (
    role === 'tool' || Boolean(tool_calls) || asObjects(content).some(({ type }) => FOREIGN_BLOCKS.has(type))
  );
}

function isHeader(line: JsonObject): boolean {
  return line.type === 'session' && 'id' in line && ('cwd' in line || 'timestamp' in line);
}

function readSession(lines: Line[], file: string): RunDraft {
  const transcript = new Transcript({ file });
  let previousId: unknown = null;
  let clock: number | null = null;
  for (const { value, index } of lines.slice(1)) {
    const time = asTime(value.timestamp) ?? asTime(at(value, 'message', 'timestamp'));
    const attributes = knownSettings({ branchedFrom: value.parentId === previousId ? null : value.parentId });
    addEntry(
      transcript,
      value,
      { index, id: asId(value.id), startedAt: time, endedAt: time, attributes },
      clock,
    );
    previousId = value.id;
    clock = time ?? clock;
  }
  timeEvents(transcript.spans, lines);
  const header = lines[0]?.value ?? {};
  const isOpenClaw = lines.some(({ value }) =>
    [value.cwd, value.customType, at(value, 'message', 'provider')].some((text) =>
      OPENCLAW.test(asString(text) ?? ''),
    ),
  );
  return {
    ...sessionDraft(transcript.spans, copiedEntries(lines, file)),
    sourceId: asId(header.id),
    harness: isOpenClaw ? 'openclaw' : 'pi',
    environment: knownSettings({ cwd: header.cwd }),
  };
}

/** A fork's header names its parent's file. The copies keep their times, and so are older than the header. */
function copiedEntries([header, ...entries]: Line[], file: string): CopiedHistory {
  const parent = asString(header?.value.parentSession ?? header?.value.branchedFrom);
  const forkedAt = (parent === null ? null : asTime(header?.value.timestamp)) ?? 0;
  const copies = entries.filter(({ value }) => (asTime(value.timestamp) ?? Infinity) < forkedAt);
  const from = parent?.split(/[\\/]/).at(-1) ?? null;
  return { file, indexes: new Set(copies.map(({ index }) => index)), from };
}

/** An event has no stamp of its own to say when its reply ended. */
function timeEvents(spans: Span[], lines: Line[]): void {
  const byIndex = new Map<unknown, JsonObject>(lines.map(({ index, value }) => [index, value]));
  const calls = group(
    spans.filter(({ kind }) => kind === 'tool'),
    ({ parentId }) => parentId,
  );
  const durationOf = ({ attributes }: Span): number | null =>
    asNumber(at(byIndex.get(asNumber(attributes.resultIndex)), 'message', 'details', 'durationMs'));
  for (const reply of spans) {
    if (reply.kind !== 'llm' || byIndex.get(reply.source.index)?.timestamp) continue;
    shareOutTime(reply, calls.get(reply.id)?.map((span) => ({ span, durationMs: durationOf(span) })) ?? []);
  }
}

function addEntry(transcript: Transcript, line: JsonObject, entry: Entry, clock: number | null): void {
  const output = asString(line.summary);
  if (line.type === 'message' || line.type === 'message_end')
    addMessage(transcript, asObject(line.message), entry, clock);
  else if (line.type === 'custom_message') addMessage(transcript, line, entry, clock);
  else if (line.type === 'branch_summary')
    transcript.context({ ...entry, name: 'branch summary', input: output, usage: usageOfReply(line) });
  else if (line.type === 'compaction') {
    const attributes = { ...entry.attributes, ...knownSettings({ tokensBefore: line.tokensBefore }) };
    transcript.context({ ...entry, role: 'compaction', output, attributes, usage: usageOfReply(line) });
  }
}

function addMessage(transcript: Transcript, message: JsonObject, entry: Entry, clock: number | null): void {
  const { text, images } = readContent(message.content);
  // OpenClaw mirrors what it delivered to a chat as a reply of its own.
  if (message.role === 'assistant' && message.model !== 'delivery-mirror')
    addReply(transcript, message, entry, clock);
  else if (message.role === 'user') transcript.user({ ...entry, input: text, images });
  else if (message.role === 'toolResult') {
    const failed = message.isError === true;
    const exitCode = asNumber(
      at(message, 'details', 'exitCode') ?? (failed ? EXIT_CODE.exec(text ?? '')?.[1] : null),
    );
    const call = transcript.result(asId(message.toolCallId), {
      index: entry.index,
      endedAt: entry.endedAt,
      name: asString(message.toolName) ?? undefined,
      output: text ?? '',
      images,
      exitCode,
      status: statusOfResult(message, exitCode),
    });
    // A tool may call a model itself.
    call.usage = usageOfReply(message);
  } else if (message.role === 'bashExecution') {
    const [input, output] = [asString(message.command), asString(message.output)];
    transcript.add('other', {
      ...entry,
      name: 'user command',
      input,
      output,
      exitCode: asNumber(message.exitCode),
      status: statusOfExit(asNumber(message.exitCode)),
    });
  } else {
    const name = asString(message.customType ?? message.model ?? message.role) ?? undefined;
    transcript.context({ ...entry, name, input: text ?? asString(message.summary), images });
  }
}

/** OpenClaw's shell tells of its command in `details`, and may return while the command still runs. */
function statusOfResult({ isError, details }: JsonObject, exitCode: number | null): SpanStatus {
  const state = at(details, 'status');
  if (isError === true || exitCode || state === 'error' || state === 'failed') return 'error';
  const isOpen = state === 'running' || state === 'approval-pending';
  return isError === false && !isOpen ? 'ok' : statusOfExit(exitCode);
}

function addReply(transcript: Transcript, message: JsonObject, entry: Entry, clock: number | null): void {
  const { text, reasoning } = readContent(message.content);
  const aborted = message.stopReason === 'aborted';
  const failed = message.stopReason === 'error';
  const attributes = { ...entry.attributes, ...(aborted && INTERRUPTED) };
  transcript.llm({
    ...entry,
    // The entry is stamped when the reply ends, and the message when it starts.
    startedAt: asTime(message.timestamp) ?? clock,
    output: text,
    reasoning,
    model: asString(message.model),
    stopReason: asString(message.stopReason),
    usage: usageOfReply(message),
    status: failed ? 'error' : aborted ? 'skipped' : 'ok',
    error: failed ? asString(message.errorMessage) : null,
    attributes,
  });
  for (const call of asObjects(message.content).filter((part) => part.type === 'toolCall')) {
    transcript.call({
      index: entry.index,
      id: asId(call.id),
      name: asString(call.name) ?? 'tool',
      input: asText(call.arguments),
      startedAt: entry.endedAt,
      // pi runs no call of a reply that was cut short.
      status: aborted || failed ? 'skipped' : 'pending',
      attributes: aborted ? { ...INTERRUPTED } : {},
    });
  }
}

function usageOfReply(message: JsonObject): Usage | null {
  const usage = asObject(message.usage);
  return usageOf({
    input: sumKnown(usage.input, usage.cacheRead, usage.cacheWrite),
    cached: usage.cacheRead,
    output: usage.output,
    costUsd: at(usage, 'cost', 'total'),
  });
}
