// A log that is a request and a response for each call of the model, in any shape that message lists have: in a trial,
// or as a folder of its own. Ignored: headers.
import { readContent } from '../content';
import type { HarnessTrace } from '../harness-trace';
import type { FolderImporter, SourceFolder } from '../importer';
import { jsonText } from '../json';
import { messageList } from '../messages';
import { readToolDefinitions } from '../messages/tools';
import { RunFolder } from '../run-folder';
import { asArray, asObject, type JsonObject } from '../values';
import { bodyOf, findCalls, historyOf, isRequestPath, pathsOf } from './calls';
import { CallLog } from './conversation';

/** A request, a response and the tools' results. */
const MOST_PARTS = 3;

export const callFiles: FolderImporter = {
  format: messageList.format,
  title: 'Folder of requests and responses',
  detect: holdsOneConversation,
  read(folder, context) {
    const run = new RunFolder(folder, context);
    const drafts = readCallFiles(run, run.paths(''))?.drafts ?? [];
    return drafts.map((draft) => ({ ...draft, warnings: run.warnings }));
  },
};

/** Null where `paths` hold no such calls. They are read in the order given. */
export function readCallFiles(run: RunFolder, paths: string[]): HarnessTrace | null {
  const calls = findCalls(run, paths);
  if (calls.length === 0) return null;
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
    paths: [...new Set(calls.flatMap(pathsOf))],
  };
}

/**
 * Its JSON files differ only in their numbers and in what part of a call they hold, and each request goes on from the one
 * before it. Any other folder of requests may be many runs, and its files are read one by one.
 */
function holdsOneConversation(folder: SourceFolder): boolean {
  const start = folder.path === '' ? 0 : folder.path.length + 1;
  const files = folder.files().filter(({ name }) => /\.jsonl?$/.test(name));
  const shapes = new Set(files.map(({ path }) => path.slice(start).replace(/\d+/, '#')));
  const [shape, other] = [...shapes].filter(isRequestPath);
  if (shape === undefined || other !== undefined || shapes.size > MOST_PARTS) return false;
  // Leaves a log that lies deeper to the folder that holds it, so that what lies beside it is still read.
  if (shape.split('/').length > 2 || /^(?!requests\/)[^#]*\//.test(shape)) return false;
  const histories = files
    .filter(({ path }) => isRequestPath(path.slice(start)))
    .sort((a, b) => a.path.localeCompare(b.path, 'en', { numeric: true }))
    .map((file) => historyOf(bodyOf(file.peek()[0]) ?? {}));
  const [first = [], ...later] = histories;
  // A client moves its cache marks from call to call, and writes a marked text as a list of parts.
  const opening = (history: JsonObject[]): string =>
    jsonText(history.slice(0, first.length).map((message) => readContent(message.content ?? message)));
  return (
    first.length > 0 &&
    later.length > 0 &&
    [...shapes].every((each) => each.includes('#')) &&
    later.every((history) => history.length > first.length && opening(history) === opening(first))
  );
}
