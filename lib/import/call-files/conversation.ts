// Makes one conversation of calls whose requests each repeat it so far.
import type { Span } from '@/lib/trace/span';
import { readContent } from '../content';
import { exitCodeInText } from '../exit-in-text';
import { statusOfExit } from '../exit-status';
import { jsonText } from '../json';
import { addMessage, resultBlocksOf } from '../messages/read';
import { roleOf, unwrapMessage } from '../messages/roles';
import { Transcript } from '../transcript';
import { asId, asString, at, type JsonObject } from '../values';
import { historyOf, type Call } from './calls';

const isResult = (message: JsonObject): boolean =>
  roleOf(unwrapMessage(message)) === 'tool' || /_output$/.test(asString(message.type) ?? '');

const isModels = (message: JsonObject): boolean =>
  roleOf(unwrapMessage(message)) === 'assistant' || /_call$|^reasoning$/.test(asString(message.type) ?? '');

/** Replies are taken from the responses, which have their usage. */
export class CallLog {
  readonly transcript = new Transcript({ file: '' });
  private readonly said = new Set<string>();
  private lastHistory = '';
  private file = '';

  addRequest({ request, requestPath }: Call, index: number): void {
    const history = historyOf(request);
    const text = jsonText(history);
    const isRetry = text === this.lastHistory;
    const isFirst = this.lastHistory === '';
    this.lastHistory = text;
    this.file = requestPath;
    if (isRetry) return;
    const system = readContent(request.system ?? request.instructions).text;
    if (isFirst && system !== null) this.add({ role: 'system', content: system }, index);
    const lastReply = history.findLastIndex(isModels);
    history.forEach((message, position) => {
      const words =
        isModels(message) || isResult(message) ? null : readContent(unwrapMessage(message).content).text;
      const isNew = words !== null && !this.said.has(words);
      if (words !== null) this.said.add(words);
      if (isFirst) return this.add(message, index);
      if (isResult(message)) return this.addResult(message, index);
      for (const block of resultBlocksOf(unwrapMessage(message))) this.addResult(block, index);
      if (words === null) return;
      if (position > lastReply && (isNew || lastReply !== -1))
        this.add({ role: roleOf(unwrapMessage(message)), content: words }, index);
      // A message that appears in the middle of the history stands for steps that the harness has taken out.
      else if (isNew) this.place(this.transcript.context({ index, role: 'compaction', output: words }));
    });
  }

  addResponse({ request, response, responsePath }: Call, index: number): void {
    this.file = responsePath;
    const model = asString(request.model);
    const error = asString(at(response, 'error', 'message') ?? response?.error);
    if (response !== null && error === null) this.add(response, index);
    else this.place(this.transcript.llm({ index, model, error, status: error ? 'error' : 'pending' }));
  }

  /** Passes over a result that its call has already. */
  addResult(result: JsonObject, index: number): void {
    const callId = asId(result.tool_use_id ?? result.tool_call_id ?? result.call_id);
    const call = this.transcript.pendingCall(callId);
    if (!call) return;
    this.add(
      isResult(result) ? result : { role: 'tool', content: [{ type: 'tool_result', ...result }] },
      index,
    );
    call.exitCode ??= exitCodeInText(call.output);
    // A harness of one's own often never sets `is_error`, so its absence shows no success.
    if (call.status !== 'error' && (call.exitCode !== null || result.is_error !== false))
      call.status = statusOfExit(call.exitCode);
  }

  private add(message: JsonObject, index: number): void {
    const known = this.transcript.spans.length;
    addMessage(this.transcript, message, index);
    for (const span of this.transcript.spans.slice(known)) this.place(span);
  }

  private place(span: Span): void {
    span.source = { ...span.source, file: this.file };
  }
}
