import type { Tool } from '../tool';
import { submitDiagnosis } from './submit-diagnosis';

/** In order of worth to a reader. */
export const TOOLS: readonly Tool[] = [
  // One run

  // Across runs

  // Findings
  submitDiagnosis,
];
