// The policy in an agent's system prompt, as clauses under headings, and the clause that governs a call.
import { greatest } from 'd3-array';
import { cite, spanPassage, type Citation } from '../text/passage';
import { mentions, sentencesOf, stem, wordsOf } from '../text/words';
import { perRun, type RunView } from '../view';
import type { Field } from './records';

export interface Clause {
  /** A sentence that ends on a colon has the list below it. */
  text: string;
  /** The nearest heading, and the label of the paragraph. */
  heading: string;
  label: string;
  at: Citation;
}

const FORBIDS = new Set(['cannot', 'not', 'never']);
const BINDS = new Set([...FORBIDS, 'only', 'must', 'if', 'should', 'most', 'needs']);
/** Words of a tool's name or argument that say nothing of its subject. */
const PLAIN = new Set('id ids to by of new total update modify set get send toggle enable number'.split(' '));
/** After any other word a value is part of a longer one, as "economy" is of "basic economy". */
const LEADS = [':', ' a', ' an', ' the', ' or', ' and', ' is', ' for', ' in', ' otherwise'];
const PERIODS = new Set(['hours', 'hrs', 'days']);
const LONGEST_LABEL = 40;
const MOST_CLAUSES = 600;

export function subjectOf(name: string): string[] {
  return wordsOf(name).filter((word) => word.length > 2 && !PLAIN.has(word) && Number.isNaN(Number(word)));
}

const clausesOf = perRun((view): Clause[] => {
  const prompt = view.run.spans.find(({ role }) => role === 'system-prompt');
  if (!prompt) return [];
  const passage = spanPassage(prompt, 'input');
  const sentences = sentencesOf(passage.text).slice(0, MOST_CLAUSES);
  const clauses: Clause[] = [];
  let [heading, label] = ['', ''];
  for (const [index, { text, start, end }] of sentences.entries()) {
    if (passage.text.slice(sentences[index - 1]?.end, start).includes('\n\n')) label = '';
    const colon = text.indexOf(':');
    if (label === '' && colon > 0 && colon < LONGEST_LABEL) label = text.slice(0, colon);
    if (text.startsWith('#')) [heading, label] = [text, ''];
    if (text.startsWith('#') || text.trim() === `${label}:`) continue;
    const opensList = text.trimEnd().endsWith(':');
    const gap = opensList ? passage.text.indexOf('\n\n', end) : end;
    const [from, to] = [text.startsWith('- ') ? start + 2 : start, gap === -1 ? passage.text.length : gap];
    const at = cite(passage, from, to);
    if (at) clauses.push({ text: at.quote.text, heading, label, at });
  }
  return clauses;
});

const has = (text: string, words: ReadonlySet<string>): boolean =>
  wordsOf(text).some((word) => words.has(word));

function overlap(text: string, words: readonly string[]): number {
  return words.filter((word) => mentions(text, word)).length;
}

/** The rules under the heading that best fits the tool's name. Its verb counts double. */
export function rulesOn(view: RunView, tool: string): Clause[] {
  const rules = clausesOf(view).filter(({ text }) => has(text, BINDS));
  const words = wordsOf(tool).map((word) => (word === 'update' ? 'modify' : word));
  const fit = ({ heading, label }: Clause): number =>
    2 * overlap(heading, words.slice(0, 1)) + overlap(`${heading} ${label}`, words.slice(1));
  const fits = rules.map(fit);
  const best = Math.max(2, ...fits);
  const named = rules.filter((_, at) => fits[at] === best);
  return named.length > 0 ? named : rules.filter(({ text }) => isAbout(text, subjectOf(tool)));
}

function isAbout(text: string, subject: readonly string[]): boolean {
  return subject.length > 0 && overlap(text, subject) === subject.length;
}

/** The rule that says when to call this tool, where one names it or all of its subject. */
export function clauseOnTool(view: RunView, tool: string): Citation | null {
  const conditions = clausesOf(view).filter(({ text }) => wordsOf(text).includes('if'));
  const naming = conditions.find(({ text }) => text.includes(tool));
  const about = greatest(
    rulesOn(view, tool),
    ({ text }) => 2 * overlap(text, ['should']) + overlap(text, ['if']),
  );
  return (naming ?? about)?.at ?? null;
}

/** The rule on this argument of this tool. */
export function clauseOnArgument(view: RunView, tool: string, argument: string): Citation | null {
  const subject = subjectOf(argument).map((word) => word.slice(0, 3));
  const verb = rulesOn(view, wordsOf(tool)[0] ?? '');
  const rules = [...rulesOn(view, tool), ...verb].filter(({ text }) => isAbout(text, subject.slice(-1)));
  return greatest(rules, ({ label }) => overlap(label, subject))?.at ?? null;
}

/** The rule on handing a conversation to a person. */
export function clauseOnHandOver(view: RunView): Citation | null {
  return clausesOf(view).find(({ text }) => isAbout(text, ['transfer', 'human']))?.at ?? null;
}

/**
 * The rule on this tool that the record's own fields bear on, with those fields. A ban counts where it names one of
 * their values, and a condition where it names a field and not its value: otherwise the record meets it.
 */
export function clauseAgainst(
  view: RunView,
  tool: string,
  record: readonly Field[],
): { at: Citation; fields: Field[] } | null {
  for (const { text, at } of rulesOn(view, tool)) {
    const words = wordsOf(text);
    const spoken = `: ${wordsOf(text.slice(text.indexOf(': ') + 1)).join(' ')} `;
    const byValue = record.filter(
      ({ value }) =>
        value.length > 3 && LEADS.some((lead) => spoken.includes(`${lead} ${wordsOf(value).join(' ')} `)),
    );
    if (has(text, FORBIDS) && byValue.length > 0) return { at, fields: byValue };
    const stems = new Set(words.map(stem));
    const unmet = record.filter(
      (field) => !byValue.includes(field) && wordsOf(field.key).every((word) => stems.has(stem(word))),
    );
    const isPermission =
      words.includes('can') && words.indexOf('can') < words.indexOf('if') && !has(text, FORBIDS);
    const dates = has(text, PERIODS) ? record.filter(({ key }) => key.endsWith('_at')) : [];
    if (isPermission && unmet.length > 0) return { at, fields: [...byValue, ...unmet, ...dates] };
  }
  return null;
}
