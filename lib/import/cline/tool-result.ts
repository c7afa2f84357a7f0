// Cline marks no result as an error. It tells how a call ended in fixed words at the start of the result.
// Source: cline/cline, src/core/prompts/responses.ts and src/integrations/terminal/.
import { statusOfExit } from '../exit-status';
import type { ToolResult } from '../transcript';
import { asNumber } from '../values';

const FAILED = /^(?:The tool execution failed|Command (?:execution timed out|terminated by signal))/;
/** How Cline passes on an MCP tool's error. A file's text may open so too. */
const MCP_ERROR = /^Error:\n/;
const DENIED = /^The user denied this operation/;
const EXIT_CODE =
  /^Command (?:executed successfully \(exit code|failed with exit code|executed in terminal\b.{0,500}?Exit code:) (-?\d{1,9})/s;
const OUTPUT_START = '\nOutput:\n';

/** The tool that a result's heading names, such as `[read_file for 'a.txt'] Result:`, and the text after it. */
export function splitHeading(text: string): { name: string; body: string } | null {
  const name = /^\[(\w{1,60})[\] ]/.exec(text)?.[1];
  const end = name === undefined ? null : /\] Result:\s?/.exec(text);
  return name && end ? { name, body: text.slice(end.index + end[0].length) } : null;
}

/** The tool that a notice says was not run. */
export function skippedTool(text: string): string | null {
  const notice =
    /^(?:Tool \[(\w+)\] was not executed|(?:Skipping tool|Tool was interrupted)[^[\n]{0,100}\[(\w+))/.exec(
      text,
    );
  return notice?.[1] ?? notice?.[2] ?? null;
}

export function readResult(name: string, text: string): Omit<ToolResult, 'index'> {
  if (DENIED.test(text)) return { status: 'skipped', output: text };
  if (FAILED.test(text) || (name === 'use_mcp_tool' && MCP_ERROR.test(text)))
    return { status: 'error', output: text };
  if (name !== 'execute_command') return { status: text === '' ? 'unknown' : 'ok', output: text };
  // Earlier versions, and terminals that do not report one, say "Command executed." of any command.
  const exitCode = asNumber(EXIT_CODE.exec(text)?.[1]);
  const start = exitCode === null ? -1 : text.indexOf(OUTPUT_START);
  const output = start === -1 ? text : text.slice(start + OUTPUT_START.length);
  return { status: statusOfExit(exitCode), exitCode, output };
}
