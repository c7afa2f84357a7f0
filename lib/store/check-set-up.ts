import { db, type Transaction } from './connection';
import { listMutedChecks } from './muted-checks';
import { listRules, type StoredRule } from './rules';

/** What a project changes in the built-in checks. */
export interface CheckSetUp {
  rules: StoredRule[];
  mutedChecks: string[];
}

export async function loadCheckSetUp(projectId: string, tx: Transaction = db()): Promise<CheckSetUp> {
  return { rules: await listRules(projectId, tx), mutedChecks: await listMutedChecks(projectId, tx) };
}
