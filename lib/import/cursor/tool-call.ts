// The `tool_call` of an event: one key such as `shellToolCall`, with `args` and, once it is over, a `result` whose own
// key says how it ended.
import type { SpanStatus } from '@/lib/trace/span';
import { joinTexts } from '../content';
import { statusOfExit } from '../exit-status';
import { asText } from '../json';
import type { ToolResult } from '../transcript';
import { asNumber, asObject, asString, isObject, type JsonObject } from '../values';

interface ToolCall {
  name: string;
  input: string | null;
  result: Omit<ToolResult, 'index'>;
}

const SUFFIX = /ToolCall$/;
/** What the CLI works out from a command for its own use, and adds to the model's arguments. */
const OWN_ARGUMENTS = new Set(['toolCallId', 'simpleCommands', 'parsingResult']);
const FAILURE = /error|fail|denied|timeout|notFound|invalid|noSpace|busy/i;

export function readToolCall(toolCall: JsonObject): ToolCall {
  const key = Object.keys(toolCall).find((each) => SUFFIX.test(each) || each === 'function') ?? 'tool';
  const call = asObject(toolCall[key]);
  const name = asString(call.name) ?? key.replace(SUFFIX, '');
  const given = Object.entries(asObject(call.args)).filter(([argument]) => !OWN_ARGUMENTS.has(argument));
  return {
    name,
    input: asText(isObject(call.args) ? Object.fromEntries(given) : call.arguments),
    result: readResult(call.result, name),
  };
}

function readResult(result: unknown, name: string): ToolCall['result'] {
  const [outcome, value] = Object.entries(asObject(result)).find(([, each]) => isObject(each)) ?? [];
  if (outcome === undefined) return { status: 'unknown', output: asText(result) };
  const body = asObject(value);
  const exitCode = asNumber(body.exitCode);
  const isShell = name === 'shell';
  const printed = asString(body.interleavedOutput) ?? joinTexts([body.stdout, body.stderr].map(asString));
  const text =
    printed ??
    (isShell && exitCode !== null ? '' : asText(body.content ?? body.errorMessage ?? body.error ?? body));
  if (outcome === 'rejected') return { status: 'skipped', output: text, attributes: { outcome } };
  if (outcome !== 'success') {
    const status = FAILURE.test(outcome) ? 'error' : 'unknown';
    return { status, exitCode, output: text, attributes: { outcome } };
  }
  // A command that was moved to the background has not ended, whatever code it shows.
  if (asObject(result).isBackground === true) return { status: 'unknown', output: text };
  const status: SpanStatus = body.isError === true ? 'error' : isShell ? statusOfExit(exitCode) : 'ok';
  return { status, exitCode, output: text };
}
