import type { Tool } from '../tool';
import { answerQuestion } from './answer-question';
import { listRuns } from './list-runs';
import { submitDiagnosis } from './submit-diagnosis';

/** In order of worth to a reader. */
export const TOOLS: readonly Tool[] = [
  // One run

  // Across runs
  listRuns,

  // Findings
  submitDiagnosis,

  // Questions
  answerQuestion,
];
