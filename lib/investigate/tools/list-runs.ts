import { ascending } from 'd3-array';
import { z } from 'zod';
import { blameOf } from '@/lib/review/blame';
import type { ScoredRun } from '@/lib/scores/scored-run';
import { BLAMES, isSide } from '@/lib/taxonomy/sides';
import { isLost } from '@/lib/trace/run';
import { formatCount, plural } from '@/lib/words/figures';
import { plainLine } from '@/lib/words/plain-text';
import type { Caption } from '../casebook';
import { cut } from '../elastic';
import {
  BAD_CURSOR,
  clipLine,
  countsText,
  cursorInput,
  goOn,
  leadingLines,
  namesText,
  outcomesText,
  row,
} from '../listing';
import { sizeOf } from '../reply';
import { noneSelected, selectionSchema, selectRuns } from '../selection';
import { Refusal, tool } from '../tool';

/** More than fit in a reply. */
const MOST_RUNS = 200;
const LONGEST_PATH = 160;
const LONGEST_SUMMARY = 160;

const SHARED_NAMES = ['suite', 'job', 'harness', 'model'] as const;
type Name = (typeof SHARED_NAMES)[number];

export const listRuns = tool({
  name: 'list_runs',
  description:
    'List runs with their ids and verdicts: lost runs first, the unexplained at the top. Every filter is optional.',
  input: selectionSchema.extend({ limit: z.number().int().min(1).nullish(), cursor: cursorInput }),
  role: 'viewer',
  async run({ limit, cursor, ...selection }, { casebook, room }) {
    if (cursor && !/^\d:/.test(cursor)) throw new Refusal(BAD_CURSOR);
    const all = await casebook.runs();
    const runs = selectRuns(all, selection);
    const [first] = runs;
    if (!first) return noneSelected(all, selection);

    const left = runs
      .map((run) => ({ run, place: placeOf(run) }))
      .filter(({ place }) => place > (cursor ?? ''))
      .sort((a, b) => ascending(a.place, b.place));
    if (left.length === 0) return { note: `${totalsOf(runs)} None comes after this cursor.` };

    const next = left.slice(0, Math.min(limit ?? MOST_RUNS, MOST_RUNS)).map(({ run }) => run);
    const captions = await casebook.captions(next.map(({ id }) => id));
    const shared = SHARED_NAMES.filter((name) => runs.every((run) => run[name] === first[name]));
    const own = SHARED_NAMES.filter((name) => !shared.includes(name));
    const common = namesText(first, shared);
    const heading = `id | outcome | verdict | names | path | summary${common && ` (all have ${common})`}`;
    const lines = leadingLines(
      next.map((run) => lineOf(run, own, captions.get(run.id))),
      room - sizeOf({ heading, text: '' }),
    );
    const last = left[lines.length - 1];
    const more = left.length - lines.length;
    const rest = last && more > 0 ? ` ${formatCount(more)} more. ${goOn('list_runs', last.place)}` : '';
    return { data: [{ heading, text: lines.join('\n') }], note: totalsOf(runs) + rest };
  },
});

/** The order, and the cursor. A count would skip runs, since each diagnosis moves its run down the list. */
function placeOf(run: ScoredRun): string {
  if (!isLost(run.outcome)) return `${run.unearnedPass ? 3 : run.outcome === 'unknown' ? 4 : 5}:${run.id}`;
  const blame = blameOf(run);
  return `${blame === 'unexplained' ? 0 : blame === 'undetermined' ? 1 : 2}:${run.id}`;
}

function lineOf(run: ScoredRun, names: readonly Name[], caption: Caption | undefined): string {
  const path = plainLine(caption?.path ?? '');
  return row(
    run.id,
    run.unearnedPass ? `${run.outcome}, in doubt` : run.outcome,
    verdictOf(run),
    namesText(
      run,
      run.trial && path.endsWith(`/${run.trial}`) ? ['task', ...names] : ['task', 'trial', ...names],
    ),
    cut(path, LONGEST_PATH, 0),
    // The summary is the attribution's, which a review may have overruled.
    !byReview(run) && caption?.summary && clipLine(caption.summary, LONGEST_SUMMARY),
  );
}

const byReview = (run: ScoredRun): boolean => !run.basis && isSide(blameOf(run));

function verdictOf(run: ScoredRun): string | null {
  if (run.side === null && !isLost(run.outcome)) return null;
  const blame = blameOf(run);
  if (!isSide(blame)) return blame;
  return `${blame}${run.mode ? `/${clipLine(run.mode)}` : ''} (${run.basis ?? 'by review'})`;
}

function totalsOf(runs: readonly ScoredRun[]): string {
  const lost = runs.filter(({ outcome }) => isLost(outcome));
  const blames = lost.length > 0 ? ` The lost, by blame: ${countsText(lost, blameOf, BLAMES)}.` : '';
  return `${plural(runs.length, 'run')}: ${outcomesText(runs)}.${blames}`;
}
