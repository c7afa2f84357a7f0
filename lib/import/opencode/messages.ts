import type { InlineImage, SpanStatus, Usage } from '@/lib/trace/span';
import { INTERRUPTED, knownSettings } from '../coding-session/draft';
import { imageFromDataUrl, joinTexts } from '../content';
import { asText } from '../json';
import { asTime } from '../time';
import type { Entry, Transcript } from '../transcript';
import { addUsage, sumKnown, usageOf } from '../usage';
import { asId, asNumber, asObject, asObjects, asString, at, type JsonObject } from '../values';

const CALL_STATUSES = new Map<unknown, SpanStatus>([
  ['completed', 'ok'],
  ['error', 'error'],
]);

export function addMessage(
  transcript: Transcript,
  info: JsonObject,
  parts: JsonObject[],
  index: number,
): void {
  const entry = { index, id: asId(info.id), startedAt: asTime(at(info, 'time', 'created')) };
  if (info.role === 'user') addPrompt(transcript, parts, { ...entry, endedAt: entry.startedAt });
  else addReply(transcript, info, parts, { ...entry, endedAt: asTime(at(info, 'time', 'completed')) });
}

function addPrompt(transcript: Transcript, parts: JsonObject[], entry: Entry): void {
  const texts = ofType(parts, 'text');
  const typed =
    textOf(texts.filter((part) => part.synthetic !== true)) ?? asString(ofType(parts, 'subtask')[0]?.prompt);
  const images = imagesOf(parts);
  if (typed !== null || images.length > 0) transcript.user({ ...entry, input: typed, images });
  for (const part of texts.filter(({ synthetic }) => synthetic === true)) {
    transcript.context({ ...entry, id: asId(part.id), input: asString(part.text) });
  }
}

function addReply(transcript: Transcript, info: JsonObject, parts: JsonObject[], entry: Entry): void {
  for (const { id, error, time } of ofType(parts, 'retry')) {
    const startedAt = asTime(at(time, 'created'));
    transcript.llm({ index: entry.index, id: asId(id), name: 'API error', startedAt, ...failureOf(error) });
  }
  const steps = ofType(parts, 'step-finish');
  const calls = ofType(parts, 'tool').map(readCall);
  const reply: Entry = {
    ...entry,
    // A message is completed only once its tools have run.
    endedAt: calls.at(-1)?.startedAt ?? entry.endedAt,
    output: textOf(ofType(parts, 'text')),
    reasoning: textOf(ofType(parts, 'reasoning')),
    model: asString(info.modelID),
    stopReason: asString(info.finish ?? steps.at(-1)?.reason),
    // The message repeats the usage of its last step.
    usage: steps.map(usageOfStep).reduce(addUsage, null) ?? usageOfStep(info),
    status: entry.endedAt === null ? 'pending' : 'ok',
    ...failureOf(info.error),
  };
  if (info.summary === true) transcript.context({ ...reply, role: 'compaction' });
  else transcript.llm(reply);
  for (const call of calls) transcript.call({ ...call, index: entry.index });
}

function failureOf(error: unknown): Partial<Entry> {
  if (!error) return {};
  const { name, type, data, message, status } = asObject(error);
  if (name === 'MessageAbortedError' || type === 'aborted')
    return { status: 'skipped', stopReason: asString(name ?? type), attributes: { ...INTERRUPTED } };
  return {
    status: 'error',
    error: asString(at(data, 'message') ?? message ?? name) ?? asText(error),
    attributes: knownSettings({ errorType: name ?? type, httpStatus: at(data, 'statusCode') ?? status }),
  };
}

function readCall(part: JsonObject): Partial<Entry> {
  const state = asObject(part.state);
  const exitCode = asNumber(at(state, 'metadata', 'exit'));
  const status = CALL_STATUSES.get(state.status) ?? 'pending';
  // A command that timed out or was stopped is completed too, with a null for its exit code.
  const wasKilled = status === 'ok' && at(state, 'metadata', 'exit') === null;
  return {
    id: asId(part.callID ?? part.id),
    name: asString(part.tool) ?? 'tool',
    role: part.tool === 'task' || part.tool === 'subagent' ? 'delegation' : null,
    input: asText(state.input),
    output: asText(state.output),
    error: asText(state.error),
    exitCode,
    status: exitCode ? 'error' : wasKilled ? 'unknown' : status,
    images: imagesOf(asObjects(state.attachments)),
    startedAt: asTime(at(state, 'time', 'start')),
    endedAt: asTime(at(state, 'time', 'end')),
    attributes: knownSettings({
      sessionId: at(state, 'metadata', 'sessionId') ?? at(state, 'metadata', 'sessionID'),
    }),
  };
}

/** Older versions count reasoning inside `output` for most providers, and newer ones beside it: `total` tells which. */
function usageOfStep(step: JsonObject): Usage | null {
  const tokens = asObject(step.tokens);
  const cached = at(tokens, 'cache', 'read');
  const input = sumKnown(tokens.input, cached, at(tokens, 'cache', 'write'));
  const withReasoning = sumKnown(tokens.output, tokens.reasoning);
  const isApart =
    asNumber(tokens.total) === sumKnown(input, withReasoning) ||
    (asNumber(tokens.reasoning) ?? 0) > (asNumber(tokens.output) ?? 0);
  // opencode writes a cost of 0 where it knows no price.
  return usageOf({
    input,
    cached,
    output: isApart ? withReasoning : tokens.output,
    costUsd: step.cost || null,
  });
}

function ofType(parts: JsonObject[], type: string): JsonObject[] {
  return parts.filter((part) => part.type === type);
}

function textOf(parts: JsonObject[]): string | null {
  return joinTexts(parts.map((part) => asString(part.text)));
}

function imagesOf(parts: JsonObject[]): InlineImage[] {
  return ofType(parts, 'file').flatMap((part) => imageFromDataUrl(part.url) ?? []);
}
