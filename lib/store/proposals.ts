// An override stands for the unreviewed runs of its cause. Nothing is stored but the reviews: this derives the rest.
import { group } from 'd3-array';
import { proposalOf, type ReviewedKin } from '@/lib/review/kin';
import { audit, type Acting } from './audit';
import { transaction, type Transaction } from './connection';
import { touchProject } from './projects';
import { listReviews, READ_AND_STANDING, type StoredReview } from './review-rows';
import { enforceVerdicts } from './verdicts';

/** The runs that someone has read, by kin: of these kins, or of all. */
export async function listReadKin(
  tx: Transaction,
  projectId: string,
  kins?: readonly string[],
): Promise<Map<string | null, ReviewedKin<StoredReview>[]>> {
  const where = {
    projectId,
    kin: kins ? { in: [...kins] } : { not: null },
    reviews: { some: READ_AND_STANDING },
  };
  const runs = await tx.run.findMany({ where, select: { key: true, kin: true, attributedSide: true } });
  const reviews = runs.length > 0 ? await listReviews(tx, where) : new Map<number, StoredReview[]>();
  return group(
    runs.map((run) => ({ ...run, reviews: reviews.get(run.key) ?? [] })),
    ({ kin }) => kin,
  );
}

/** Brings the unreviewed runs of these kins, or of all, in line with the reviews. */
export async function spreadProposals(
  tx: Transaction,
  projectId: string,
  kins?: readonly string[],
): Promise<void> {
  const proposals = new Map<string | null, StoredReview>();
  for (const [kin, read] of await listReadKin(tx, projectId, kins)) {
    const proposal = proposalOf(read);
    if (proposal) proposals.set(kin, proposal);
  }
  const candidates = await tx.run.findMany({
    where: {
      projectId,
      reviewState: 'unreviewed',
      OR: [
        { kin: { in: [...proposals.keys()].flatMap((kin) => kin ?? []) } },
        { verdictSource: 'proposal', kin: kins && { in: [...kins] } },
      ],
    },
    select: { key: true, kin: true, proposedBy: true },
  });
  const outdated = candidates.filter(
    ({ kin, proposedBy }) => proposedBy !== (proposals.get(kin)?.sequence ?? null),
  );
  await enforceVerdicts(
    tx,
    outdated.map(({ key }) => key),
    proposals,
  );
}

/** Derives the verdicts of runs whose reviews have changed, and of their kin. */
export async function settleVerdicts(
  tx: Transaction,
  projectId: string,
  keys: readonly number[],
): Promise<void> {
  await enforceVerdicts(tx, keys);
  const runs = await tx.run.groupBy({ by: ['kin'], where: { key: { in: [...keys] } } });
  await spreadProposals(
    tx,
    projectId,
    runs.flatMap(({ kin }) => kin ?? []),
  );
}

/** The kin go back to their attributions, and the overrides stay on their own runs. Returns how many went back. */
export function withdrawProposal(acting: Acting, kin: string): Promise<number> {
  const { projectId } = acting;
  return transaction(async (tx) => {
    await touchProject(tx, projectId);
    const runs = await tx.run.count({ where: { projectId, kin, verdictSource: 'proposal' } });
    if (runs === 0) return 0;
    await tx.review.updateMany({ where: { run: { projectId, kin } }, data: { proposes: false } });
    await spreadProposals(tx, projectId, [kin]);
    await audit(tx, acting, 'review.proposal', `Withdrew the proposal on ${runs} runs of the group ${kin}.`);
    return runs;
  });
}
