// A Harbor trial's folder: result, config, phases, commands, exception, trajectory, verifier output and tests, for
// single-step and multi-step tasks, finished, regraded or still running. Ignored: terminal recordings.
// Source: harbor-framework/harbor, src/harbor/models/trial. `harbor run` writes jobs/JOB/TRIAL: bring the job's folder.
import type { FolderImporter } from '../importer';
import { RunFolder } from '../run-folder';
import { Job } from './job';
import { isTrialFolder } from './layout';
import { readTrial } from './trial';

export const harbor: FolderImporter = {
  format: 'harbor',
  title: 'Harbor trial folder',
  detect: isTrialFolder,
  *read(folder, context) {
    yield readTrial(new RunFolder(folder, context), Job.around(folder, context));
  },
};
