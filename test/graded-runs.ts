import { namedGrade } from '@/lib/import/grading';
import type { Grading, Run } from '@/lib/trace/run';
import { aRun } from './run-builder';

export function choice(scoreName: string | null, passMark: number, lowerIsBetter = false): Grading {
  return { scoreName, passMark, lowerIsBetter };
}

/** A run whose grader gave these figures, and counts `headline`. */
export function scoredBy(
  figures: Record<string, number | null>,
  headline: string | null = null,
  fields: Partial<Run> = {},
): Run {
  const scores = Object.entries(figures).map(([name, value]) => ({ name, value }));
  return aRun({ task: fields.id ?? 'task', ...fields })
    .user('Write the summary.')
    .says('Here it is.')
    .ungraded(namedGrade(scores, headline));
}
