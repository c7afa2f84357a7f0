import { RE2JS } from 're2js';
import { z } from 'zod';
import { compilePattern, objectionToPattern } from '@/lib/diagnose/rules/rule';
import { cut } from '../elastic';
import { cursorInput } from '../listing';
import { searchRuns } from '../search/across-runs';
import { HOW_TO_MATCH } from '../search/hits';
import { searchRun } from '../search/in-run';
import { selectionSchema } from '../selection';
import { Refusal, requireCase, runIdInput, tool } from '../tool';

const input = z.object({
  pattern: z.string().min(1).max(500).describe('An RE2 expression, matched within a line, in any case'),
  runId: runIdInput.nullish().describe('Without it, all runs are searched, or those of the filters'),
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
    return searchRun(view.run, pattern, asked, context.room);
  },
});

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
