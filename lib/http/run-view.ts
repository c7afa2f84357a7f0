import { calibrated } from '@/lib/review/calibration';
import { markRevealed } from '@/lib/store/review-circumstances';
import { loadCalibration } from '@/lib/store/review-figures';
import { currentId } from '@/lib/store/run-merge';
import { findRunView, type RunView } from '@/lib/store/run-view';
import type { Caller } from './caller';

/** A run as this caller may see it, also by an id that it had before it was merged with another. */
export async function viewFor({ project, hidden, acting }: Caller, id: string): Promise<RunView | null> {
  const view = await findRunView(project.id, await currentId(project.id, id), hidden);
  if (view?.reviews.some(({ blind, reviewer }) => blind && reviewer.id === acting.actor.id))
    await markRevealed(project.id, view.run.id, acting.actor.id);
  const confidence = view?.diagnosis.attribution?.confidence ?? null;
  const fit = confidence === null ? null : await loadCalibration(project);
  if (!view || !fit || confidence === null) return view;
  const { reviews, levels } = fit;
  return { ...view, calibration: { confidence: calibrated(confidence, fit), reviews, levels } };
}
