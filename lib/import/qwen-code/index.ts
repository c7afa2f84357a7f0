// Qwen Code sessions.
//
// Reads: session files, with API errors, compaction and subagents; the output of `--output-format stream-json` or
// `json`; and the sessions of versions before 0.4, which are Gemini CLI's under another name. The history that
// `/branch` has copied is shown, and not counted. Turns that were rewound did run, and are kept.
// Ignores: snapshots of files, titles, and what is only for the terminal.
// Source: QwenLM/qwen-code, packages/core/src/services/chatRecordingService.ts and
// packages/cli/src/nonInteractive/io/BaseJsonOutputAdapter.ts.
// To get a file: copy `~/.qwen/projects/<project>/chats/<session>.jsonl` with `../subagents/<session>/`, or run
// `qwen -p PROMPT --output-format stream-json > run.jsonl`.
import { copiedLines } from '../claude-code/copies';
import { knownSettings, sessionDraft, sessionImporter } from '../coding-session/draft';
import { pathFrom, subagentFiles, type SessionLayout } from '../coding-session/family';
import { readLines, splitSessions, type Line } from '../coding-session/lines';
import { geminiCli, hasGeminiLayout, replyTypes } from '../gemini-cli';
import type { ImportContext, RunDraft, SourceFile } from '../importer';
import { Transcript } from '../transcript';
import { asObject, asObjects, asString, at, type JsonObject } from '../values';
import { addRecords } from './records';
import { isQwenStream, readStreams } from './stream';
import { addSubagents, type SubagentFile } from './subagents';

const LAYOUT: SessionLayout = {
  header(file) {
    const first = asObjects(file.peek()).find(isRecord);
    const id = asString(first?.sessionId);
    if (id === null) return null;
    return first?.isSidechain === true ? { ids: [], parentId: id } : { ids: [id], parentId: null };
  },
  home: (folder) => folder.replace(/(?<=^|\/)(?:chats|subagents\/[^/]+)\/$/, ''),
};

export const qwenCode = sessionImporter({
  format: 'qwen-code',
  title: 'Qwen Code session',
  detect(file) {
    const lines = asObjects(file.peek());
    return lines.some(isRecord) || isQwenStream(lines) || isEarlySession(file);
  },
  *read(file, context) {
    for (const draft of readAnyLayout(file, context)) yield { ...draft, harness: 'qwen-code' };
  },
});

/** The envelope is Claude Code's. What is inside it is Gemini's `parts`, or a payload that Claude Code never writes. */
function isRecord(line: JsonObject): boolean {
  const hasEnvelope = ['uuid', 'parentUuid', 'sessionId', 'type'].every((key) => key in line);
  return hasEnvelope && (Array.isArray(at(line, 'message', 'parts')) || 'systemPayload' in line);
}

function isEarlySession(file: SourceFile): boolean {
  return hasGeminiLayout(file) && replyTypes(file).includes('qwen');
}

function readAnyLayout(file: SourceFile, context: ImportContext): Iterable<RunDraft> {
  if (isEarlySession(file)) return geminiCli.read(file, context);
  if (isQwenStream(asObjects(file.peek()))) return readStreams(readLines(file), file.name);
  const children = subagentFiles(file, context, LAYOUT);
  if (children === null) return [];
  const subagents = children.map((child) => ({ file: pathFrom(file, child), lines: readLines(child) }));
  const sessions = splitSessions(readLines(file), (line) =>
    line.parentUuid === null ? asString(line.sessionId) : null,
  );
  return sessions.map((lines, position) => readSession(lines, file.name, position === 0 ? subagents : []));
}

function readSession(lines: Line[], file: string, subagents: SubagentFile[]): RunDraft {
  const transcript = new Transcript({ file });
  const copied = copiedLines(lines, file);
  addRecords(transcript, lines);
  addSubagents(transcript, lines, subagents);
  const last = asObject(lines.findLast(({ value }) => isRecord(value))?.value);
  const [sessionId, agentId] = [
    asString(last.sessionId),
    last.isSidechain === true ? asString(last.agentId) : null,
  ];
  return {
    ...sessionDraft(transcript.spans, copied),
    sourceId: sessionId && agentId ? `${sessionId}/${agentId}` : sessionId,
    harnessVersion: asString(last.version),
    environment: knownSettings({ cwd: last.cwd, gitBranch: last.gitBranch }),
  };
}
