import { sort } from 'd3-array';
import { allAttempts, type Attempts } from '@/lib/trace/retries';
import type { Run } from '@/lib/trace/run';
import { NO_DIAGNOSIS, type Diagnosis } from './diagnosis';
import { diagnoseAll, type DiagnoseOptions } from './engine';

export interface Diagnosed {
  run: Run;
  diagnosis: Diagnosis;
  /** The attempts that this run replaced, oldest first. */
  lostAttempts: Diagnosed[];
}

/** One for each run that counts. Lost attempts are part of the grid, as they are on a server. */
export function diagnoseImported(imported: Attempts, options: DiagnoseOptions = {}): Diagnosed[] {
  const attempts = allAttempts(imported);
  const diagnoses = new Map(diagnoseAll(attempts, options).map((each, index) => [attempts[index], each]));
  const diagnosed = (run: Run): Diagnosed => ({
    run,
    diagnosis: diagnoses.get(run) ?? NO_DIAGNOSIS,
    lostAttempts: sort(imported.lostAttempts?.get(run.id) ?? [], ({ slot }) => slot?.at).map(diagnosed),
  });
  return imported.runs.map(diagnosed);
}
