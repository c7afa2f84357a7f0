// Accepting, declining and taking back what an override proposes.
import { z } from 'zod';
import type { Refusal } from '@/lib/review/decide';
import { plural } from '@/lib/words/figures';
import { audit, type Acting } from './audit';
import { transaction, type Transaction } from './connection';
import type { Prisma } from './generated/client';
import { touchProject } from './projects';
import { deriveProposals, type StoredProposal } from './proposals';
import { settleVerdicts } from './settle-verdicts';

export const proposalAnswerSchema = z.object({
  id: z.string().describe('The id that the proposal had when its runs were shown.'),
  answer: z.enum(['accept', 'decline']),
});

/** Answers for exactly the runs that were shown, or not at all. */
export function answerProposal(
  acting: Acting,
  kin: string,
  { id, answer }: z.output<typeof proposalAnswerSchema>,
): Promise<{ runs: number } | Refusal | null> {
  return transaction(async (tx) => {
    await touchProject(tx, acting.projectId);
    const [proposal] = await deriveProposals(tx, acting.projectId, [kin]);
    if (!proposal) return null;
    if (proposal.id !== id) {
      const message = `Nothing was saved, as the proposal has changed since you saw it. It is now for ${plural(proposal.runs.length, 'run')}.`;
      return { refusal: 'stale', message };
    }
    await (answer === 'accept' ? accept : decline)(tx, acting, proposal);
    return { runs: proposal.runs.length };
  });
}

async function accept(tx: Transaction, acting: Acting, proposal: StoredProposal): Promise<void> {
  const keys = proposal.runs.map(({ key }) => key);
  const given = { reviewSequence: proposal.review.sequence, acceptedBy: acting.actor.name };
  await tx.$executeRaw`DELETE FROM "Acceptance" WHERE "runKey" = ANY(${keys}::int[])`;
  await tx.acceptance.createMany({
    data: proposal.runs.map(({ key, outcome }) => ({ ...given, runKey: key, outcome })),
  });
  await settleVerdicts(tx, acting.projectId, keys);
  await audit(tx, acting, 'review.proposal', `Accepted ${wordsFor(proposal)}.`);
}

async function decline(tx: Transaction, acting: Acting, proposal: StoredProposal): Promise<void> {
  await stopProposing(tx, { projectId: acting.projectId, kin: proposal.kin });
  await audit(tx, acting, 'review.proposal', `Declined ${wordsFor(proposal)}.`);
}

function wordsFor({ review, runId, title, runs }: StoredProposal): string {
  return `${review.side} for ${plural(runs.length, 'run')}, as ${review.reviewer.name}’s override of ${title} (${runId}) proposed`;
}

/** The overrides stay on their own runs, and only a new one proposes again. */
async function stopProposing(tx: Transaction, run: Prisma.RunWhereInput): Promise<void> {
  await tx.review.updateMany({ where: { run }, data: { proposes: false } });
}

/** Takes back what was accepted of this review's proposal. Null where nothing was. */
export function takeBackProposal(acting: Acting, reviewId: string): Promise<{ runs: number } | null> {
  return transaction(async (tx) => {
    await touchProject(tx, acting.projectId);
    return takeBack(tx, acting, { review: { id: reviewId } });
  });
}

/** Declines what waits for this kin, and takes back what its runs follow. Null where there is neither. */
export function withdrawProposal(acting: Acting, kin: string): Promise<{ runs: number } | null> {
  return transaction(async (tx) => {
    await touchProject(tx, acting.projectId);
    const [pending] = await deriveProposals(tx, acting.projectId, [kin]);
    if (pending) await decline(tx, acting, pending);
    return (await takeBack(tx, acting, { run: { kin } })) ?? (pending ? { runs: 0 } : null);
  });
}

/** Counts the runs that go back to their attributions. */
async function takeBack(
  tx: Transaction,
  acting: Acting,
  which: Prisma.AcceptanceWhereInput,
): Promise<{ runs: number } | null> {
  const { projectId } = acting;
  const where = { AND: [which, { run: { projectId } }] };
  const sources = await tx.run.findMany({
    where: { reviews: { some: { acceptances: { some: where } } } },
    select: { key: true, id: true, title: true, kin: true },
  });
  if (sources.length === 0) return null;
  const runs = await tx.run.count({
    where: { acceptance: where, verdictSource: 'proposal', retriedAs: null },
  });
  await tx.acceptance.deleteMany({ where });
  for (const { key, kin } of sources) await stopProposing(tx, kin === null ? { key } : { projectId, kin });
  await settleVerdicts(tx, projectId);
  const from = sources.map(({ id, title }) => `${title} (${id})`).join(', ');
  await audit(
    tx,
    acting,
    'review.proposal',
    `Took back, on ${plural(runs, 'run')}, the proposal from ${from}.`,
  );
  return { runs };
}
