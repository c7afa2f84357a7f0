// What the coding harnesses that run SWE-bench share.
import type { TestResult } from '../test-reports/test-result';

/** `owner__repository-number`. */
const INSTANCE_ID = /^[\w.-]{1,100}__[\w.-]{1,150}$/;

/** SWE-agent and mini-swe-agent name a trajectory's file after its instance, which the file itself may not name. */
export function instanceInName(fileName: string): string | null {
  const stem = fileName.replace(/(?:\.traj)?(?:\.json)?$/, '');
  return INSTANCE_ID.test(stem) ? stem : null;
}

/** No test runs on a patch that does not apply, so this stands for them. */
export function patchRefusal(output: string | null): TestResult {
  return { name: 'the patch applies', status: 'error', failure: output };
}
