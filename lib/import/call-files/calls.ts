// Finds the calls among a log's files: in a folder for each (`turn-3/request.json`), side by side (`003_request.json`),
// or with the request and the response in one file.
import { tryParseJson } from '../json';
import { isMessage } from '../messages/read';
import type { RunFolder } from '../run-folder';
import { assembleStream, isEventStream } from '../streamed-reply';
import { asArray, asObject, isObject, type JsonObject } from '../values';

const REQUEST = /(?<![a-z])(?:request|req|input)(?=[^a-z/]*\.json$)|(?<![a-z])requests(?=\/[^/]*\.json$)/g;
const RESPONSE_WORDS: Record<string, string[]> = {
  request: ['response'],
  requests: ['responses'],
  req: ['res', 'resp'],
  input: ['output'],
};
const RESPONSE_ENDINGS = ['.json', '.sse', '.txt'];
const TOOL_RESULTS = /(?:^|[/._-])tool[-_]?(?:results?|outputs?)[^a-z/]*\.json$/;

export interface Call {
  request: JsonObject;
  requestPath: string;
  /** Null where the run ended before it came. */
  response: JsonObject | null;
  responsePath: string;
  /** A file with what the response's tool calls gave. */
  resultsPath: string | undefined;
}

/** In the order of `paths`. */
export function findCalls(run: RunFolder, paths: string[]): Call[] {
  const paired = pairedCalls(run, paths);
  return paired.length > 0 ? paired : wholeCalls(run, paths);
}

export const isRequestPath = (path: string): boolean => path.match(REQUEST) !== null;

export function pathsOf({ requestPath, responsePath, resultsPath }: Call): string[] {
  return [requestPath, responsePath, resultsPath ?? []].flat();
}

function pairedCalls(run: RunFolder, paths: string[]): Call[] {
  const stem = (path: string): string => path.replace(/[a-z][a-z_-]*(?=[^a-z/]*\.json$)/, '');
  const results = new Map(paths.filter((path) => TOOL_RESULTS.test(path)).map((path) => [stem(path), path]));
  return paths.flatMap((requestPath) => {
    const words = RESPONSE_WORDS[requestPath.match(REQUEST)?.[0] ?? ''];
    const request = words && bodyOf(run.object(requestPath));
    if (!words || !request || historyOf(request).length === 0) return [];
    const names = words.flatMap((word) =>
      RESPONSE_ENDINGS.map((ending) => requestPath.replace(REQUEST, word).replace(/\.json$/, ending)),
    );
    const responsePath = names.find((name) => run.file(name)) ?? requestPath;
    const response = responsePath === requestPath ? null : responseAt(run, responsePath);
    return [{ request, requestPath, response, responsePath, resultsPath: results.get(stem(requestPath)) }];
  });
}

function responseAt(run: RunFolder, path: string): JsonObject | null {
  const text = run.text(path) ?? '';
  if (isEventStream(text)) return bodyOf(text);
  const isPlain = !path.endsWith('.json') && !isObject(tryParseJson(text));
  return isPlain ? { role: 'assistant', content: text } : bodyOf(run.object(path));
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

/** A proxy saves the body beside the headers, parsed or as it came. */
export function bodyOf(saved: unknown): JsonObject | null {
  if (typeof saved === 'string')
    return isEventStream(saved) ? assembleStream(saved).body : bodyOf(tryParseJson(saved));
  if (!isObject(saved)) return null;
  return bodyOf(saved.body) ?? saved;
}

export function historyOf(request: JsonObject): JsonObject[] {
  return asArray(request.messages ?? request.input ?? request.contents)
    .filter(isMessage)
    .map(asObject);
}
