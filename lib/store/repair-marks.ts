// A mark belongs to a cause's signature, which a new version of the engine may spell otherwise.
import { ownCauseOf } from '@/lib/diagnose/cause-group';
import type { Attribution, Diagnosis } from '@/lib/diagnose/diagnosis';
import { repairId } from '@/lib/scores/repairs';
import type { Transaction } from './connection';
import { unpackDiagnosis } from './verdicts';

/** A group's signature is no engine's to change, and its mark is not that of its runs' own causes. */
const ownRepairId = (attribution: Attribution): string =>
  repairId({ ...attribution, cause: ownCauseOf(attribution) });

/**
 * Where a new engine gives a run the same side and mode under another signature, the new cause takes the old one's
 * mark, unless it has its own. Call it before the diagnoses are replaced.
 */
export async function carryRepairMarks(
  tx: Transaction,
  projectId: string,
  fresh: readonly { runKey: number; diagnosis: Diagnosis }[],
): Promise<void> {
  const marks = await tx.repairMark.findMany({ where: { projectId } });
  if (marks.length === 0) return;
  const byId = new Map(marks.map((mark) => [mark.repairId, mark]));
  const now = new Map(fresh.map(({ runKey, diagnosis }) => [runKey, diagnosis.attribution]));
  const stored = await tx.diagnosis.findMany({
    where: { runKey: { in: [...now.keys()] } },
    select: { runKey: true, body: true },
  });
  const data = stored.flatMap((row) => {
    const [before, after] = [unpackDiagnosis(row).attribution, now.get(row.runKey)];
    if (!before?.cause || !after?.cause || before.engineVersion === after.engineVersion) return [];
    const mark = before.side === after.side && before.mode === after.mode && byId.get(ownRepairId(before));
    return mark ? [{ ...mark, repairId: ownRepairId(after) }] : [];
  });
  await tx.repairMark.createMany({ data, skipDuplicates: true });
}
