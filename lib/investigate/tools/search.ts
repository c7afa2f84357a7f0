import { RE2JS } from 're2js';
import { z } from 'zod';
import { compilePattern, objectionToPattern } from '@/lib/diagnose/rules/rule';
import type { RunView } from '@/lib/facts/view';
import type { Run } from '@/lib/trace/run';
import { findArtifact } from '../artifacts';
import { cut } from '../elastic';
import { cursorInput } from '../listing';
import { searchRuns } from '../search/across-runs';
import { HOW_TO_MATCH } from '../search/hits';
import { searchRun } from '../search/in-run';
import { selectionSchema } from '../selection';
import { findSpan } from '../span-ids';
import { Refusal, requireCase, runIdInput, tool } from '../tool';

const input = z.object({
  pattern: z.string().min(1).max(500).describe('An RE2 expression, matched within a line, in any case'),
  runId: runIdInput.nullish().describe('Without it, all runs are searched, or those of the filters'),
  within: z.string().max(1000).nullish().describe('With runId: only this span’s id or artifact’s path'),
  countOnly: z.boolean().nullish().describe('Without runId: only count the runs that match, by outcome'),
  literal: z.boolean().nullish().describe('Take the pattern as a plain phrase'),
  matchCase: z.boolean().nullish(),
  context: z.number().int().min(0).max(10).nullish().describe('Lines to show on each side'),
  ...selectionSchema.shape,
  cursor: cursorInput,
});

type Search = z.output<typeof input>;

export const search = tool({
  name: 'search',
  description:
    'Find a pattern in all the text of one run (steps, artifacts, task, tool definitions), or see which runs have it.',
  input,
  role: 'viewer',
  // Only a filter reads verdicts, and the casebook holds none of a run that waits for a blind review.
  blindSafe: true,
  async run(asked, context) {
    const pattern = patternOf(asked);
    if (!asked.runId) return searchRuns(pattern, asked, context);
    const { view } = await requireCase(context.casebook, asked.runId);
    return searchRun(asked.within ? partOf(view, asked.within) : view.run, pattern, asked, context.room);
  },
});

function partOf(view: RunView, place: string): Run {
  const spans = [findSpan(view, place) ?? []].flat();
  const artifacts = [findArtifact(view.run, place) ?? []].flat();
  if (spans.length + artifacts.length === 0)
    throw new Refusal('within: no span has this id, and no artifact this path. brief gives both.');
  return { ...view.run, spans, artifacts, taskText: null, tools: [] };
}

function patternOf({ pattern, literal, matchCase }: Search): RE2JS {
  if (/[\r\n]/.test(pattern)) throw new Refusal(`${HOW_TO_MATCH} Search for one line of this.`);
  const spelled = { pattern: literal ? RE2JS.quote(pattern) : pattern, ignoreCase: !matchCase };
  const objection = literal ? null : objectionToPattern({ pattern, ignoreCase: false });
  if (objection === null) return compilePattern(spelled);
  throw new Refusal(
    'This pattern cannot be used. To find these very characters, add "literal": true. In an expression, put a backslash before each of ( ) [ ] { } . * + ? | ^ $ \\ that stands for itself.',
    [{ heading: 'what is wrong with the pattern', text: cut(objection, 600) }],
  );
}
