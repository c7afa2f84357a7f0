import type { Tool } from '../tool';
import { answerQuestion } from './answer-question';
import { askQuestion } from './ask-question';
import { brief } from './brief';
import { groupRuns } from './group-runs';
import { incidentReport } from './incident-report';
import { listCauses } from './list-causes';
import { listJobs } from './list-jobs';
import { listQuestions } from './list-questions';
import { listRuns } from './list-runs';
import { otherRuns } from './other-runs';
import { proposeRule } from './propose-rule';
import { readArtifact } from './read-artifact';
import { readFile } from './read-file';
import { readSteps } from './read-steps';
import { search } from './search';
import { submitDiagnosis } from './submit-diagnosis';
import { timeSpent } from './time-spent';
import { viewImage } from './view-image';

/** In order of worth to a reader. */
export const TOOLS: readonly Tool[] = [
  // One run
  brief,
  readSteps,
  readArtifact,
  readFile,
  viewImage,
  timeSpent,

  // Across runs
  search,
  otherRuns,
  listRuns,
  listJobs,
  listCauses,
  incidentReport,

  // Findings
  submitDiagnosis,
  groupRuns,
  proposeRule,

  // Questions
  askQuestion,
  listQuestions,
  answerQuestion,
];
