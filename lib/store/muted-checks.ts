import { audit, type Acting } from './audit';
import { db, transaction, type Transaction } from './connection';
import { requestFreshDiagnoses } from './diagnoses';
import { touchProject } from './projects';

export async function listMutedChecks(id: string, tx: Transaction = db()): Promise<string[]> {
  return (await tx.project.findUnique({ where: { id }, select: { mutedChecks: true } }))?.mutedChecks ?? [];
}

export function withMuted(checks: readonly string[], check: string, muted: boolean): string[] {
  const others = checks.filter((each) => each !== check);
  return muted ? [...others, check].sort() : others;
}

export function muteCheck(acting: Acting, check: string, muted: boolean): Promise<void> {
  const { projectId } = acting;
  return transaction(async (tx) => {
    await touchProject(tx, projectId);
    const mutedChecks = withMuted(await listMutedChecks(projectId, tx), check, muted);
    await tx.project.update({ where: { id: projectId }, data: { mutedChecks } });
    await requestFreshDiagnoses(tx, projectId);
    await audit(tx, acting, 'setting.check', `${muted ? 'Muted' : 'Unmuted'} the check ${check}.`);
  });
}
