import type { Span } from '@/lib/trace/span';
import { INTERRUPTED, sessionDraft } from '../coding-session/draft';
import { pathFrom, subagentFiles, type SessionLayout } from '../coding-session/family';
import { readLines, type Line } from '../coding-session/lines';
import { Subagents } from '../coding-session/subagents';
import { joinTexts, readContent } from '../content';
import type { ImportContext, RunDraft, SourceFile } from '../importer';
import { asText, tryParseJson } from '../json';
import { addResultBlock, resultBlocksOf, toolCallsOf } from '../messages/read';
import { Transcript } from '../transcript';
import { asObject, asObjects, asString, at, type JsonObject } from '../values';
import { isTextTranscript, readTextTranscript } from './text-transcript';

/** Only its file's name tells a conversation's id. */
const CONVERSATION_FILE = /^([\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})\.\w+$/;
const SUBAGENT_FOLDER = /(?:^|\/)([^/]+)\/subagents\/[^/]+$/;
const [QUERY_START, QUERY_END] = ['<user_query>', '</user_query>'];
/** Cursor writes this in place of the model's reasoning. */
const HIDDEN_REASONING = '[REDACTED]';

const LAYOUT: SessionLayout = {
  header(file) {
    if (!isTranscript(file)) return null;
    return { ids: [stemOf(file)], parentId: SUBAGENT_FOLDER.exec(file.path)?.[1] ?? null };
  },
  home: (folder) => folder.replace(/(?<=^|\/)subagents\/$/, ''),
};

/** Its lines have a role and a message's content, and none of the ids or times that other agents put beside them. */
export function isTranscript(file: SourceFile): boolean {
  const lines = asObjects(file.peek());
  if (lines.length === 0) return isTextTranscript(file.head());
  const messages = lines.filter((line) => !isTurnEnd(line));
  // The editor may leave only the ends of turns here, and keep the rest in its database.
  if (messages.length === 0)
    return lines.every((line) => typeof line.status === 'string' && Object.keys(line).length <= 3);
  const said = messages.filter(isMessage);
  const isBare = said.every((line) => Object.keys(line).length === 2 && !('role' in asObject(line.message)));
  const hasQuery = said.some((line) =>
    readContent(at(line, 'message', 'content')).text?.includes(QUERY_START),
  );
  return said.length * 2 > messages.length && (isBare || hasQuery);
}

/** Nothing where the file is a subagent's, and is read with its parent. */
export function readTranscript(file: SourceFile, context: ImportContext): RunDraft[] {
  const children = subagentFiles(file, context, LAYOUT);
  if (children === null) return [];
  const transcript = new Transcript({ file: file.name });
  addLines(transcript, file.peek().length > 0 ? readLines(file) : readTextTranscript(file.text()));
  const subagents = new Subagents(transcript);
  const calls = new Set(transcript.spans.filter(({ role }) => role === 'delegation'));
  for (const child of children) {
    const lines = readLines(child);
    const prompt = readContent(at(lines[0]?.value, 'message', 'content')).text ?? '';
    const call = [...calls].find((each) => prompt.includes(argumentOf(each, 'prompt')?.trim() ?? '\0'));
    if (call) calls.delete(call);
    const subagent = {
      id: stemOf(child),
      name: argumentOf(call, 'subagent_type'),
      file: pathFrom(file, child),
      call,
    };
    subagents.add(subagent, (branch) => addLines(branch, lines));
  }
  const hasNoResults = transcript.spans.some(({ kind, output }) => kind === 'tool' && output === null);
  return [
    {
      ...sessionDraft(transcript.spans),
      sourceId: CONVERSATION_FILE.exec(file.name)?.[1] ?? null,
      warnings: hasNoResults
        ? [
            'Cursor leaves the results of tools out of its transcripts, so it is not known how these calls ended.',
          ]
        : [],
    },
  ];
}

function isMessage({ role, message }: JsonObject): boolean {
  return (
    (role === 'user' || role === 'assistant' || role === 'tool') && Array.isArray(at(message, 'content'))
  );
}

function isTurnEnd(line: JsonObject): boolean {
  return line.type === 'turn_ended';
}

function addLines(transcript: Transcript, lines: Line[]): void {
  const first = transcript.spans.length;
  for (const { value, index } of lines) {
    const message = asObject(value.message);
    if (isTurnEnd(value)) addTurnEnd(transcript, value, index);
    else if (value.role === 'assistant') addReply(transcript, message, index);
    else if (value.role === 'user') addPrompt(transcript, message, index);
    for (const block of resultBlocksOf(message)) addResultBlock(transcript, block, { index });
  }
  // A call with no result was not dropped: the transcript does not record results.
  for (const span of transcript.spans.slice(first)) if (span.status === 'pending') span.status = 'unknown';
}

function addReply(transcript: Transcript, message: JsonObject, index: number): void {
  const { text, reasoning } = readContent(message.content);
  const output = text?.endsWith(HIDDEN_REASONING)
    ? asString(text.slice(0, -HIDDEN_REASONING.length).trimEnd())
    : text;
  transcript.llm({ index, output, reasoning });
  for (const call of toolCallsOf(message))
    transcript.call({
      ...call,
      index,
      role: call.name === 'Task' || call.name === 'Subagent' ? 'delegation' : null,
    });
}

/** What the user typed is in a tag. Around it is what Cursor adds, such as attached files and the time. */
function addPrompt(transcript: Transcript, message: JsonObject, index: number): void {
  const { text, images } = readContent(message.content);
  if (text === null && images.length === 0) return;
  const whole = text ?? '';
  const [start, end] = [whole.indexOf(QUERY_START), whole.lastIndexOf(QUERY_END)];
  if (start === -1 || end < start) return void transcript.user({ index, input: text, images });
  const added = joinTexts([whole.slice(0, start).trim(), whole.slice(end + QUERY_END.length).trim()]);
  if (added !== null) transcript.context({ index, input: added });
  transcript.user({ index, input: whole.slice(start + QUERY_START.length, end).trim(), images });
}

function addTurnEnd(transcript: Transcript, { status, error }: JsonObject, index: number): void {
  if (status === 'aborted' || status === 'cancelled' || /^User aborted/i.test(asString(error) ?? ''))
    transcript.context({ index, name: 'interruption', input: asText(error), attributes: { ...INTERRUPTED } });
  else if (status === 'error') transcript.llm({ index, name: 'API error', status, error: asText(error) });
}

function argumentOf(call: Span | undefined, name: string): string | null {
  return asString(at(tryParseJson(call?.input ?? ''), name));
}

function stemOf(file: SourceFile): string {
  return file.name.replace(/\.\w+$/, '');
}
