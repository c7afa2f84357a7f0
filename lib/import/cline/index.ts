// Cline's tasks.
//
// Reads: `api_conversation_history.json`, with tool calls as XML in a reply's text or as blocks; `ui_messages.json`
// beside it, for times, tokens, costs and failed requests; and `task_metadata.json`, for the model and the version.
// Ignores: checkpoints, the focus chain's list, and `context_history.json`, which shortens what is sent again.
// Source: cline/cline, src/shared/messages/content.ts, src/shared/ExtensionMessage.ts and src/core/task/.
// To get a file: copy `~/.cline/data/tasks/<task>/`, or `tasks/<task>/` from the extension's global storage,
// `saoudrizwan.claude-dev`.
import { digest } from '@/lib/trace/digest';
import type { Ending } from '@/lib/trace/run';
import type { Span } from '@/lib/trace/span';
import { sessionDraft, sessionImporter } from '../coding-session/draft';
import { timeRange } from '../finish/derive';
import type { ImportContext, SourceFile } from '../importer';
import { Transcript } from '../transcript';
import { asObject, asObjects, asString, at, type JsonObject } from '../values';
import { addHistory, blocksOf } from './history';
import { isUiMessage, readUiLog } from './ui-messages';

const HISTORY = 'api_conversation_history.json';
const UI_LOGS = ['ui_messages.json', 'claude_messages.json'];
const METADATA = 'task_metadata.json';
const CONTEXT_EDITS = 'context_history.json';
/** A task's id, and its folder's name, is the time at which it was made. */
const TASK_ID = /^\d{13}$/;
/** Roo Code and Kilo Code, its forks, name their modes so. */
const FORKS_MODE = /# Current Mode\n<slug>/;

export const cline = sessionImporter({
  format: 'cline',
  title: 'Cline task',
  detect(file) {
    const first = asObject(file.peek()[0]);
    return (
      isUiMessage(first) || (hasClineLayout(file) && !textsOf(first).some((text) => FORKS_MODE.test(text)))
    );
  },
  *read(file, context) {
    if (isUiMessage(asObject(file.peek()[0]))) {
      if (context.folder.file(HISTORY)) return;
      throw new Error(
        `It holds only what Cline showed its user. Bring it with ${HISTORY}, from the same folder.`,
      );
    }
    const messages = Array.from(file.records(), ({ value }) => asObject(value));
    const beside = (name: string): JsonObject[] =>
      isTheHistory(file, context) ? companion(name, context) : [];
    const log = readUiLog(UI_LOGS.flatMap(beside), messages);
    const [metadata] = beside(METADATA);
    beside(CONTEXT_EDITS);

    const transcript = new Transcript({ file: file.name });
    addHistory(transcript, messages, log, asObjects(metadata?.model_usage));
    const draft = sessionDraft(transcript.spans);
    const { startedAt, endedAt } = timeRange(transcript.spans);
    yield {
      ...draft,
      // The file has no id. Its first message holds the task, the folder and the time, and stays as the task grows.
      id: digest(messages.slice(0, 2).map(({ content }) => content)),
      sourceId: TASK_ID.test(context.folder.name) ? context.folder.name : null,
      harness: 'cline',
      harnessVersion: asString(asObjects(metadata?.environment_history).at(-1)?.cline_version),
      startedAt,
      endedAt: Math.max(endedAt ?? 0, log.endedAt ?? 0) || null,
      ending: log.ending ?? completionOf(transcript.spans) ?? draft.ending,
    };
  },
});

/** A list of messages whose first holds the task in its tag, and then Cline's account of the workspace. */
export function hasClineLayout(file: SourceFile): boolean {
  const [first, second] = file.peek();
  const texts = at(first, 'role') === 'user' ? textsOf(asObject(first)) : [];
  const hasDetails = texts.some((text) => text.includes('<environment_details>'));
  const hasTask = texts.some((text) => /<(?:task|user_message)>/.test(text));
  return hasTask && (hasDetails || at(second, 'modelInfo', 'providerId') !== undefined);
}

function textsOf(message: JsonObject): string[] {
  return blocksOf(message.content).flatMap(({ text }) => asString(text) ?? []);
}

/** Of several histories in one folder, the files beside them belong to the one with Cline's own name. */
function isTheHistory(file: SourceFile, { folder }: ImportContext): boolean {
  return file.name === HISTORY || folder.file(HISTORY) === null;
}

function companion(name: string, context: ImportContext): JsonObject[] {
  const file = context.folder.file(name);
  if (!file) return [];
  context.consume(file);
  return Array.from(file.records(), ({ value }) => asObject(value));
}

function completionOf(spans: Span[]): Ending | null {
  const last = spans.findLast(({ kind }) => kind === 'llm' || kind === 'tool');
  return last?.role === 'final-answer' && last.status === 'ok' ? { kind: 'finished', name: last.name } : null;
}
