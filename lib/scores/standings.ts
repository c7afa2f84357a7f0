import type { Cell } from './cells';
import { tailAgainstRivals } from './interval';
import { pairedDifference, type Difference } from './paired';

/**
 * How a cell stands to the one with the highest score among some, on the tasks that both ran. `ahead` happens where
 * the two ran different tasks, and `apart` means that they share none.
 */
export type Standing = 'top' | 'tied' | 'behind' | 'ahead' | 'apart';

export interface Ranked {
  cell: Cell;
  standing: Standing;
  top: Cell;
  /** This cell minus the top one. */
  difference: Difference | null;
}

/** `cells` are best first. */
export function rankCells([top, ...others]: readonly Cell[]): Ranked[] {
  if (!top) return [];
  const rest = others.map((cell) => {
    const difference = pairedDifference(top.means, cell.means, tailAgainstRivals(others.length));
    return { cell, top, difference, standing: standingOf(difference) };
  });
  return [{ cell: top, top, standing: 'top', difference: null }, ...rest];
}

function standingOf(difference: Difference | null): Standing {
  if (!difference) return 'apart';
  if (difference.high < 0) return 'behind';
  return difference.low > 0 ? 'ahead' : 'tied';
}
