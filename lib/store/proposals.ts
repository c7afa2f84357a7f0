// An override changes its own run. What it proposes for the other runs of its cause is derived here, for people to answer.
import { groups } from 'd3-array';
import { proposalOf } from '@/lib/review/kin';
import type { Review } from '@/lib/review/verdict';
import { digest } from '@/lib/trace/digest';
import { db, type Transaction } from './connection';
import { findFootings, listReadKin } from './footings';
import { withoutSequence, type StoredReview } from './review-rows';

interface Proposed {
  /** The override, and the run that it was made on. */
  review: Review;
  runId: string;
  title: string;
}

export interface ProposedRun {
  id: string;
  title: string;
  harness: string | null;
  model: string | null;
}

/** A proposal that waits for an answer, with the runs whose verdict it would change. */
export interface Proposal extends Proposed {
  /** Of the override and those runs, so an answer that names it is an answer to what was shown. */
  id: string;
  kin: string;
  runs: ProposedRun[];
}

export type ProposalSummary = Omit<Proposal, 'id' | 'runs'> & { runs: number };

export interface AcceptedProposal extends Proposed {
  /** How many runs follow it, and the names of those who accepted it for them. */
  runs: number;
  acceptedBy: string[];
}

export interface StoredProposal extends Proposal {
  review: StoredReview;
  runs: (ProposedRun & { key: number; outcome: string })[];
}

/** Of these kins, or of all. */
export async function deriveProposals(
  tx: Transaction,
  projectId: string,
  kins?: readonly string[],
): Promise<StoredProposal[]> {
  const proposals: StoredProposal[] = [];
  for (const [kin, read] of await listReadKin(tx, projectId, kins)) {
    const review = proposalOf(read);
    const source = review && read.find(({ reviews }) => reviews.includes(review));
    if (!source) continue;
    const runs = await tx.$queryRaw<StoredProposal['runs']>`
      SELECT key, id, title, harness, model, outcome FROM "Run"
      WHERE "projectId" = ${projectId} AND kin = ${kin} AND "reviewState" = 'unreviewed' AND "retriedAs" IS NULL
        AND (side <> ${review.side} OR mode IS DISTINCT FROM ${review.mode})
      ORDER BY title, key`;
    const id = digest([review.sequence, runs.map(({ key, outcome }) => `${key} ${outcome}`).sort()]);
    if (runs.length > 0) proposals.push({ id, kin, review, runId: source.id, title: source.title, runs });
  }
  return proposals;
}

export async function findProposal(projectId: string, kin: string): Promise<Proposal | null> {
  const [stored] = await deriveProposals(db(), projectId, [kin]);
  if (!stored) return null;
  const runs = stored.runs.map(({ key, outcome, ...run }) => run);
  return { ...stored, review: withoutSequence(stored.review), runs };
}

/** Of these kins, or of all. The largest first. */
async function listPending(projectId: string, kins?: readonly string[]): Promise<ProposalSummary[]> {
  return (await deriveProposals(db(), projectId, kins))
    .map(({ id, review, runs, ...rest }) => ({ ...rest, review: withoutSequence(review), runs: runs.length }))
    .sort((a, b) => b.runs - a.runs);
}

/** What this run's override proposes, while that waits for an answer. */
export async function findPendingFrom(projectId: string, runId: string): Promise<ProposalSummary | null> {
  const run = await db().run.findUnique({
    where: { projectId_id: { projectId, id: runId } },
    select: { kin: true },
  });
  const [pending] = run?.kin ? await listPending(projectId, [run.kin]) : [];
  return pending?.runId === runId ? pending : null;
}

/** Those that some run follows. The largest first. */
async function listAccepted(projectId: string): Promise<AcceptedProposal[]> {
  const counts = await db().acceptance.groupBy({
    by: ['reviewSequence', 'acceptedBy'],
    where: { run: { projectId, verdictSource: 'proposal', retriedAs: null } },
    _count: true,
  });
  const footings = await findFootings(
    db(),
    counts.map(({ reviewSequence }) => reviewSequence),
  );
  return groups(counts, ({ reviewSequence }) => reviewSequence)
    .flatMap(([sequence, own]) => {
      const footing = footings.get(sequence);
      if (!footing) return [];
      const { review, runId, title } = footing;
      const runs = own.reduce((sum, { _count }) => sum + _count, 0);
      const acceptedBy = own.flatMap((each) => each.acceptedBy ?? []);
      return [{ review: withoutSequence(review), runId, title, runs, acceptedBy }];
    })
    .sort((a, b) => b.runs - a.runs);
}

export interface Proposals {
  pending: ProposalSummary[];
  accepted: AcceptedProposal[];
}

export async function listProposals(projectId: string): Promise<Proposals> {
  return { pending: await listPending(projectId), accepted: await listAccepted(projectId) };
}
