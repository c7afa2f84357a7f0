// A tool's `functionResponse` parts, as Gemini CLI and Qwen Code, its fork, record them.
import type { SpanStatus } from '@/lib/trace/span';
import { joinTexts, readContent } from '../content';
import { asText } from '../json';
import type { ToolResult } from '../transcript';
import { asNumber, asObject, asObjects, at, type JsonObject } from '../values';

/** It reports success for any command that it could start. */
export const SHELL_TOOL = 'run_shell_command';

const CALL_STATUSES = new Map<unknown, SpanStatus>([
  ['success', 'ok'],
  ['error', 'error'],
  ['cancelled', 'skipped'],
]);

/** The shell tool states the exit code after the output, so only the last lines are its own words. */
const EXIT_CODE = /^Exit Code: (-?\d{1,9})$/gm;
const TRAILER_LINES = 8;
const NO_EXIT = /^(?:Exit Code: \(none\)|Signal: (?!\(none\)|0$))/m;
const UNFINISHED =
  /^(?:Command (?:was (?:automatically )?cancelled|timed out|moved to background|is running in background)|Background (?:shell|command) started)/;

/** `state` is the CLI's word for how the call ended. */
export function readToolResult(name: string, result: unknown, state: unknown): Omit<ToolResult, 'index'> {
  const parts = asObjects(Array.isArray(result) ? result : [result]);
  const responses = parts.map((part) => asObject(at(part, 'functionResponse', 'response')));
  const attached = parts.flatMap((part) => asObjects(at(part, 'functionResponse', 'parts')));
  const { text, images } = readContent(typeof result === 'string' ? result : parts.concat(attached));
  const output = joinTexts(responses.map(outputOf).concat(text));
  const error = joinTexts(responses.map((response) => asText(response.error)));
  const status = CALL_STATUSES.get(state) ?? (error === null ? 'unknown' : 'error');
  return {
    output,
    error,
    images,
    status,
    ...(name === SHELL_TOOL && shellEnding(output ?? error ?? '', status)),
  };
}

/** Newer versions state an exit code only where it is not 0. */
export function shellEnding(text: string, status: SpanStatus): Pick<ToolResult, 'exitCode' | 'status'> {
  const trailer = text.split('\n').slice(-TRAILER_LINES).join('\n');
  const exitCode = asNumber(Array.from(trailer.matchAll(EXIT_CODE)).at(-1)?.[1]);
  if (exitCode !== null)
    return { exitCode, status: exitCode ? 'error' : status === 'unknown' ? 'ok' : status };
  const isOpen = status === 'ok' && (NO_EXIT.test(trailer) || UNFINISHED.test(text));
  return { exitCode, status: isOpen ? 'unknown' : status };
}

function outputOf(response: JsonObject): string | null {
  if ('output' in response) return asText(response.output);
  return 'error' in response || Object.keys(response).length === 0 ? null : asText(response);
}
