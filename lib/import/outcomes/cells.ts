// What the text of one cell means.
import type { Ending, EndingKind, Outcome } from '@/lib/trace/run';

const WORDS: readonly (readonly [Outcome, RegExp])[] = [
  [
    'passed',
    /^(?:true|t|yes|y|x|pass(?:ed)?|ok|success(?:ful)?|succeeded|(?:re)?solved|correct|c|wahr|vrai|verdadero|[✓✔✅]\ufe0f?)$/,
  ],
  [
    'failed',
    /^(?:false|f|no|n|fail(?:ed|ure)?|un(?:re)?solved|not (?:re)?solved|incorrect|wrong|i|falsch|faux|falso|[✗✘❌])$/,
  ],
  [
    'errored',
    /^(?:error(?:ed)?|exception|crash(?:ed)?|time[d ]*out(?: or error)?|ungraded|not graded|no (?:reward|result|score))$/,
  ],
  ['unknown', /^(?:unknown|pending|running|skipped|\?)$/],
];

const NOTHING = /^(?:|n\/?a|#n\/a|nan|null|none|nil|<na>|\\n|[-–—])$/i;

const ENDINGS: readonly (readonly [EndingKind, RegExp])[] = [
  ['timeout', /time[ds]?[ _-]?out/i],
  ['limit', /limit|max[ _-]?(?:steps|turns|iter)|length[ _-]?exceeded/i],
  ['cancelled', /cancel|interrupt|abort/i],
  ['exception', /error|exception|failed|crash/i],
  ['finished', /^(?:finished|completed?|submitted|done|stop|(?:agent|user)_stop)$/i],
];

export function isBlank(cell: string | undefined): boolean {
  return cell === undefined || NOTHING.test(cell);
}

export function outcomeInWord(cell: string): Outcome | null {
  const word = cell.toLowerCase().replaceAll('_', ' ');
  return WORDS.find(([, spellings]) => spellings.test(word))?.[0] ?? null;
}

/** With a decimal point or comma, a percent sign or a dollar sign. */
export function decimalIn(cell: string | undefined): number | null {
  const [, digits, percent] =
    /^\$?([+-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?)\s?(?:(%)|\$)?$/i.exec(
      cell?.replace('−', '-') ?? '',
    ) ?? [];
  const number = Number(digits?.replace(',', '.'));
  return Number.isFinite(number) ? number / (percent ? 100 : 1) : null;
}

/** A count is whole, so a mark before each three digits groups thousands. */
export function countIn(cell: string | undefined): number | null {
  const isGrouped = /^[1-9]\d{0,2}(?:[,.'’_\s]\d{2,3}){0,4}[,.'’_\s]\d{3}$/.test(cell ?? '');
  const count = decimalIn(isGrouped ? cell?.replace(/\D/g, '') : cell);
  return count !== null && count >= 0 ? Math.round(count) : null;
}

export function endingIn(cell: string | undefined): Ending | undefined {
  if (cell === undefined || isBlank(cell) || cell === 'unset') return undefined;
  return { kind: ENDINGS.find(([, words]) => words.test(cell))?.[0] ?? 'unknown', name: cell };
}
