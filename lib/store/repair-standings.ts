// A repair's status: what someone last said of it, against all the project's runs.
import {
  stateOfMark,
  type RepairStanding,
  type RepairStandings,
  type RepairStatus,
} from '@/lib/scores/repair-status';
import { lastUploads } from '@/lib/scores/repairs';
import { loadScoredRuns, perRevision } from './boards';
import { db, transaction } from './connection';
import { lockProject, type Project } from './projects';

export async function loadRepairStandings(project: Project): Promise<RepairStandings> {
  const rows = await db().repairMark.findMany({
    where: { projectId: project.id },
    orderBy: { repairId: 'asc' },
  });
  if (rows.length === 0) return new Map();
  const uploads = await perRevision(project, ['last uploads'], async () =>
    lastUploads(await loadScoredRuns(project)),
  );
  return new Map(
    rows.map(({ repairId, status, markedAt, earlierStatus, earlierMarkedAt }) => {
      const stateOf = (said: RepairStatus, at: Date): RepairStanding['state'] =>
        stateOfMark({ status: said, markedAt: at.getTime() }, uploads.get(repairId));
      const standing = {
        state: stateOf(status, markedAt),
        markedAt: status === 'open' ? null : markedAt.getTime(),
        earlier: earlierStatus && earlierMarkedAt && stateOf(earlierStatus, earlierMarkedAt),
      };
      return [repairId, standing];
    }),
  );
}

/** Marking a regressed repair as fixed again starts its clock anew. */
export function markRepair(projectId: string, repairId: string, status: RepairStatus): Promise<void> {
  return transaction(async (tx) => {
    await lockProject(tx, projectId);
    const where = { projectId_repairId: { projectId, repairId } };
    const markedAt = new Date();
    const earlier = (await tx.repairMark.findUnique({ where })) ?? { status: 'open' as const, markedAt };
    const mark = { status, markedAt, earlierStatus: earlier.status, earlierMarkedAt: earlier.markedAt };
    await tx.repairMark.upsert({ where, create: { projectId, repairId, ...mark }, update: mark });
  });
}

/** Puts back the earlier status with its date. False where the last change was not to `status`, or is undone already. */
export async function undoRepairMark(
  projectId: string,
  repairId: string,
  status: RepairStatus,
): Promise<boolean> {
  const undone = await db().$executeRaw`
    UPDATE "RepairMark" SET status = "earlierStatus", "markedAt" = "earlierMarkedAt",
      "earlierStatus" = NULL, "earlierMarkedAt" = NULL
    WHERE "projectId" = ${projectId} AND "repairId" = ${repairId} AND status::text = ${status}
      AND "earlierStatus" IS NOT NULL`;
  return undone > 0;
}
