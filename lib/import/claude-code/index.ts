// Claude Code sessions.
//
// Reads: session files and the output of `--output-format stream-json` or `json`, with subagents (inline, or in
// `<session>/subagents/`), compaction, API errors, interruptions, hooks' messages and images. A fork's copied history
// and the messages that a later one supersedes are shown, and not counted.
// Ignores: progress lines, file snapshots, titles, partial stream events and line types that it does not know.
// There is no spec for session files: see daaain/claude-code-log, claude_code_log/models.py. The stream's types are
// `SDKMessage` in the Claude Agent SDK's reference.
// To get a file: copy `~/.claude/projects/<project>/<session>.jsonl` with the folder of the same name, or run
// `claude -p --verbose --output-format stream-json PROMPT > run.jsonl`.
import { knownSettings, sessionDraft, sessionImporter } from '../coding-session/draft';
import { pathFrom, subagentFiles, type SessionLayout } from '../coding-session/family';
import { addHelperCall } from '../coding-session/helper-calls';
import { readLines, splitSessions, type Line } from '../coding-session/lines';
import type { ImportContext, RunDraft, SourceFile } from '../importer';
import { Transcript } from '../transcript';
import { asArray, asObjects, asString, type JsonObject } from '../values';
import { ClaudeConversation } from './conversation';
import { authorsIn, copiedLines, type Authors } from './copies';
import { hasClaudeLayout, isClaudeCode } from './detect';
import { withoutReplays } from './replays';
import { helperModels, resultFields } from './result';
import { addSidechains, splitThreads, type Thread } from './sidechains';

const LAYOUT: SessionLayout = {
  header(file) {
    const lines = asObjects(file.peek());
    if (!hasClaudeLayout(lines)) return null;
    const first = lines.find((line) => 'uuid' in line);
    const sessionId = asString(first?.sessionId) ?? firstString(lines, 'sessionId');
    if (first?.isSidechain === true && 'agentId' in first) return { ids: [], parentId: sessionId };
    // A resumed session opens with lines of the one before it. Its subagents know it by its file's name.
    return { ids: [file.name.replace(/\.jsonl$/, ''), sessionId ?? ''], parentId: null };
  },
  home(folder) {
    const parts = folder.split('/');
    const depth = parts.lastIndexOf('subagents');
    return depth === -1
      ? folder
      : parts
          .slice(0, Math.max(0, depth - 1))
          .concat('')
          .join('/');
  },
};

export const claudeCode = sessionImporter({
  format: 'claude-code',
  title: 'Claude Code session',
  detect: (file) => isClaudeCode(asObjects(file.peek())),
  *read(file, context) {
    const sideFiles = subagentFiles(file, context, LAYOUT);
    if (sideFiles === null) return;
    consumeCompanions(file, context);
    const authors = authorsIn(context.folder);
    const sessions = splitSessions(readLines(file), openedSession);
    for (const [position, lines] of sessions.entries()) {
      const sideThreads = (position === 0 ? sideFiles : []).map((side) => sideThread(side, file, context));
      yield readSession(lines, file.name, sideThreads, authors);
    }
  },
});

export function openedSession(line: JsonObject): string | null {
  if (line.subtype === 'init') return asString(line.session_id);
  const isRoot = line.parentUuid === null && line.isSidechain !== true && !line.logicalParentUuid;
  return isRoot ? asString(line.sessionId) : null;
}

export function readSession(
  lines: Line[],
  file: string,
  sideThreads: Thread[] = [],
  authors?: Authors,
): RunDraft {
  const { main, sidechains } = splitThreads(lines, file);
  const transcript = new Transcript({ file });
  const callsByAgent = new Map<string, string>();
  const read = (into: Transcript, thread: Line[]): void =>
    new ClaudeConversation(into, callsByAgent).read(thread);
  read(transcript, main);
  addSidechains(transcript, withoutReplays(main, sidechains.concat(sideThreads)), callsByAgent, read);

  const values = main.map((line) => line.value);
  const newestFirst = values.toReversed();
  const sessionId = firstString(newestFirst, 'sessionId') ?? firstString(newestFirst, 'session_id');
  const agentId = values[0]?.isSidechain === true ? firstString(values, 'agentId') : null;
  const init = values.find((line) => line.subtype === 'init');
  const helpers = helperModels(values, transcript.spans);
  for (const [model, usage] of helpers) addHelperCall(transcript, { index: null, model, usage });
  const draft = sessionDraft(transcript.spans, copiedLines(lines, file, authors));
  return {
    ...draft,
    taskText: commandArguments(draft.taskText ?? '') ?? draft.taskText,
    ...resultFields(values, helpers),
    sourceId: sessionId && agentId ? `${sessionId}/${agentId}` : sessionId,
    harness: 'claude-code',
    harnessVersion: firstString(values, 'version') ?? asString(init?.claude_code_version),
    tools: asArray(init?.tools).flatMap((name) =>
      typeof name === 'string' ? [{ name, description: null, parameters: null }] : [],
    ),
    environment: knownSettings({
      cwd: firstString(values, 'cwd'),
      gitBranch: firstString(values, 'gitBranch'),
      permissionMode: firstString(values, 'permissionMode'),
    }),
  };
}

/** What the user typed after a slash command. */
function commandArguments(prompt: string): string | null {
  if (!prompt.startsWith('<command-')) return null;
  return asString(prompt.split('<command-args>')[1]?.split('</command-args>')[0]);
}

function sideThread(side: SourceFile, session: SourceFile, context: ImportContext): Thread {
  const lines = readLines(side);
  const file = pathFrom(session, side);
  const meta = asObjects(context.folder.file(metaPath(file))?.peek())[0];
  return {
    id:
      firstString(
        lines.map((line) => line.value),
        'agentId',
      ) ?? side.name,
    file,
    lines,
    callId: asString(meta?.toolUseId),
    agentType: asString(meta?.agentType),
  };
}

/** Subagents' descriptions, workflows' records, and whole copies of results of which the model saw only the start. */
function consumeCompanions(file: SourceFile, context: ImportContext): void {
  const own = context.folder.folder(file.name.replace(/\.jsonl$/, ''));
  const descriptions =
    own?.files().filter(({ name }) => name.endsWith('.meta.json') || name === 'journal.jsonl') ?? [];
  const companions = [
    context.folder.file(metaPath(file.name)),
    ...descriptions,
    ...['tool-results', 'workflows'].flatMap((name) => own?.folder(name)?.files() ?? []),
  ];
  for (const companion of companions) if (companion) context.consume(companion);
}

function metaPath(path: string): string {
  return `${path.replace(/\.jsonl$/, '')}.meta.json`;
}

function firstString(lines: JsonObject[], key: string): string | null {
  return asString(lines.find((line) => asString(line[key]))?.[key]);
}
