// Compares what a file holds with the runs that were made of it.
import { excerpt } from '@/lib/trace/quote';
import type { RunDraft } from '../importer';
import type { Contents, Place, Tally } from './contents';
import { lastSnippet, missingFrom } from './snippets';
import { unreadText } from './text-gap';

/** Most of one kind of content is in the file and not in its runs. */
export interface Gap {
  of: 'text' | 'tool results' | 'token counts';
  /** Where in the file the most of it lies. */
  place: string;
}

/** How many places are searched for the results of unanswered calls. */
const MOST_PLACES = 32;

/** A longer string with no space is an id or a signature. */
const LONGEST_WORD = 20;

const LONGEST_PLACE = 100;

export function findGaps(contents: Contents, drafts: readonly RunDraft[]): Gap[] {
  const places = [
    ['text', unreadText(contents, drafts)],
    ['tool results', unreadResults(contents, drafts)],
    ['token counts', unreadUsage(contents, drafts)],
  ] as const;
  return places.flatMap(([of, place]) => (place === null ? [] : [{ of, place }]));
}

export function gapSentence(gaps: readonly Gap[]): string {
  const parts = gaps.map(
    ({ of, place }) => `its ${of}${place && ` (under ${excerpt(place, LONGEST_PLACE)})`}`,
  );
  return `Most of ${new Intl.ListFormat('en-GB').format(parts)} went unread.`;
}

/** Some formats record no results. So calls without one count only where the file holds about as many unread strings. */
function unreadResults({ places }: Contents, drafts: readonly RunDraft[]): string | null {
  const calls = drafts.flatMap(({ spans = [] }) => spans.filter(({ kind }) => kind === 'tool'));
  const unanswered = calls.filter(
    ({ output, error, images }) => !output && !error && images.length === 0,
  ).length;
  if (calls.length > 0 && unanswered <= calls.length / 2) return null;
  const mayBeResults = ({ about, texts }: Place): boolean =>
    about === 'result' ||
    (unanswered > 0 && about === 'tool') ||
    (unanswered > 1 && about === null && texts.length > 1);
  const candidates = places
    .filter((place) => place.count >= unanswered / 2 && holdsAnswers(place) && mayBeResults(place))
    .sort((a, b) => b.texts.length - a.texts.length)
    .slice(0, MOST_PLACES)
    // Readers take the header off a result, so it is known by its end.
    .map(({ name, examples }) => ({
      name,
      snippets: examples.map((text) => lastSnippet(text)),
    }));
  const missing = missingFrom(
    drafts,
    candidates.flatMap(({ snippets }) => snippets),
  );
  const isUnread = (snippets: string[]): boolean =>
    snippets.filter((snippet) => missing.has(snippet)).length > snippets.length / 2;
  return candidates.find(({ snippets }) => isUnread(snippets))?.name ?? null;
}

/** Not one state over and over, and not ids or signatures. */
function holdsAnswers({ examples }: Place): boolean {
  if (examples.some((text) => /\s/.test(text))) return true;
  return (
    examples.length > 1 && examples.every((text) => text.length < LONGEST_WORD && !/^[A-Z_]+$/.test(text))
  );
}

/** Sums cannot be compared: a file may hold running totals, a grader's usage or a parent's. */
function unreadUsage({ tallies }: Contents, drafts: readonly RunDraft[]): string | null {
  const spans = drafts.flatMap((draft) => draft.spans ?? []);
  // The reader took the counts for sizes of the context, or has said itself what it made of them.
  if (spans.some(({ attributes }) => 'contextTokens' in attributes)) return null;
  if (drafts.some(({ warnings }) => warnings?.some((warning) => /token counts/i.test(warning)))) return null;

  const totals = drafts.flatMap(({ tokens }) => tokens ?? []);
  const usages = spans.flatMap(({ usage }) => usage ?? []);
  const known = [...totals, ...usages];
  if (!known.some(({ input }) => input)) {
    const output = known.reduce((sum, usage) => sum + (usage.output ?? 0), 0);
    return tallies.find(({ counts }) => [...counts].some((count) => count > output * 2))?.name ?? null;
  }
  const uncounted = spans.filter(({ kind, usage }) => kind === 'llm' && !usage).length;
  if (totals.length > 0 || uncounted <= Math.max(usages.length, 1)) return null;
  const read = usages.flatMap(({ input, output }) => [input ?? 0, output ?? 0]);
  const isUnread = ({ counts }: Tally): boolean =>
    counts.size >= uncounted && !read.some((count) => counts.has(count));
  return tallies.find(isUnread)?.name ?? null;
}
