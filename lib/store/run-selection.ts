// A selection pins an action to the runs that matched a filter when someone looked. Runs that came later are left
// alone, and any other change in what matches refuses the action.

import { formatSelection, type SelectedRuns } from '@/lib/review/selection';
import { db, type Transaction } from './connection';
import { runWhere } from './run-where';

export class SelectionChanged extends Error {
  constructor() {
    super(
      'The runs that match have changed since they were listed, so nothing was done. Look at the list again.',
    );
  }
}

export interface Selected {
  total: number;
  selection: string;
}

export async function selectRuns(
  projectId: string,
  runs: SelectedRuns,
  tx: Transaction = db(),
): Promise<Selected> {
  const { _count, _max, _sum } = await tx.run.aggregate({
    where: await runWhere(projectId, runs, tx),
    _count: true,
    _max: { key: true },
    _sum: { tag: true },
  });
  return { total: _count, selection: formatSelection(_max.key ?? 0, _sum.tag ?? 0) };
}

/** Throws `SelectionChanged`. With no selection, the caller means whatever matches. */
export async function requireSelection(
  projectId: string,
  runs: SelectedRuns,
  tx?: Transaction,
): Promise<void> {
  if (runs.selection === undefined) return;
  if ((await selectRuns(projectId, runs, tx)).selection !== runs.selection) throw new SelectionChanged();
}
