import { calibrated } from '@/lib/review/calibration';
import { listRunAnswers } from '@/lib/store/answers';
import { findPendingFrom } from '@/lib/store/proposals';
import { findAdjudicating, markRevealed } from '@/lib/store/review-circumstances';
import { loadCalibration } from '@/lib/store/review-figures';
import { currentId } from '@/lib/store/run-merge';
import { findRunView, type RunView } from '@/lib/store/run-view';
import type { Caller } from './caller';

/** A run as this caller may see it, also by an id that it had before it was merged with another. */
export async function viewFor({ project, hidden, acting }: Caller, id: string): Promise<RunView | null> {
  const view = await findRunView(project.id, await currentId(project.id, id), hidden);
  if (!view) return null;
  const { run, reviews, diagnosis } = view;
  if (reviews.some(({ blind, reviewer }) => blind && reviewer.id === acting.actor.id))
    await markRevealed(project.id, run.id, acting.actor.id);
  const isReviewed = reviews.length > 0;
  return {
    ...view,
    calibration: await calibrationOf(project, diagnosis.attribution?.confidence ?? null),
    // Whether a proposal stands tells what others said of the runs that are hidden.
    proposes: isReviewed && hidden.size === 0 ? await findPendingFrom(project.id, run.id) : null,
    adjudicating: isReviewed ? await findAdjudicating(acting, run.id, reviews) : null,
    answers: view.blind ? [] : await listRunAnswers(project.id, run.id),
  };
}

async function calibrationOf(
  project: Caller['project'],
  confidence: number | null,
): Promise<RunView['calibration']> {
  if (confidence === null) return null;
  const fit = await loadCalibration(project);
  return fit && { confidence: calibrated(confidence, fit), reviews: fit.reviews, levels: fit.levels };
}
