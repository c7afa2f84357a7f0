// A rule that a user wrote, as the page, the routes and `--rules` all spell it.
import { RE2JS } from 're2js';
import { z } from 'zod';
import { findMode } from '@/lib/taxonomy/modes';
import { SIDES } from '@/lib/taxonomy/sides';
import { errorMessage } from '@/lib/words/errors';
import { PLACES } from './place-names';

export const MOST_RULES = 100;

/** RE2 takes at most this many steps for each character. It leaves room for `.{0,200}` and a sentence. */
const MOST_INSTRUCTIONS = 600;

export const boundedText = (most: number): z.ZodString =>
  z
    .string()
    .max(most)
    .refine((value) => value.isWellFormed() && !value.includes('\0'), 'holds a character that is not text');

export const ruleSchema = z
  .strictObject({
    name: boundedText(100).trim().min(1, 'give the rule a name'),
    pattern: boundedText(500).min(1, 'give a pattern'),
    ignoreCase: z.boolean().default(false),
    place: z.enum(PLACES),
    side: z.enum(SIDES),
    mode: z.string(),
    /** Whether a match is the reason why a run was lost, or only a finding. */
    explains: z.boolean().default(false),
    repair: boundedText(500).trim().default(''),
    /** The name of the group whose repair the runs that it explains join. */
    group: boundedText(100).trim().optional(),
  })
  .superRefine((rule, context) => {
    const objections = { pattern: objectionToPattern(rule), mode: objectionToMode(rule) };
    for (const [field, message] of Object.entries(objections)) {
      if (message) context.addIssue({ code: 'custom', path: [field], message });
    }
  });

export type Rule = z.output<typeof ruleSchema>;

export const ruleFileSchema = z.strictObject({
  rules: z
    .array(ruleSchema)
    .max(MOST_RULES)
    .refine(
      (rules) => new Set(rules.map(({ name }) => name)).size === rules.length,
      'two rules share a name',
    ),
});

export function compilePattern({ pattern, ignoreCase }: { pattern: string; ignoreCase: boolean }): RE2JS {
  return RE2JS.compile(pattern, ignoreCase ? RE2JS.CASE_INSENSITIVE : 0);
}

export function objectionToPattern(rule: { pattern: string; ignoreCase: boolean }): string | null {
  if (rule.pattern === '' || rule.pattern.length > 500) return null;
  try {
    const compiled = compilePattern(rule);
    if (compiled.programSize() > MOST_INSTRUCTIONS) return 'too large: use smaller counts, or split it';
    return compiled.test('') ? 'matches the empty text, and so says nothing' : null;
  } catch (error) {
    const hint = /\(\?<?[=!]|\\[1-9]/.test(rule.pattern)
      ? ' (RE2 has no lookaround and no backreferences)'
      : '';
    return errorMessage(error).replace('error parsing regexp: ', '') + hint;
  }
}

function objectionToMode({ side, mode }: { side: string; mode: string }): string | null {
  const known = findMode(mode);
  if (!known) return 'not the id of a mode';
  return known.side === side ? null : `${mode} is a mode of the ${known.side}, not of the ${side}`;
}
