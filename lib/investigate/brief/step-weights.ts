// How much each step matters to someone who looks for the cause. An ordinary call weighs about 1.
import { groups, rollup } from 'd3-array';
import type { Diagnosis } from '@/lib/diagnose/diagnosis';
import { actionsOf, type Action } from '@/lib/facts/commands/actions';
import { LOOP_LENGTH } from '@/lib/facts/commands/repeats';
import { resultOf } from '@/lib/facts/commands/result';
import { baseName } from '@/lib/facts/commands/shell';
import { isTalk } from '@/lib/facts/conversation/talk';
import { changesWork } from '@/lib/facts/ending/budget';
import { changesOf, contentOf, filesOf } from '@/lib/facts/files/history';
import { testFailures } from '@/lib/facts/grade/test-failure';
import { perRun, type RunView } from '@/lib/facts/view';
import type { Case } from '../casebook';
import { isInterimSummary, SHORTEST_REPEAT, type Entry } from './step-entries';

export interface Weighed extends Entry {
  weight: number;
}

const LAST_STEPS = 6;

export function weighed({ view, diagnosis }: Case, entries: readonly Entry[]): Weighed[] {
  const [suspects, standing, stale] = [suspectsOf(diagnosis), standingWork(view), staleResults(view)];
  return entries.map((entry, index) => {
    const { span, action, sameAs, folded } = entry;
    const fromEnd = entries.length - index;
    const lateness = index / entries.length;
    const weight =
      (sameAs ? 0.4 : weightOf(view, entry)) * (action && stale.has(action) ? 0.4 : 1) +
      ((action && standing.get(action)) ?? 0) +
      (suspects.get(span.id) ?? 0) +
      (fromEnd <= LAST_STEPS && action?.kind !== 'plan' ? 3 - fromEnd / 3 : 0) +
      (folded > 0 ? 1.5 : 0) +
      // A later call says more of the state that was graded. Talk goes astray early, and then circles.
      0.5 * (isTalk(view) ? 1 - lateness : lateness);
    return { ...entry, weight };
  });
}

/** The calls whose lines were graded, and more so in a file that a failure names. */
function standingWork(view: RunView): Map<Action, number> {
  const failures = testFailures(view)
    .map(({ name, headline, frames }) =>
      [name, headline.quote.text, ...frames.map(({ file }) => file)].join(' '),
    )
    .join(' ');
  return new Map(
    filesOf(view).flatMap((file) => {
      const weight = failures.includes(baseName(file.path)) ? 2.5 : file.path.startsWith('/tmp/') ? 0.5 : 1.5;
      return contentOf(file).lines.map(({ action }) => [action, weight] as const);
    }),
  );
}

/** Calls that wrote nothing, and whose result ends as several before it did, such as the tenth “not found”. */
function staleResults(view: RunView): Set<Action> {
  const looks = actionsOf(view).filter(
    (action) => !changesWork(action) && resultOf(action).length > SHORTEST_REPEAT,
  );
  const alike = groups(looks, (action) => resultOf(action).slice(-SHORTEST_REPEAT));
  return new Set(alike.flatMap(([, actions]) => actions.slice(LOOP_LENGTH)));
}

/** The calls that spell out what they write, unlike a copy or a redirected output. */
const authoring = perRun(
  (view) =>
    new Set(
      changesOf(view).flatMap(({ kind, action }) => (kind === 'unseen' || kind === 'delete' ? [] : action)),
    ),
);

/** Of several agents, the one that speaks most tends to be the chair, and the others bring the facts. */
const shareOfReplies = perRun(({ replies }) =>
  rollup(
    replies,
    ({ length }) => length / replies.length,
    ({ agent }) => agent,
  ),
);

function weightOf(view: RunView, { span, action }: Entry): number {
  if (span.status === 'pending') return 3;
  if (action) {
    if (authoring(view).has(action) || action.kind === 'change' || action.kind === 'write') return 2;
    if (action.failure || action.kind === 'delegate') return 1.8;
    return action.kind === 'plan' ? 0.3 : action.looksOnly ? 0.8 : 1.3;
  }
  if (span.kind === 'user') return 3;
  if (isInterimSummary(view, span)) return 0.7;
  if (span.status === 'error' || span.role === 'compaction') return 2;
  // In a conversation, the replies are the work.
  if (span.kind === 'llm')
    return isTalk(view) ? 1.6 + 0.6 * (1 - (shareOfReplies(view).get(span.agent) ?? 1)) : 0.8;
  return span.role === 'system-prompt' ? 0.7 : 1;
}

function suspectsOf({ attribution, findings }: Diagnosis): Map<string | null, number> {
  return new Map([
    ...findings.filter(({ recovered }) => !recovered).map(({ spanId }) => [spanId, 1] as const),
    ...(attribution?.candidates ?? []).map(({ spanId }) => [spanId, 1.5] as const),
    ...(attribution?.chain ?? []).map(({ spanId }) => [spanId, 2] as const),
  ]);
}
