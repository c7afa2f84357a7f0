// Which runs match, with a line or two of each. One call does a bounded part of the work.
import { ascending, sort, sum } from 'd3-array';
import type { RE2JS } from 're2js';
import { paceUntil } from '@/lib/diagnose/rules/pace';
import type { ScoredRun } from '@/lib/scores/scored-run';
import { OUTCOMES } from '@/lib/trace/run';
import { formatCount, plural } from '@/lib/words/figures';
import { BAD_CURSOR, goOn, leading, namesText, row } from '../listing';
import { sizeOf, type Reply, type Section } from '../reply';
import { noneSelected, selectRuns, type Selection } from '../selection';
import { Refusal, type Context } from '../tool';
import { hitsIn, HOW_TO_MATCH, type Hit } from './hits';
import { sectionOf, type Showing } from './in-run';

/** A call starts no further run after either. */
const MOST_RUNS = 1000;
const MOST_MS = 10_000;

const HITS_A_RUN = 2;
const RUNS_A_PAGE = 20;

/** In the order of their ids, which tells nothing of a verdict and holds while runs come and go. */
export async function searchRuns(
  pattern: RE2JS,
  asked: Selection & Showing & { countOnly?: boolean | null },
  { casebook, room }: Context,
): Promise<Reply> {
  const { cursor } = asked;
  if (cursor && !cursor.startsWith('after:')) throw new Refusal(BAD_CURSOR);
  const all = await casebook.runs();
  const selected = selectRuns(all, asked);
  if (selected.length === 0) return noneSelected(all, asked);
  const after = cursor?.slice('after:'.length) ?? '';
  const left = sort(
    selected.filter(({ id }) => id > after),
    (a, b) => ascending(a.id, b.id),
  );

  const [pace, deadline] = [paceUntil(), Date.now() + MOST_MS];
  const searched: { run: ScoredRun; sections: Section[] }[] = [];
  let matched = 0;
  for (const run of left.slice(0, MOST_RUNS)) {
    const opened = await casebook.open(run.id);
    // Runs past the page are only counted.
    const wanted = matched < RUNS_A_PAGE ? HITS_A_RUN : 1;
    const hits = opened ? await firstHits(hitsIn(opened.view.run, pattern, pace), wanted) : [];
    if (hits.length > 0) matched += 1;
    const shownAs = matched <= RUNS_A_PAGE ? asked : { ...asked, context: 0 };
    searched.push({ run, sections: hits.length > 0 ? sectionsOf(run, hits, shownAs, room) : [] });
    if (Date.now() > deadline) break;
    await pace();
  }

  const matching = searched.filter(({ sections }) => sections.length > 0);
  const listed = asked.countOnly ? [] : matching;
  const page = leading(listed.slice(0, RUNS_A_PAGE), ({ sections }) => sum(sections, sizeOf), room);
  const unsearched = left.length - searched.length;
  const last = page.length < listed.length ? page.at(-1) : unsearched > 0 ? searched.at(-1) : undefined;
  const notes = [
    `Searched ${plural(searched.length, 'run')}${cursor ? ' after the cursor' : ''}${unsearched > 0 ? `, with ${formatCount(unsearched)} still to search` : ''}.`,
    matching.length === 0
      ? `None of them matches. ${HOW_TO_MATCH}`
      : `It matches in ${formatCount(matching.length)}: ${sharesText(searched)}. With a runId, search gives all of that run’s hits.`,
    page.length < listed.length && `The first ${page.length} are shown.`,
    last && goOn('search', `after:${last.run.id}`),
  ];
  return { data: page.flatMap(({ sections }) => sections), note: notes.filter(Boolean).join(' ') };
}

async function firstHits(hits: AsyncIterable<Hit>, wanted: number): Promise<Hit[]> {
  const byLine = new Map<string, Hit>();
  for await (const hit of hits) {
    if (!byLine.has(hit.line)) byLine.set(hit.line, hit);
    if (byLine.size === wanted) break;
  }
  return [...byLine.values()];
}

function sectionsOf(run: ScoredRun, hits: readonly Hit[], asked: Showing, room: number): Section[] {
  const heading = row(`run ${run.id}`, run.outcome, namesText(run, ['task', 'harness', 'model']));
  const title = { heading, text: '' };
  const each = (room - sizeOf(title)) / HITS_A_RUN;
  return [title, ...hits.map((hit) => sectionOf(hit, asked, each))];
}

/** `1 of 20 passed, 9 of 10 failed`. */
function sharesText(searched: readonly { run: ScoredRun; sections: readonly Section[] }[]): string {
  return OUTCOMES.flatMap((outcome) => {
    const own = searched.filter(({ run }) => run.outcome === outcome);
    const matching = own.filter(({ sections }) => sections.length > 0).length;
    return own.length > 0 ? `${formatCount(matching)} of ${formatCount(own.length)} ${outcome}` : [];
  }).join(', ');
}
