// The verifier's part of a trial: its tests and what it printed.
import type { RunFolder } from '../run-folder';
import { readCtrf } from '../test-reports/ctrf';
import { readJunit } from '../test-reports/junit';
import { readPytest } from '../test-reports/pytest';
import { addTests } from '../test-reports/test-result';
import type { Transcript } from '../transcript';

const OUTPUT_FILE = /\.(?:txt|log|out|json|xml|md|diff|patch)$/;
const MAX_OUTPUTS = 30;

/** Adds the tests below the verifier's phase, which `transcript` hangs below. */
export function readVerifier(run: RunFolder, folder: string, transcript: Transcript): void {
  const spanId = transcript.parentId;
  const paths = run
    .paths(folder)
    .filter((path) => OUTPUT_FILE.test(path))
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, MAX_OUTPUTS);
  const reports = paths
    .filter((path) => /ctrf[^/]*\.json$/.test(path))
    .filter((path) => {
      return addTests(transcript.branch({ file: path }), readCtrf(run.object(path))).length > 0;
    });
  let hasTests = reports.length > 0;
  for (const path of paths) {
    if (reports.includes(path)) continue;
    const text = run.text(path);
    const isReward = /\/reward\.(?:txt|json)$/.test(path);
    run.keep(
      path,
      isReward ? 'reward' : /\.(?:diff|patch)$/.test(path) ? 'diff' : 'verifier-output',
      spanId,
      text,
    );
    if (!hasTests && !isReward && text !== null && /\.(?:txt|log|out)$/.test(path)) {
      hasTests = addTests(transcript.branch({ file: path }), readPytest(text)).length > 0;
    }
  }
  // Maven and Gradle write a file for each class of tests.
  for (const path of hasTests ? [] : run.paths(folder).filter((other) => other.endsWith('.xml')))
    addTests(transcript.branch({ file: path }), readJunit(run.text(path) ?? ''));
}

/** Harbor's own files come before whatever else the test script left. */
function rank(path: string): number {
  return /verifier\/(?:test-std(?:out|err)\.txt|reward\.\w+|ctrf\.json)$/.test(path)
    ? 0
    : path.split('/').length;
}
