// The figures on the pages of checks and rules.
import { db } from './connection';
import { runWhere } from './run-where';

/** How many runs have a verdict of each mode. */
export async function countModes(projectId: string): Promise<Record<string, number>> {
  const groups = await db().run.groupBy({ by: ['mode'], where: await runWhere(projectId, {}), _count: true });
  return Object.fromEntries(groups.flatMap(({ mode, _count }) => (mode === null ? [] : [[mode, _count]])));
}

export async function countCause(projectId: string, causeSignature: string): Promise<number> {
  return db().run.count({ where: await runWhere(projectId, { cause: [causeSignature] }) });
}
