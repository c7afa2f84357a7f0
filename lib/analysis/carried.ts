// An analysis that comes in a file, which anyone may have edited. It can claim no more than an investigator could.
import { z } from 'zod';
import { LIKELY } from '@/lib/diagnose/confidence';
import { LINK_ROLES, SEVERITIES } from '@/lib/diagnose/diagnosis';
import { quoteSchema } from '@/lib/review/edits';
import { findMode } from '@/lib/taxonomy/modes';
import { SIDES } from '@/lib/taxonomy/sides';
import { isVerbatim, type Quote } from '@/lib/trace/quote';
import { OUTCOMES, type Outcome, type Run } from '@/lib/trace/run';
import { ANSWERS, GROUP_NAME, JUDGE_CHECK, KINDS, OPINION_VERSION, type Analysis } from './analysis';

const name = z.string().trim().min(1).max(300);
const prose = z.string().max(20_000);
const cited = { spanId: z.string().nullable(), quote: quoteSchema };

const explanation = z.object({
  basis: z.literal('judged', 'an opinion’s basis is "judged"'),
  investigator: name.optional(),
  confidence: z.number().min(0).max(LIKELY, `an opinion’s confidence is ${LIKELY} at most`),
  summary: prose,
  repair: prose.optional(),
  cause: z.object({ title: prose, signature: prose }).optional(),
  chain: z
    .array(z.object({ role: z.enum(LINK_ROLES), ...cited, why: prose }))
    .max(100)
    .refine((links) => links.some(({ role }) => role === 'root'), 'no link is the root')
    .optional(),
});

const report = z
  .object({
    check: z.literal(JUDGE_CHECK),
    side: z.enum(SIDES),
    mode: z.string(),
    severity: z.enum(SEVERITIES),
    recovered: z.boolean(),
    ...cited,
    message: prose,
    explanation: explanation.optional(),
  })
  .refine(({ side, mode }) => findMode(mode)?.side === side, {
    path: ['mode'],
    error: 'no mode of its side',
  });

const opinion = z
  .object({
    side: z.enum(SIDES).nullable().describe('Null where the investigator abstains.'),
    votes: z
      .array(z.object({ judge: name, side: z.enum(SIDES).nullable(), mode: name.nullable(), why: prose }))
      .max(100),
    reports: z.array(report).max(100),
  })
  .refine(
    ({ side, reports }) => {
      const explaining = reports.filter((each) => each.explanation);
      return side === null ? reports.length === 0 : explaining.length === 1 && explaining[0]?.side === side;
    },
    { path: ['side'], error: 'not the side of the one report that explains the run' },
  );

const answer = z
  .object({ answer: z.enum(ANSWERS), quote: quoteSchema.nullable(), why: prose })
  .refine(({ answer, quote }) => quote !== null || answer === 'unclear', {
    path: ['quote'],
    error: 'a yes or a no needs one',
  });

const membership = z.object({ name, side: z.enum(SIDES), by: name, repair: prose });

const head = {
  name,
  version: name,
  author: name,
  outcome: z.enum(OUTCOMES).describe('The run’s, when it was read.'),
};

export type Carried = Analysis & { outcome: Outcome };

export interface TracedAnalysis {
  runId: string;
  /** The `traceDigest` of the run that was read. */
  trace: string;
  analysis: Carried;
}

/** The kinds in a bundle. A rule's findings are made again from the rules, and an answer means nothing without its question. */
export const bundledSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('opinion'), ...head, version: z.literal(OPINION_VERSION), body: opinion }),
  z.object({
    kind: z.literal('group'),
    ...head,
    name: z.literal(GROUP_NAME),
    body: z.object({ membership: membership.nullable() }),
  }),
]) satisfies z.ZodType<Carried>;

/** The kinds in an opinions file, which holds its answers' questions too. */
export const carriedSchema = z.discriminatedUnion('kind', [
  ...bundledSchema.options,
  z.object({ kind: z.literal('answer'), ...head, body: answer }),
]) satisfies z.ZodType<Carried>;

export const isBundled = ({ kind }: Analysis): boolean =>
  bundledSchema.options.some(({ shape }) => shape.kind.value === kind);

/** Whether it says nothing that the run's outcome has since overtaken. */
export function fitsOutcome({ kind, outcome }: Carried, run: Pick<Run, 'outcome'>): boolean {
  return !KINDS[kind].heedsOutcome || outcome === run.outcome;
}

/** Why the analysis cannot be about this run. Null where every quote and span that it names, at any depth, is the run's. */
export function objectionTo({ kind, body, outcome }: Carried, run: Run): string | null {
  if (kind === 'opinion' && outcome === 'passed') return 'a run that passed takes no opinion';
  let objection: string | null = null;
  JSON.stringify(body, (field, value: unknown) => {
    if (field === 'quote' && value !== null && !isVerbatim(run, value as Quote))
      objection ??= 'a quote does not stand in the run word for word';
    if (field === 'spanId' && value !== null && !run.spans.some(({ id }) => id === value))
      objection ??= 'it names a span that the run does not have';
    return value;
  });
  return objection;
}
