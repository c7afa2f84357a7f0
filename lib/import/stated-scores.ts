// The scores among a record's fields, where its format leaves their names to whoever writes it.
import type { NamedScore } from '@/lib/trace/run';
import { figureOf, figuresIn } from './rows';
import { asObject, isObject, type JsonObject } from './values';

/** Such a record also has settings and counts. `utility` and `security` are AgentDojo's. */
const SCORE_NAME = /^(?:resolved|passed|accuracy|utility|security)$|(?:^|_)(?:score|reward)$/;

const GROUPS = ['reward', 'rewards', 'score', 'scores'];

export function statedScores(fields: JsonObject): NamedScore[] {
  const own = Object.entries(fields)
    .filter(([name, value]) => SCORE_NAME.test(name) && !isObject(value))
    .map(([name, value]) => ({ name, value: figureOf(value) }));
  const scores = own.concat(groupedScores(fields));
  return scores.some(({ value }) => value !== null) ? scores : [];
}

/** Those in an object of their own, such as `rewards`. */
export function groupedScores(fields: JsonObject, groups = GROUPS): NamedScore[] {
  return groups.flatMap((group) =>
    figuresIn(asObject(fields[group])).map(({ name, value }) => ({ name: `${group}/${name}`, value })),
  );
}
