// Exit codes that a shell tool writes into its output, where the log has no field for them.

/** Each is a whole first or last line, so that a command which merely prints such words is seldom taken at them. */
const FIRST_LINES = [
  // Claude Code
  /^(?:Error: )?Exit code (-?\d{1,4})$/,
  /^\[exit[_ ]code[=:] ?(-?\d{1,4})\]$/i,
];
const LAST_LINES = [
  // Pochi, pi
  /^Command exited with code (-?\d{1,4})$/,
  // OpenHands, whose -1 is a command that has not ended
  /^\[(?:Command finished|The command completed) with exit code (\d{1,4})\.?\]$/,
  /^\[exit[_ ]code[=:] ?(-?\d{1,4})\]$/i,
];

export function exitCodeInText(text: string | null): number | null {
  const trimmed = text?.trim() ?? '';
  const first = trimmed.slice(0, 100).split('\n', 1)[0] ?? '';
  const last = trimmed.slice(trimmed.lastIndexOf('\n') + 1);
  const code = [
    ...FIRST_LINES.map((pattern) => pattern.exec(first.trimEnd())),
    ...LAST_LINES.map((pattern) => pattern.exec(last)),
  ].find(Boolean)?.[1];
  return code === undefined ? null : Number(code);
}
