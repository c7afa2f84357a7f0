// Text from traces, set in Markdown so that a tracker shows it and does nothing with it.
import { plainLine, plainText } from '@/lib/words/plain-text';

/** Prose. A word joiner keeps a mention, a reference or a bare address from becoming a link. */
export function plain(text: string): string {
  return plainLine(text)
    .replace(/[\\`*_[\]<>|~&$]|^[#+-]/g, '\\$&')
    .replace(/[@#](?=\w)|:(?=\/\/)|www(?=\.)/gi, '$&\u2060');
}

export function codeBlock(text: string): string {
  const shown = plainText(text).replaceAll('\r', '');
  const longest = (shown.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}text\n${shown}\n${fence}`;
}

/** The cells are Markdown already. */
export function markdownTable(header: readonly string[], rows: readonly (readonly string[])[]): string {
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
