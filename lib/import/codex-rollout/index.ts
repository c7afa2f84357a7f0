// Codex CLI rollouts.
//
// Reads: response items with their usage, exit codes and images; errors, interruptions and compaction; the rollouts of
// subagents that come in the same bundle; the older layout, in which items have no envelope; and the first
// CLI's, one document of `session` and `items`.
// Ignores: events that repeat an item, encrypted reasoning, rate limits and repository snapshots.
// The history that a fork has copied is shown, and not counted.
// Source: openai/codex, codex-rs/protocol/src/protocol.rs and models.rs.
// To get a file: copy `~/.codex/sessions/<year>/<month>/<day>/rollout-*.jsonl`.
import { knownSettings, sessionDraft, sessionImporter } from '../coding-session/draft';
import { pathFrom, sessionFile, subagentFiles, type SessionLayout } from '../coding-session/family';
import { readLines, type Line } from '../coding-session/lines';
import { Subagents } from '../coding-session/subagents';
import type { SourceFile } from '../importer';
import { jsonText } from '../json';
import { isResponseItem } from '../messages/responses';
import { Transcript } from '../transcript';
import { asObject, asObjects, asString, at, isObject, type JsonObject } from '../values';
import { CodexConversation } from './conversation';
import { copiedLines, forkedFrom, holdsCopiedHistory } from './forks';

/** Each type of line, with a field that its payload always has. */
const LINE_TYPES = new Map<unknown, string>([
  ['session_meta', 'id'],
  ['response_item', 'type'],
  ['event_msg', 'type'],
  ['turn_context', 'cwd'],
]);

const LAYOUT: SessionLayout = {
  header(file) {
    const meta = metaOf(file);
    const id = asString(meta.id);
    return id === null ? null : { ids: [id], parentId: parentOf(meta) };
  },
  home: (folder) => folder.replace(/(?<=^|\/)\d{4}\/\d\d\/\d\d\/$/, ''),
};

export const codexRollout = sessionImporter({
  format: 'codex',
  title: 'Codex CLI rollout',
  detect(file) {
    const lines = asObjects(file.peek());
    const isEnveloped = lines.some(({ type, payload }) => (LINE_TYPES.get(type) ?? '') in asObject(payload));
    return isEnveloped || ((lines.some(isBareItem) || itemsOf(file) !== null) && 'id' in metaOf(file));
  },
  *read(file, context) {
    const children = subagentFiles(file, context, LAYOUT);
    if (children === null) return;
    const lines = itemsOf(file) ?? readLines(file);
    const transcript = new Transcript({ file: file.name });
    const from = forkedFrom(lines);
    const parent =
      from === null || from === metaOf(file).id ? null : sessionFile(from, file, context, LAYOUT);
    const copies = copiedLines(lines, parent ? readLines(parent) : []);
    parent?.release();
    const indexes = new Set(copies.map(({ index }) => index));
    const counts = new Set(
      copies.map(({ value }) => value).filter((line) => at(line, 'payload', 'type') === 'token_count'),
    );
    new CodexConversation(transcript, (line) => counts.has(line)).read(lines);
    addSubagents(transcript, file, lines, children);

    const meta = metaOf(file);
    const settings = asObject(lines.find(({ value }) => value.type === 'turn_context')?.value.payload);
    const sandbox = asObject(settings.sandbox_policy);
    yield {
      ...sessionDraft(transcript.spans, { file: file.name, indexes, from }),
      sourceId: asString(meta.id),
      harness: 'codex',
      harnessVersion: asString(meta.cli_version),
      model: asString(settings.model) ?? undefined,
      environment: knownSettings({
        cwd: meta.cwd,
        gitBranch: at(meta, 'git', 'branch'),
        sandbox: sandbox.type ?? sandbox.mode,
        approvalPolicy: settings.approval_policy,
        reasoningEffort: settings.effort,
      }),
    };
  },
});

function isBareItem(line: JsonObject): boolean {
  return (
    line.record_type === 'state' || isResponseItem(line) || (line.type === 'message' && 'content' in line)
  );
}

function metaOf(file: SourceFile): JsonObject {
  const [record] = file.peek();
  const first = asObject(at(record, 'session') ?? record);
  if (first.type === 'session_meta') return asObject(first.payload);
  return 'instructions' in first && 'timestamp' in first && !('type' in first) && !('input' in first)
    ? first
    : {};
}

function itemsOf(file: SourceFile): Line[] | null {
  const { session, items } = asObject(file.peek()[0]);
  if (!isObject(session) || !Array.isArray(items)) return null;
  return items.map((item, index) => ({ index, value: asObject(item) }));
}

function parentOf(meta: JsonObject): string | null {
  return asString(
    meta.parent_thread_id ?? at(meta, 'source', 'subagent', 'thread_spawn', 'parent_thread_id'),
  );
}

function addSubagents(transcript: Transcript, file: SourceFile, lines: Line[], children: SourceFile[]): void {
  const subagents = new Subagents(transcript);
  const linesById = new Map([[metaOf(file).id, lines]]);
  const histories = new Map<Line[], Set<string>>();
  for (const child of children) {
    const meta = metaOf(child);
    const id = asString(meta.id) ?? child.name;
    const path = asString(meta.agent_path ?? at(meta, 'source', 'subagent', 'thread_spawn', 'agent_path'));
    const call = transcript.spans.find(
      ({ kind, name, output }) =>
        kind === 'tool' &&
        name.includes('spawn') &&
        (output?.includes(id) || (path && output?.includes(`"${path}"`))),
    );
    const childLines = readLines(child);
    const isFork = holdsCopiedHistory(childLines);
    const parent = linesById.get(parentOf(meta)) ?? lines;
    linesById.set(id, childLines);
    if (isFork && !histories.has(parent))
      histories.set(parent, new Set(parent.map(({ value }) => jsonText(value.payload ?? null))));
    const isCopy = (line: JsonObject): boolean =>
      isFork && histories.get(parent)?.has(jsonText(line.payload ?? null)) === true;
    const name = asString(meta.agent_nickname ?? meta.agent_role);
    subagents.add({ id, name, file: pathFrom(file, child), call }, (branch) =>
      new CodexConversation(branch, isCopy).read(childLines),
    );
  }
}
