// A harness's log that is a request and a response for each call of the model, in any provider's shape: in a folder for
// each call (`turn-3/request.json`), side by side (`003_request.json`), or both in one file.
import type { Span } from '@/lib/trace/span';
import { readContent } from './content';
import { exitCodeInText } from './exit-in-text';
import { statusOfExit } from './exit-status';
import type { HarnessTrace } from './harness-trace';
import { jsonText, tryParseJson } from './json';
import { addMessage, isMessage, resultBlocksOf } from './messages/read';
import { roleOf, unwrapMessage } from './messages/roles';
import { readToolDefinitions } from './messages/tools';
import type { RunFolder } from './run-folder';
import { Transcript } from './transcript';
import { asArray, asId, asObject, asString, at, isObject, type JsonObject } from './values';

const REQUEST = /(?<![a-z])(?:request|req|input)(?=[^a-z/]*\.json$)|(?<![a-z])requests(?=\/[^/]*\.json$)/g;
const RESPONSE_WORDS: Record<string, string[]> = {
  request: ['response'],
  requests: ['responses'],
  req: ['res', 'resp'],
  input: ['output'],
};
const TOOL_RESULTS = /(?:^|[/._-])tool[-_]?(?:results?|outputs?)[^a-z/]*\.json$/;

interface Call {
  request: JsonObject;
  requestPath: string;
  /** Null where the run ended before it came. */
  response: JsonObject | null;
  responsePath: string;
  /** A file with what the response's tool calls gave. */
  resultsPath: string | undefined;
}

/** Null where `paths` hold no such calls. They are read in the order given. */
export function readCallFiles(run: RunFolder, paths: string[]): HarnessTrace | null {
  const paired = pairedCalls(run, paths);
  const calls = paired.length > 0 ? paired : wholeCalls(run, paths);
  const [first] = calls;
  if (!first) return null;
  const log = new CallLog();
  calls.forEach((call, index) => {
    log.addRequest(call, index);
    log.addResponse(call, index);
    const results = call.resultsPath ? run.attempt(call.resultsPath, (file) => file.json()) : null;
    for (const result of asArray(results)) log.addResult(asObject(result), index);
  });
  const tools = readToolDefinitions(calls.find(({ request }) => request.tools)?.request.tools);
  return {
    drafts: [{ spans: log.transcript.spans, tools }],
    paths: [
      ...new Set(
        calls.flatMap((call) => [call.requestPath, call.responsePath, call.resultsPath ?? []].flat()),
      ),
    ],
  };
}

function pairedCalls(run: RunFolder, paths: string[]): Call[] {
  const stem = (path: string): string => path.replace(/[a-z][a-z_-]*(?=[^a-z/]*\.json$)/, '');
  const results = new Map(paths.filter((path) => TOOL_RESULTS.test(path)).map((path) => [stem(path), path]));
  return paths.flatMap((requestPath) => {
    const words = RESPONSE_WORDS[requestPath.match(REQUEST)?.[0] ?? ''];
    const request = words && bodyOf(run.object(requestPath));
    if (!words || !request || historyOf(request).length === 0) return [];
    const names = words.map((word) => requestPath.replace(REQUEST, word));
    const responsePath = names.find((name) => run.file(name)) ?? requestPath;
    const response = responsePath === requestPath ? null : bodyOf(run.object(responsePath));
    return [{ request, requestPath, response, responsePath, resultsPath: results.get(stem(requestPath)) }];
  });
}

/** One such file alone is a message list, which has a reader of its own. */
function wholeCalls(run: RunFolder, paths: string[]): Call[] {
  const calls = paths
    .filter((path) => /\d[^/]*(?:\/[^/]*)?\.json$/.test(path))
    .flatMap((path) => {
      const whole = asObject(tryParseJson(run.text(path) ?? ''));
      const request = bodyOf(whole.request) ?? whole;
      if (!('response' in whole) || historyOf(request).length === 0) return [];
      return [
        {
          request,
          requestPath: path,
          response: bodyOf(whole.response),
          responsePath: path,
          resultsPath: undefined,
        },
      ];
    });
  return calls.length > 1 ? calls : [];
}

/** A proxy saves the body beside the headers. */
function bodyOf(saved: unknown): JsonObject | null {
  if (!isObject(saved)) return null;
  return isObject(saved.body) ? saved.body : saved;
}

function historyOf(request: JsonObject): JsonObject[] {
  return asArray(request.messages ?? request.input ?? request.contents)
    .filter(isMessage)
    .map(asObject);
}

const isResult = (message: JsonObject): boolean =>
  roleOf(unwrapMessage(message)) === 'tool' || /_output$/.test(asString(message.type) ?? '');

const isModels = (message: JsonObject): boolean =>
  roleOf(unwrapMessage(message)) === 'assistant' || /_call$|^reasoning$/.test(asString(message.type) ?? '');

/** Each request repeats the conversation so far. Replies are taken from the responses, which have their usage. */
class CallLog {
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
