// Other agents have taken over the layout of Claude Code's sessions and streams.
import { asArray, asObject, asString, isObject, type JsonObject } from '../values';

/** Lines that may open a file before any line has a session id, each with a field that only it has. */
const OPENING_LINES = new Map<unknown, string>([
  ['summary', 'leafUuid'],
  ['file-history-snapshot', 'snapshot'],
  ['queue-operation', 'sessionId'],
  ['permission-mode', 'sessionId'],
  ['ai-title', 'aiTitle'],
  ['custom-title', 'customTitle'],
  ['last-prompt', 'sessionId'],
  ['result', 'num_turns'],
]);

const LINE_TYPES = new Set<unknown>(['user', 'assistant', 'system', 'attachment', 'progress']);
/** Every version has had these, and lists them under these names. */
const CORE_TOOLS = new Set<unknown>(['Bash', 'Read', 'Edit', 'Task']);
/** How Amp's thread ids start. Claude Code's are bare UUIDs. */
const AMP_THREAD = /^T-/;

/** Whether the first lines can be read as Claude Code's, whoever wrote them. */
export function hasClaudeLayout(lines: JsonObject[]): boolean {
  return lines.some(isClaudeLine) && !lines.some(holdsUnreadableStep);
}

export function isClaudeCode(lines: JsonObject[]): boolean {
  return hasClaudeLayout(lines) && !lines.some(isByAnother);
}

function isClaudeLine(line: JsonObject): boolean {
  const mark = OPENING_LINES.get(line.type);
  if (mark !== undefined) return mark in line;
  if (!LINE_TYPES.has(line.type)) return false;
  if ('sessionId' in line) return 'uuid' in line && ('parentUuid' in line || isObject(line.message));
  return 'session_id' in line && (isObject(line.message) || (line.type === 'system' && 'subtype' in line));
}

/** A step that Claude Code would have written as a message of content blocks. */
function holdsUnreadableStep({ type, message }: JsonObject): boolean {
  if (type === 'user' || type === 'assistant') return !('content' in asObject(message));
  return type === 'message' || type === 'tool_call' || type === 'function_call';
}

function isByAnother(line: JsonObject): boolean {
  if (AMP_THREAD.test(asString(line.session_id) ?? '')) return true;
  if (line.subtype !== 'init' || 'claude_code_version' in line) return false;
  // Early versions do not state their own.
  const namesAnother = Object.keys(line).some((key) => /version$/i.test(key));
  const tools = asArray(line.tools);
  // Cursor's has Claude Code's fields, without the list of tools.
  const isCursors = 'apiKeySource' in line && !('tools' in line);
  return namesAnother || isCursors || (tools.length > 0 && !tools.some((tool) => CORE_TOOLS.has(tool)));
}
