// Finds the conversations in a file: a bare list, one message a line, or lists wrapped in objects.
import { namedGrade } from '../grading';
import type { RunDraft, SourceFile } from '../importer';
import { tryParseJson } from '../json';
import { statedScores } from '../stated-scores';
import { asArray, asId, asObject, asString, at, isObject, type JsonObject } from '../values';

export interface Conversation {
  entries: unknown[];
  /** The object around the list. Empty where the list is bare. */
  wrapper: JsonObject;
}

type EntryTest = (entry: unknown) => boolean;

const LIST_KEYS = [
  'messages',
  'history',
  'chat_history',
  'conversation',
  'conversations',
  'trajectory',
  'input',
  'items',
  'contents',
  'message_thread',
];

/** The first that a record has is its grade. */
const HEADLINES = ['resolved', 'passed', 'reward'];

/** The first conversation among a file's first records. */
export function peekConversation(file: SourceFile, isEntry: EntryTest): Conversation | null {
  const records = file.peek();
  const wrapped = records.map((record) => wrappedConversation(record, isEntry)).find(Boolean);
  return wrapped ?? (holdsEntries(records, isEntry) ? { entries: records, wrapper: {} } : null);
}

export function* readConversations(
  file: SourceFile,
  isEntry: EntryTest,
  report: (message: string) => void,
): Iterable<Conversation> {
  if (!file.peek().some((record) => wrappedConversation(record, isEntry))) {
    yield { entries: Array.from(file.records(), ({ value }) => value), wrapper: {} };
    return;
  }
  for (const { value, index } of file.records()) {
    const conversation = wrappedConversation(value, isEntry);
    if (conversation) yield conversation;
    else report(`Record ${index + 1} holds no list of messages.`);
  }
}

/** What the object around a list says of its run. `success` is the agent's own word, and is not a grade. */
export function wrapperFields(wrapper: JsonObject): RunDraft {
  const fields = { ...asObject(wrapper.metadata), ...wrapper };
  return {
    sourceId: asId(fields.conversation_id ?? fields.session_id ?? fields.trace_id),
    // A bare `id` is often a row's number, which other files use too.
    trial: asId(fields.id),
    task: asId(fields.task_id ?? fields.instance_id ?? fields.question_ID),
    taskText: asString(fields.question) ?? asString(fields.task) ?? undefined,
    harness: asString(fields.harness),
    model: asString(fields.model ?? fields.modelId) ?? undefined,
    ...gradeIn(fields),
  };
}

/** A headline with no value is a run that waits for its grade. */
function gradeIn(fields: JsonObject): RunDraft {
  const scores = statedScores(fields);
  if (scores.length === 0) return {};
  const headline = HEADLINES.find((name) => scores.some((score) => score.name === name)) ?? null;
  const grade = namedGrade(scores, headline);
  return grade.score === null ? { ...grade, outcome: 'unknown' } : grade;
}

function wrappedConversation(record: unknown, isEntry: EntryTest): Conversation | null {
  if (Array.isArray(record)) return holdsEntries(record, isEntry) ? { entries: record, wrapper: {} } : null;
  if (!isObject(record)) return null;
  const wrapper = {
    ...asObject(record.body),
    ...asObject(record.request),
    ...autoGenHolder(record),
    ...record,
  };
  // A Responses request may give its one prompt as text.
  const output = asArray(wrapper.output ?? at(wrapper, 'response', 'output'));
  if (typeof wrapper.input === 'string' && holdsEntries(output, isEntry)) {
    return { entries: [{ role: 'user', content: wrapper.input }], wrapper };
  }
  for (const key of LIST_KEYS) {
    const entries = listAt(wrapper, key);
    if (holdsEntries(entries, isEntry)) return { entries, wrapper };
  }
  return null;
}

/** Where AutoGen Studio's result, an agent's saved state or a team's keeps its messages. */
function autoGenHolder(record: JsonObject): JsonObject {
  const manager = Object.values(asObject(record.agent_states)).find((state) => at(state, 'message_thread'));
  return asObject(record.task_result ?? record.llm_context ?? manager);
}

function listAt(wrapper: JsonObject, key: string): unknown[] {
  const list = wrapper[key];
  // Tables of traces keep the list as JSON text in a column.
  return asArray(typeof list === 'string' && list.startsWith('[') ? tryParseJson(list) : list);
}

function holdsEntries(list: readonly unknown[], isEntry: EntryTest): boolean {
  return list.length > 0 && list.filter(isEntry).length * 2 > list.length;
}
