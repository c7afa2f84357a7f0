import { withoutTags } from '@/lib/trace/marks';
import { withoutColours } from './log';

const SIGNATURE_LENGTH = 160;

/** What differs between two occurrences of one error. Order matters: the wider patterns go first. */
const VOLATILE: readonly [RegExp, string][] = [
  [/\d{4}[-/]\d\d[-/]\d\d[T _]{0,2}[\d:.,-]{0,18}Z?/g, ''],
  [/\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/gi, '#'],
  [/\b(?:0x[0-9a-f]+|(?=[a-f]{0,40}\d)[0-9a-f]{7,})\b/gi, '#'],
  // Hexadecimal ids that are written with the letters k to z.
  [/\b(?<!\[REDACTED-)[k-z]{8,32}\b/g, '#'],
  [/\b(?:req|msg|call|toolu|chatcmpl)[_-][\w-]{6,}/g, '#'],
  [/\/tmp\/(?:tmp|pytest-)[\w./-]+/g, '#'],
  [/\b\d+(?:\.\d+)? ?(?:ms|s|sec|seconds)\b/g, '#'],
];

const PARTICULARS: readonly [RegExp, string][] = [
  [/\bhttps?:\/\/\S+/g, '#'],
  [/(?:\/[\w.@+-]+){2,}\/?/g, '#'],
  [/(?<!\w)(['"`])[^'"`\s]{0,80}\1(?!\w)/g, '#'],
  [/\d+(?:\.\d+)*/g, '#'],
];

/** The text less its times, ids and addresses: equal where two runs saw the same values. */
export function stableText(text: string): string {
  return rewrite(withoutColours(text.slice(0, SIGNATURE_LENGTH * 4)), VOLATILE);
}

/** The text less its numbers, paths, secrets and quoted names too: equal where two runs met the same kind of error. */
export function wording(text: string): string {
  return rewrite(stableText(withoutTags(text)), PARTICULARS)
    .toLowerCase()
    .slice(0, SIGNATURE_LENGTH)
    .toWellFormed();
}

function rewrite(text: string, rules: readonly [RegExp, string][]): string {
  return rules
    .reduce((result, [pattern, replacement]) => result.replace(pattern, replacement), text)
    .replace(/\s+/g, ' ')
    .trim();
}
