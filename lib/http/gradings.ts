import { z } from 'zod';

/** Above the length at which a run's row cuts a name. */
const MOST_CHARACTERS = 500;

export const suiteSchema = z.object({
  suite: z.string().max(MOST_CHARACTERS).describe('Empty for the runs that name no suite.'),
});

// Strict, since a misspelt field would otherwise fall back to its default and grade the suite by that.
export const suiteGradingSchema = suiteSchema
  .extend({
    scoreName: z
      .string()
      .nullable()
      .default(null)
      .describe('Null for the score that the source itself counts.'),
    passMark: z.number(),
    lowerIsBetter: z.boolean().default(false),
  })
  .strict();

export const suiteGradingQuerySchema = suiteSchema.extend({
  scoreName: z.string().optional().describe('Left out, the score that the source itself counts.'),
  passMark: z.string().trim().min(1).pipe(z.coerce.number()),
  lowerIsBetter: z.stringbool().default(false),
});
