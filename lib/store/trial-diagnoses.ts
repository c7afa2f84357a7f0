// What diagnoses would make of the verdicts. They are stored as the job stores them, in a transaction that is rolled
// back, so that reviews and accepted proposals bear on a preview exactly as they will on the real thing.
import type { Basis } from '@/lib/diagnose/diagnosis';
import type { VerdictSource } from '@/lib/review/verdict';
import type { Blame, VerdictSide } from '@/lib/taxonomy/sides';
import type { Outcome } from '@/lib/trace/run';
import { transaction, type Transaction } from './connection';
import { writeDiagnoses, type FreshDiagnosis } from './diagnoses';
import { lockProject } from './projects';

/** A run's row, as far as it holds the attribution and the verdict in force. */
export interface VerdictRow {
  key: number;
  id: string;
  title: string;
  outcome: Outcome;
  attributedSide: VerdictSide | null;
  attributedBasis: Basis | null;
  attributedCheck: string | null;
  verdictSource: VerdictSource | null;
  blame: Blame | null;
  mode: string | null;
  causeSignature: string | null;
  causeTitle: string | null;
  unearnedPass: boolean;
}

export interface TriedRun {
  before: VerdictRow;
  after: VerdictRow;
}

class RollBack extends Error {
  constructor(readonly tried: TriedRun[]) {
    super();
  }
}

/** These runs, newest first, once `due` is stored and once `changed` is too. Nothing is kept. */
export async function tryDiagnoses(
  projectId: string,
  keys: number[],
  { due, changed }: Record<'due' | 'changed', FreshDiagnosis[]>,
): Promise<TriedRun[]> {
  const rowsWith = async (tx: Transaction, fresh: FreshDiagnosis[]): Promise<VerdictRow[]> => {
    await writeDiagnoses(tx, projectId, fresh);
    return tx.$queryRaw<VerdictRow[]>`
      SELECT key, id, title, outcome, "attributedSide", "attributedBasis", "attributedCheck", "verdictSource", blame,
        mode, "causeSignature", "causeTitle", "unearnedPass"
      FROM "Run" WHERE key = ANY(${keys}::int[]) ORDER BY key DESC`;
  };
  try {
    return await transaction(async (tx) => {
      await lockProject(tx, projectId);
      const before = new Map((await rowsWith(tx, due)).map((row) => [row.key, row]));
      const after = await rowsWith(tx, changed);
      throw new RollBack(after.map((row) => ({ before: before.get(row.key) ?? row, after: row })));
    });
  } catch (error) {
    if (error instanceof RollBack) return error.tried;
    throw error;
  }
}
