import { describe, expect, it } from 'vitest';
import { readPaths } from '@/lib/bundle/read-paths';
import { viewRun } from '@/lib/facts/view';
import { corpusPath, withoutCorpus } from '@/test/corpus';
import { investigating } from '@/test/investigator';
import { memoryCasebook } from '../memory-casebook';
import { MOST_REPLY } from '../reply';
import { findSpan } from '../span-ids';

/** Of each folder, spread evenly over its runs. */
const RUNS_A_FOLDER = 20;

/** One or two for each kind of run. */
const FOLDERS = [
  'field/NJU-LINK+CodeTracer',
  'field/singhh5050+tbench-eval',
  'field/billion-token-one-task+SWE-agent-FirstExploration',
  'field/dannyhagenlocker+tau2-bench',
  'field/statik+skills',
  'harbor/gel-benchmark',
  'harbor/predev-terminal-bench-2',
  'harbor/skillsbench-codex',
  'labelled',
  'tau-bench',
];

describe.skipIf(withoutCorpus)('the tools on one run', { timeout: 120_000 }, () => {
  it.each(FOLDERS)('answer within their bound in %s', async (folder) => {
    const all = (await readPaths([corpusPath(folder)])).runs;
    const runs = all.filter((_, index) => index % Math.ceil(all.length / RUNS_A_FOLDER) === 0);
    const { call } = investigating([], { casebook: memoryCasebook({ runs }, { assumeFailed: true }) });
    expect(runs).not.toEqual([]);
    for (const run of runs) {
      for (const tool of ['brief', 'read_steps', 'read_artifact', 'read_file', 'time_spent']) {
        const { text, isError } = await call(tool, { runId: run.id });
        expect({ tool, isError, fits: text.length <= MOST_REPLY }, run.source.path).toEqual({
          tool,
          isError: false,
          fits: true,
        });
        if (tool !== 'brief') continue;
        const view = viewRun(run);
        const ids = [
          ...(text.split(/^#\w+ The steps .*/m)[1] ?? '').split('\nEND DATA')[0].matchAll(/^\[(.+?)\] /gm),
        ];
        expect(ids.length > 0 || view.steps.length === 0, run.source.path).toBe(true);
        expect(ids.map(([, id]) => id).filter((id) => !findSpan(view, id))).toEqual([]);
      }
    }
  });
});
