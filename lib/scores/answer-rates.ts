// How often a question is answered with yes. Unclear and unanswered runs are counted apart, and never as a no.
import { fsum, group, rollups, sum } from 'd3-array';
import { STANDINGS, type Standing } from '@/lib/analysis/standing';
import { scoreInterval, type Interval } from './interval';
import { configurationKey, configurationName, type Configuration } from './names';
import type { ScoredRun } from './scored-run';
import { taskKey } from './task-means';

export type Counts = Record<Standing, number>;

/** This many tasks each have these counts. A store can so sum up any number of runs in a few rows. */
export interface Tally extends Counts {
  tasks: number;
}

export interface Rate extends Counts {
  runs: number;
  /** The share of yes among yes and no, with its 95 % interval. Null where there is neither. */
  rate: Interval | null;
}

export interface Rates {
  all: Rate;
  configurations: (Configuration & Rate)[];
}

export function rateOf(tallies: readonly Tally[]): Rate {
  const counts = countsBy((standing) => sum(tallies, (tally) => tally.tasks * tally[standing]));
  return { runs: sum(Object.values(counts)), ...counts, rate: intervalOf(tallies, counts) };
}

export function ratesOf(all: readonly Tally[], each: readonly (Configuration & Tally)[]): Rates {
  const configurations = [...group(each, configurationKey).values()].map((tallies) => {
    const { harness, model } = tallies[0] as Configuration;
    return { harness, model, ...rateOf(tallies) };
  });
  configurations.sort((a, b) => configurationName(a).localeCompare(configurationName(b), 'en'));
  return { all: rateOf(all), configurations };
}

export function ratesOfRuns(runs: readonly ScoredRun[], standingOf: (run: ScoredRun) => Standing): Rates {
  const tallyOf = (trials: ScoredRun[]): Configuration & Tally => {
    const { harness, model } = trials[0] as ScoredRun;
    const standings = trials.map(standingOf);
    const counts = countsBy((standing) => standings.filter((each) => each === standing).length);
    return { harness, model, ...counts, tasks: 1 };
  };
  const talliesOf = (some: readonly ScoredRun[]): (Configuration & Tally)[] =>
    rollups(some, tallyOf, taskKey).map(([, tally]) => tally);
  return ratesOf(talliesOf(runs), [...group(runs, configurationKey).values()].flatMap(talliesOf));
}

function countsBy(count: (standing: Standing) => number): Counts {
  return Object.fromEntries(STANDINGS.map((standing) => [standing, count(standing)])) as Counts;
}

/** The trials of one task tend to go alike, so the error is clustered by task, as a score's is. */
function intervalOf(tallies: readonly Tally[], counts: Counts): Interval | null {
  const decided = counts.yes + counts.no;
  if (decided === 0) return null;
  const mean = counts.yes / decided;
  const size = decided ** 2 / fsum(tallies, ({ yes, no, tasks }) => tasks * (yes + no) ** 2);
  const spread = fsum(tallies, ({ yes, no, tasks }) => tasks * (yes - mean * (yes + no)) ** 2);
  const error = size > 1 ? Math.sqrt((spread * size) / (size - 1)) / decided : 0;
  return scoreInterval({ mean, error, size, evidence: size * Math.min(mean, 1 - mean) });
}
