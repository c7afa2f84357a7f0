import { greatest, pairs, sort, sum } from 'd3-array';
import { plural } from '@/lib/words/figures';
import type { Cell } from '../cells';
import { excludesZero, tailAgainstRivals } from '../interval';
import { pairedDifference, sharedTasks } from '../paired';
import { clarity, type Change, type Trend } from '../trend';
import { differenceText, listText, percent } from './wording';

type Namer = (cell: Cell) => string;

/** The clearest fall and the clearest rise. `step` is what a point is: a day or a version. */
export function trendFinding(trends: readonly Trend[], name: Namer, step: string): string {
  const compared = sum(trends, (trend) => trend.pairs);
  // A change was picked from many for having moved, up or down, so it must clear a higher bar.
  const isClear = ({ from, to, difference }: Change): boolean =>
    excludesZero(pairedDifference(from.means, to.means, tailAgainstRivals(2 * compared)) ?? difference);
  const doubt = `, which ${compared > 1 ? `among ${plural(compared, 'pair')} of ${step}s ` : ''}could be chance`;

  const sentences = (
    [
      ['fall', 'fell'],
      ['rise', 'rose'],
    ] as const
  ).flatMap(([way, moved]) => {
    const changes = trends.flatMap(({ cell, [way]: change }) =>
      change ? [{ cell, ...change, clear: isClear(change) }] : [],
    );
    const [first, ...rest] = sort(
      changes,
      ({ clear }) => !clear,
      (change) => -clarity(change),
    );
    if (!first) return [];
    const { cell, from, to, difference, clear } = first;
    const others = rest.filter((change) => change.clear).map((change) => name(change.cell));
    return [
      `From ${from.label} to ${to.label}, ${name(cell)} ${moved} from ${percent(difference.from)} to ${percent(difference.to)} on ${plural(difference.tasks, 'shared task')}: ${differenceText(difference)}${clear ? '' : doubt}.`,
      ...(others.length > 0 ? [`Others that ${moved} beyond chance: ${listText(others)}.`] : []),
    ];
  });
  const still =
    compared > 0
      ? `No score moved on the tasks that two ${step}s share.`
      : `No configuration has two ${step}s that share a task, by suite and name, so no change can be measured.`;
  return [...(sentences.length > 0 ? sentences : [still]), ...unpairedFall(trends, name)].join(' ');
}

/** A plunge in the chart must not go unmentioned because its two points have no task in common. */
function unpairedFall(trends: readonly Trend[], name: Namer): string[] {
  const falls = trends.flatMap(({ cell, points }) =>
    pairs(points)
      .filter(
        ([from, to]) => to.score.high < from.score.low && sharedTasks(from.means, to.means).length === 0,
      )
      .map(([from, to]) => ({ cell, from, to })),
  );
  const worst = greatest(falls, ({ from, to }) => from.score.value - to.score.value);
  if (!worst) return [];
  const { cell, from, to } = worst;
  return [
    `From ${from.label} to ${to.label}, ${name(cell)} went from ${percent(from.score.value)} to ${percent(to.score.value)}, but on other tasks.`,
  ];
}
