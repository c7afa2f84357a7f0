// Every labelled run of the field corpus, of whatever format, comes in with what its publisher left of its trace and grade.
import { readdirSync } from 'node:fs';
import { group } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { readPaths } from '@/lib/bundle/read-paths';
import type { Run } from '@/lib/trace/run';
import { corpusPath, corpusTable, withoutCorpus } from '@/test/corpus';

const BY_SOURCE = [...group(corpusTable('field/labels.tsv'), ({ path }) => path!.split('/')[0]!)];

/** A trial has no trace where its agent never started, is Harbor's script of the solution, or was published without it. */
function hasLogs(path: string): boolean {
  if (/\.(?:json|traj|eval)$/.test(path)) return true;
  const files = readdirSync(corpusPath('field', path), { recursive: true, encoding: 'utf8' });
  return files.some((file) =>
    /trajectory\.jsonl?$|claude-code\.txt$|request\.json$|post-agent\.txt$/.test(file),
  );
}

/** A call of the model, or else the prompt that it never answered. */
const hasTrace = ({ spans }: Run) => spans.some(({ kind }) => kind === 'llm' || kind === 'user');

/** A run may lack a score only where an error ended it. */
const hasGrade = ({ outcome, score, ending }: Run) =>
  outcome === 'errored' ? ending.kind !== 'finished' : outcome !== 'unknown' && score !== null;

describe.skipIf(withoutCorpus)('the field corpus', () => {
  it.each(BY_SOURCE)(
    '%s has each labelled run once, with its trace and its grade',
    async (source, labels) => {
      const { runs } = await readPaths([corpusPath('field', source)]);
      const faults = labels.flatMap(({ path = '', source_id: id }) => {
        const [run, twin] = runs.filter((each) => each.source.path === path && (!id || each.sourceId === id));
        if (!run || twin) return [`${path} ${id}: ${twin ? 'doubled' : 'missing'}`];
        return [
          ...(hasTrace(run) || !hasLogs(path) ? [] : [`${path} ${id}: no trace`]),
          ...(hasGrade(run) ? [] : [`${path} ${id}: no grade (${run.outcome})`]),
        ];
      });
      expect(faults).toEqual([]);
    },
    120_000,
  );
});
