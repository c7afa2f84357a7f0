// Turns the messages of `api_conversation_history.json` into spans.
import type { Span, Usage } from '@/lib/trace/span';
import { INTERRUPTED } from '../coding-session/draft';
import { joinTexts, readContent } from '../content';
import { roleOfTool } from '../final-answer';
import { toolCallsOf } from '../messages/read';
import { reportedUsage } from '../stated-usage';
import { asTime } from '../time';
import type { Entry, Transcript } from '../transcript';
import { sumKnown } from '../usage';
import { asId, asObject, asObjects, asString, at, type JsonObject } from '../values';
import { readResult, skippedTool, splitHeading } from './tool-result';
import type { Request, UiLog } from './ui-messages';
import { readReply, TOOLS } from './xml-calls';

/** How Cline ends, or stands in for, a reply that it did not get whole. */
const STOPPED = /\[Response interrupted by user\]$/;
const BROKEN = /\[Response interrupted by API Error\]$|^Failure: I did not provide a response\.$/;
/** How Cline opens the text that it adds to a user's message. */
const INJECTED =
  /^\s*(?:<(?:environment_details|explicit_instructions|hook_context)\b|# |\[(?:ERROR|TASK RESUMPTION|NOTE)\]|The user (?:has )?provided )/;
const TYPED = /<(task|feedback|user_message)>/;
/** Their results come when the user answers, so the wait is no work of theirs. */
const ASKING_TOOLS = /^(?:attempt_completion|ask_followup_question|plan_mode_respon)/;

export function blocksOf(content: unknown): JsonObject[] {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : asObjects(content);
}

/** `models` are the task's changes of model, each with its time. */
export function addHistory(
  transcript: Transcript,
  messages: JsonObject[],
  log: UiLog,
  models: JsonObject[],
): void {
  messages.forEach((message, index) => {
    const requests = log.requests.get(index) ?? [];
    if (message.role !== 'assistant') {
      const time = asTime(message.ts) ?? log.requests.get(index + 1)?.[0]?.startedAt ?? null;
      addUserMessage(transcript, message, { index, startedAt: time, endedAt: time });
      addUnanswered(transcript, requests);
      return;
    }
    const request = requests.at(-1);
    addUnanswered(transcript, requests.slice(0, -1));
    const asides = request?.asides ?? [];
    // A failure is shown after its reply broke off, and is then the reply's own.
    const isBroken = BROKEN.test(readContent(message.content).text ?? '');
    const failures = asides.filter(({ kind }) => kind === 'llm');
    for (const { entry } of isBroken ? [] : failures) transcript.llm(entry);
    const startedAt =
      (isBroken ? null : failures.at(-1)?.entry.endedAt) ??
      request?.startedAt ??
      asTime(messages[index - 1]?.ts);
    addReply(transcript, message, messages[index + 1], {
      index,
      startedAt,
      endedAt: asTime(message.ts),
      model: asString(at(message, 'modelInfo', 'modelId')) ?? modelAt(startedAt, models),
      usage: request?.usage ?? usageOfMetrics(asObject(message.metrics)),
      ...(isBroken && { status: 'error', error: request?.failure ?? failures[0]?.entry.error }),
    });
    for (const { kind, entry } of asides) if (kind === 'other') transcript.add(kind, entry);
  });
  addUnanswered(transcript, log.requests.get(messages.length) ?? []);
  // Cline stops at this call, and answers it only where the task goes on.
  for (const span of transcript.spans)
    if (span.role === 'final-answer' && span.status === 'pending') span.status = 'ok';
}

function addUnanswered(transcript: Transcript, requests: Request[]): void {
  for (const { startedAt, usage, failure, asides } of requests) {
    const entry = { index: null, id: `ui-${startedAt}`, startedAt, usage, error: failure };
    if (usage || (failure && asides.length === 0))
      transcript.llm({ ...entry, status: failure ? 'error' : 'pending' });
    for (const aside of asides) transcript.add(aside.kind, aside.entry);
  }
}

function addReply(
  transcript: Transcript,
  message: JsonObject,
  next: JsonObject | undefined,
  entry: Entry,
): void {
  const content = readContent(message.content);
  const native = toolCallsOf(message);
  // A result's heading also names a tool that is newer than our list.
  const answered = blocksOf(next?.content).flatMap(
    ({ text }) => splitHeading(asString(text) ?? '')?.name ?? [],
  );
  const reply = readReply(content.text ?? '', new Set(native.length > 0 ? [] : [...TOOLS, ...answered]));
  const isStopped = STOPPED.test(content.text ?? '');
  transcript.llm({
    ...entry,
    output: reply.text,
    reasoning: joinTexts([content.reasoning, reply.reasoning]),
    ...(isStopped && { status: 'skipped', attributes: { ...INTERRUPTED } }),
  });
  for (const call of [...native, ...reply.calls]) {
    const status = isStopped || entry.status === 'error' ? 'skipped' : 'pending';
    transcript.call({
      ...call,
      index: entry.index,
      role: roleOfTool(call.name ?? null),
      startedAt: entry.endedAt,
      status,
    });
  }
}

/** A result is a `tool_result` block, a text that opens with its heading, or the blocks after a heading of its own. */
function addUserMessage(transcript: Transcript, message: JsonObject, entry: Entry): void {
  let result: Span | null = null;
  let isBodyNext = false;
  for (const block of blocksOf(message.content)) {
    const isResultBlock = block.type === 'tool_result';
    const { text, images } = readContent(isResultBlock ? block.content : block);
    const said = text ?? '';
    const [heading, skipped] = [splitHeading(said), skippedTool(said)];
    const isAnswer =
      result === null && !INJECTED.test(said) && !TYPED.test(said) && transcript.pendingCall(null);
    if (isResultBlock || heading || (!skipped && isAnswer)) {
      const callId = isResultBlock ? asId(block.tool_use_id) : null;
      const name = heading?.name ?? transcript.pendingCall(callId)?.name ?? 'tool';
      const body = heading?.body ?? said;
      const ending = {
        ...readResult(name, body),
        ...(block.is_error === true && { status: 'error' as const }),
      };
      const endedAt = ASKING_TOOLS.test(name) ? null : entry.endedAt;
      result = transcript.result(transcript.pendingCall(callId) ? callId : null, {
        ...ending,
        index: entry.index,
        name,
        images,
        endedAt,
      });
      isBodyNext = !isResultBlock && body === '';
      if (name === 'attempt_completion' && TYPED.test(body)) addSaid(transcript, body, entry);
    } else if (skipped && transcript.pendingCall(null, skipped)) {
      transcript.result(null, { index: entry.index, name: skipped, status: 'skipped', output: said });
    } else if (result && text === null) result.images = result.images.concat(images);
    else if (result && isBodyNext && !said.startsWith('<environment_details>')) {
      Object.assign(result, readResult(result.name, said));
      if (result.role === 'final-answer' && TYPED.test(said)) addSaid(transcript, said, entry);
      isBodyNext = false;
    } else if (text !== null || images.length > 0) addSaid(transcript, said, { ...entry, images });
  }
}

/** What the user typed is in a tag. The rest is Cline's, such as the files that the user mentioned. */
function addSaid(transcript: Transcript, text: string, entry: Entry): void {
  const opening = text.startsWith('<environment_details>') ? null : TYPED.exec(text);
  const end = opening ? text.indexOf(`</${opening[1]}>`, opening.index) : -1;
  if (!opening || end === -1) return void transcript.context({ ...entry, input: asString(text) });
  const added = joinTexts([
    text.slice(0, opening.index).trim(),
    text.slice(end + opening[0].length + 1).trim(),
  ]);
  transcript.user({ ...entry, input: text.slice(opening.index + opening[0].length, end).trim() });
  if (added !== null) transcript.context({ ...entry, images: [], input: added });
}

/** `cached` is beside `prompt`, and adds the cache's writes to its reads, so the reads alone are not known. */
function usageOfMetrics({ tokens, cost }: JsonObject): Usage | null {
  const { prompt, completion, cached } = asObject(tokens);
  return reportedUsage({
    input: sumKnown(prompt, cached),
    cached: cached === 0 ? 0 : null,
    output: completion,
    costUsd: cost,
  });
}

function modelAt(time: number | null, models: JsonObject[]): string | null {
  if (time === null && new Set(models.map(({ model_id }) => model_id)).size > 1) return null;
  return asString((models.findLast(({ ts }) => (asTime(ts) ?? 0) <= (time ?? 0)) ?? models[0])?.model_id);
}
