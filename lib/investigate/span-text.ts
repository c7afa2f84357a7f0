// How a span is named to a reader, and how its arguments are spelled out.
import { tryParseJson } from '@/lib/import/json';
import { durationOf, MAIN_AGENT, type Span } from '@/lib/trace/span';
import { formatDuration, plural } from '@/lib/words/figures';
import { cut } from './elastic';
import { shownId } from './span-ids';

const LONGEST_NAME = 80;
/** A quicker step's time explains nothing. */
const SLOW_MS = 20_000;
const DEEPEST_ARGUMENT = 6;

/** What the span is, whose it is, and whatever is out of the ordinary in how it ended. */
export function spanLabel(span: Span): string {
  const { kind, role, name, agent, status, exitCode, images } = span;
  const ms = durationOf(span) ?? 0;
  const what = kind === 'tool' ? name : kind === 'llm' ? 'reply' : (role ?? kind);
  const isNamed = !['tool', 'llm', 'user', 'context'].includes(kind) && !name.toLowerCase().includes(what);
  return [
    agent !== MAIN_AGENT && agent !== what && `<${cut(agent, LONGEST_NAME)}>`,
    cut(what, LONGEST_NAME),
    isNamed && !shownId(span.id).includes(name) && cut(name, LONGEST_NAME),
    exitCode ? `EXIT ${exitCode}` : status === 'error' && 'FAILED',
    status === 'pending' && 'UNFINISHED',
    status === 'skipped' && 'skipped',
    ms >= SLOW_MS && `(${formatDuration(ms)})`,
    images.length > 0 && `(${plural(images.length, 'image')})`,
  ]
    .filter(Boolean)
    .join(' ');
}

export interface Argument {
  /** Empty where the text is the whole input. */
  key: string;
  text: string;
}

/** JSON without escapes reads well as it stands. Any other is taken apart, so that code reads as code. */
export function argumentsOf(input: string | null): Argument[] {
  if (!input) return [];
  const value = input.includes('\\') && /^\s*[[{]/.test(input) ? tryParseJson(input) : undefined;
  return (value !== undefined && leavesOf(value, [])) || [{ key: '', text: input }];
}

/** Null where the nesting is too deep to spell out. */
function leavesOf(value: unknown, keys: string[]): Argument[] | null {
  const key = keys.join('/');
  if (typeof value === 'string') return [{ key, text: value }];
  const entries = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  if (entries.length === 0) return [{ key, text: JSON.stringify(value) }];
  if (keys.length === DEEPEST_ARGUMENT) return null;
  const leaves = entries.map(([name, child]) => leavesOf(child, [...keys, name]));
  return leaves.every((each) => each !== null) ? leaves.flat() : null;
}
