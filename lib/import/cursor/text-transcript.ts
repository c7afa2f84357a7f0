// Before it wrote JSON Lines, Cursor wrote a transcript as text: each speaker on a line of its own, and below an
// assistant's text its calls, each with its arguments indented.
import type { Line } from '../coding-session/lines';
import type { JsonObject } from '../values';

const SECTION = /^(user:|assistant:|\[Tool (?:call|result)\] [\w.:-]{1,200})[ \t]*$/m;
const ARGUMENT = /^ {2}([\w-]{1,100}): ?/m;

export function isTextTranscript(head: string): boolean {
  return /^user:\r?\n</.test(head) && head.includes('<user_query>');
}

/** The lines that the same conversation would have had as JSON. */
export function readTextTranscript(text: string): Line[] {
  const messages: { role: string; message: { content: JsonObject[] } }[] = [];
  for (const [heading, body] of splitAt(text.replaceAll('\r\n', '\n'), SECTION)) {
    const [, kind, name] = /^\[Tool (\w+)\] (.*)/.exec(heading) ?? [];
    const content = messages.at(-1)?.message.content;
    if (kind === 'call')
      content?.push({ type: 'tool_use', name, input: Object.fromEntries(splitAt(body, ARGUMENT)) });
    else if (kind === 'result') content?.push({ type: 'tool_result', name, content: body.trim() || null });
    else
      messages.push({
        role: heading.slice(0, -1),
        message: { content: [{ type: 'text', text: body.trim() }] },
      });
  }
  return messages.map((value, index) => ({ value, index }));
}

/** Each heading that the pattern's group matches, with the text up to the next. */
function splitAt(text: string, heading: RegExp): [string, string][] {
  const pieces = text.split(heading).slice(1);
  return pieces.flatMap((piece, at) => (at % 2 === 0 ? [[piece, pieces[at + 1]?.trimEnd() ?? '']] : []));
}
