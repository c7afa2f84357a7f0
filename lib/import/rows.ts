// What the formats share in which a row is one attempt: a prompt, what the model made of it, and a grade.
import type { Artifact, NamedScore } from '@/lib/trace/run';
import { plural } from '@/lib/words/figures';
import { joinTexts, readContent } from './content';
import { fieldArtifact } from './grading';
import type { ImportContext, SourceFile } from './importer';
import { jsonText, tryParseJson } from './json';
import { addMessage, isMessage, toolCallsOf } from './messages/read';
import { roleOf } from './messages/roles';
import type { Transcript } from './transcript';
import { asArray, asNumber, asObject, isObject, type JsonObject } from './values';

/** The records that are rows. The others are reported together, as records that lack `needs`. */
export function* rowsOf(
  file: SourceFile,
  context: ImportContext,
  isRow: (value: unknown) => value is JsonObject,
  needs: string,
): Generator<JsonObject> {
  const strays: number[] = [];
  for (const { value, index } of file.records()) {
    if (isRow(value)) yield value;
    else strays.push(index + 1);
  }
  if (strays.length === 0) return;
  const message = `Left out ${plural(strays.length, 'record')} without ${needs}, first record ${strays[0]}.`;
  context.report({ path: file.path, message });
}

/** Tables keep a list or an object as JSON text where its shape differs from row to row. */
export function nested(cell: unknown): unknown {
  return (typeof cell === 'string' && /^\s*[[{]/.test(cell) ? tryParseJson(cell) : null) ?? cell;
}

/** A cell's messages. A text, even one of JSON that is no list of messages, is one message of `role`. */
export function messagesIn(cell: unknown, role: 'user' | 'assistant'): unknown[] {
  if (cell === null || cell === undefined) return [];
  const list = asArray(nested(cell));
  const isList = typeof cell === 'string' ? list.some(isMessage) : Array.isArray(cell);
  if (!isList) return [isMessage(cell) ? cell : { role, content: cell }];
  return list.map((entry) => {
    if (!isObject(entry)) return { role, content: entry };
    // verifiers writes each call as JSON text, and gives a base model's text the role `text`.
    if (Array.isArray(entry.tool_calls)) return { ...entry, tool_calls: entry.tool_calls.map(callIn) };
    return entry.role === 'text' ? { ...entry, role } : entry;
  });
}

/** A call whose text does not parse was still made. */
function callIn(cell: unknown): unknown {
  const call = nested(cell);
  return typeof call === 'string' ? { arguments: call } : call;
}

/** Adds what the model was given, and returns the request: the last thing that the user said in it. */
export function addPrompt(transcript: Transcript, messages: readonly unknown[]): string | null {
  const spans = messages.flatMap((message, index) => addGiven(transcript, message, index));
  return spans.findLast(({ kind }) => kind === 'user')?.input ?? null;
}

/** Replies and calls in a prompt are examples or history. The model under test is not to be blamed for them. */
export function addGiven(
  transcript: Transcript,
  value: unknown,
  index: number,
): ReturnType<typeof addMessage> {
  const message = asObject(value);
  const role = roleOf(message);
  if (role === 'system' || role === 'user') return addMessage(transcript, message, index);
  const calls = toolCallsOf(message).map(({ name, input }) => `${name}(${input ?? ''})`);
  const input = role === null ? jsonText(value) : joinTexts([readContent(message.content).text, ...calls]);
  return [transcript.context({ index, name: `given ${role ?? 'history'}`, input })];
}

/** The fields whose value is a number or a truth value. */
export function figuresIn(fields: JsonObject): NamedScore[] {
  return Object.entries(fields).flatMap(([name, value]) =>
    typeof value === 'number' || typeof value === 'boolean' ? [{ name, value: figureOf(value) }] : [],
  );
}

export function figureOf(value: unknown): number | null {
  return typeof value === 'boolean' ? Number(value) : asNumber(value);
}

export function without(row: JsonObject, keys: readonly string[]): JsonObject {
  return Object.fromEntries(
    Object.entries(row).filter(([key, value]) => value !== null && !keys.includes(key)),
  );
}

/** Each environment adds columns of its own, and they often hold the grader's reasons. */
export function otherColumns(rest: JsonObject): Artifact[] {
  return fieldArtifact('other-columns.json', 'result', Object.keys(rest).length > 0 && jsonText(rest));
}

/** A file that only describes the runs. They still come in where it is broken. */
export function sideFile(file: SourceFile | null, context: ImportContext): unknown {
  if (!file) return null;
  context.consume(file);
  try {
    return file.json();
  } catch {
    context.notify({
      path: file.path,
      message: 'It is not valid JSON, so the runs beside it came in without it.',
    });
    return null;
  }
}
