// What ATIF's observations say of a tool call. The spec has only `content`; producers put the rest in `extra`.
import { readToolOutput } from '../codex-rollout/tool-output';
import { joinTexts, readContent } from '../content';
import { exitCodeInText } from '../exit-in-text';
import { statusOfExit } from '../exit-status';
import { tryParseJson } from '../json';
import { outputIn, RETURN_CODE } from '../mini-swe-agent/observation';
import type { ToolResult } from '../transcript';
import { asNumber, asObject, asString, at, type JsonObject } from '../values';

const FAILED_STATES = new Set<unknown>(['error', 'failed']);

/** Not `completed`, which Codex says of a call whatever its command did. */
const SUCCEEDED_STATES = new Set<unknown>(['ok', 'done', 'success', 'succeeded']);

/** How a tool's own return value starts, where a producer has saved that as JSON in place of its text. */
const WRAPPER_START = /^\{\s{0,4}"(?:text|stdout|output|returncode)": ?/;

/** `stepExtra` is the step's own `extra`, where the step has no other result that it could be about. */
export function toolResult(result: JsonObject, stepExtra: JsonObject, index: number): ToolResult {
  const extra = { ...stepExtra, ...asObject(result.extra) };
  const { text, images } = readContent(result.content);
  const wrapper = unwrap(text ?? '');
  const exitCode =
    exitCodeIn(extra) ??
    exitCodeIn(asObject(extra.tool_metadata)) ??
    exitCodeIn(asObject(at(extra, 'tool_result_metadata', 'tool_use_result'))) ??
    wrapper?.exitCode ??
    exitCodeInText(wrapper?.text ?? text);
  const state = asString(extra.exec_status ?? extra.status);
  const flags = [extra.is_error, extra.tool_result_is_error, result.is_error, wrapper?.isError];
  // A step's own `error` is the model's, so only the result's counts.
  const hasError = Boolean(at(result, 'extra', 'error'));
  const failed = hasError || flags.includes(true) || FAILED_STATES.has(state?.toLowerCase());
  const succeeded = flags.includes(false) || SUCCEEDED_STATES.has(state?.toLowerCase());
  return {
    index,
    output: wrapper?.text ?? text ?? (result.content === '' ? '' : null),
    images,
    exitCode,
    status: failed ? 'error' : exitCode === null && succeeded ? 'ok' : statusOfExit(exitCode),
    attributes: { ...(state && { state }), ...(wrapper?.isCut && { cutInLog: 'true' }) },
  };
}

interface Unwrapped {
  text: string;
  exitCode: number | null;
  isError?: unknown;
  isCut?: boolean;
}

/** Converters keep a result as the model saw it: in mini-swe-agent's tags, under Codex's header, or as JSON. */
function unwrap(content: string): Unwrapped | null {
  const returnCode = asNumber(RETURN_CODE.exec(content)?.[1]);
  if (returnCode !== null) return { text: outputIn(content), exitCode: returnCode };
  if (!WRAPPER_START.test(content)) {
    const { output, exitCode = null } = readToolOutput(content.startsWith('{') ? '' : content);
    return exitCode === null ? null : { text: output ?? '', exitCode };
  }
  const whole = tryParseJson(content);
  // A producer that caps its results cuts them inside the first string.
  const wrapper = asObject(
    whole ?? tryParseJson(`${content.replace(/(?<!\\)\\(?:u[\da-f]{0,3})?$/i, '')}"}`),
  );
  const exitCode = exitCodeIn(wrapper) ?? exitCodeIn(asObject(at(wrapper, 'metadata')));
  const body = wrapper.stdout ?? wrapper.output ?? wrapper.text;
  const isBare = Object.keys(wrapper).every((key) => /^(?:text|stdout|isError|_\w+)$/.test(key));
  if (typeof body !== 'string' || (exitCode === null && !isBare)) return null;
  const text = joinTexts([body, asString(wrapper.stderr), asString(wrapper.exception_info)]) ?? '';
  return { text, exitCode, isError: wrapper.isError, isCut: whole === undefined };
}

function exitCodeIn(fields: JsonObject): number | null {
  return asNumber(fields.exit_code ?? fields.exitCode ?? fields.exec_exit_code ?? fields.returncode);
}
