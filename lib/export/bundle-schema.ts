// Faultline's own bundle: JSON Lines, one run a line. docs/bundle.schema.json is generated from this file.
import { z } from 'zod';
import { bundledSchema } from '@/lib/analysis/carried';
import { editSchema } from '@/lib/review/edits';
import { DECISIONS, REVIEW_KINDS } from '@/lib/review/verdict';
import { VERDICT_SIDES } from '@/lib/taxonomy/sides';
import { ARTIFACT_ROLES, ENDING_KINDS, OUTCOMES } from '@/lib/trace/run';
import { SPAN_KINDS, SPAN_ROLES, SPAN_STATUSES } from '@/lib/trace/span';
import { attributionSchema } from './report-schema';

export const BUNDLE_VERSION = 1;

const text = z.string().nullable();
const figure = z.number().nullable();
const time = figure.describe('Milliseconds since 1970-01-01T00:00:00Z.');
const strings = z.record(z.string(), z.string());

const tokens = z.object({
  input: figure.default(null).describe('Includes the cached tokens.'),
  cached: figure.default(null),
  output: figure.default(null).describe('Includes the reasoning tokens.'),
});

const span = z
  .object({
    id: z.string().describe('Unique in the run.'),
    parentId: text,
    kind: z.enum(SPAN_KINDS),
    role: z.enum(SPAN_ROLES).nullable().describe('What the span is for, where its kind does not say enough.'),
    name: z.string().describe("The tool's, test's or phase's name; for a message, its speaker or model."),
    agent: z.string().describe('"main" unless the span is a subagent\'s.'),
    startedAt: time,
    endedAt: time,
    status: z.enum(SPAN_STATUSES),
    input: text.describe("A tool's arguments, or the message of a user or context span."),
    output: text.describe("A model's reply, or a tool's result."),
    reasoning: text,
    error: text,
    exitCode: figure,
    model: text,
    stopReason: text,
    usage: tokens
      .extend({ costUsd: figure.default(null) })
      .nullable()
      .describe("The span's own use, without its children's."),
    images: z.array(z.object({ mimeType: z.string(), base64: z.string() })),
    attributes: strings,
    source: z
      .object({ file: z.string(), index: figure })
      .describe('Where the span stood in the original trace.'),
  })
  .partial()
  .required({ id: true, kind: true, name: true });

const artifact = z.object({
  path: z.string().describe('Unique in the run.'),
  role: z.enum(ARTIFACT_ROLES),
  spanId: text.default(null).describe('The span that produced it.'),
  text: z.string(),
});

const tool = z.object({
  name: z.string(),
  description: text.default(null),
  parameters: text.default(null).describe('The JSON Schema of its arguments, as JSON text.'),
});

const id = z.string().regex(/^[\w-]{1,64}$/);
const source = z.object({ path: z.string(), format: z.string() });

const earlierGrade = z.object({
  outcome: z.enum(OUTCOMES),
  score: figure.default(null),
  gradedAt: time.default(null),
  path: text.default(null).describe('The file that gave it.'),
});

const reported = z.object({
  by: z.string().describe("The runner's name."),
  metric: z.string(),
  value: z.number(),
  runs: figure.default(null).describe('How many runs it counted.'),
  reason: text.default(null).describe('What it counts otherwise than Faultline does.'),
});

const run = z
  .object({
    id: id.describe('Left out, it is derived from sourceId, else from the content.'),
    sourceId: text.describe("The producer's own trial, session or trace id."),
    aliases: z.array(id).describe('Other ids of the same attempt.'),
    source: source.describe('Where the run was first read.'),
    readerVersion: z.int32().positive().describe("The version of Faultline's readers that made the run."),
    suite: text.describe("The benchmark's name."),
    job: text.describe('The batch that the run was started in.'),
    task: text,
    taskRevision: text,
    taskText: text,
    harness: text,
    harnessVersion: text,
    model: text,
    trial: text.describe("The attempt's name or number."),
    outcome: z.enum(OUTCOMES).describe('errored: never graded. unknown: the source does not say.'),
    score: figure,
    scores: z
      .array(z.object({ name: z.string(), value: figure }))
      .describe("Every named figure of the grader's."),
    scoreName: text.describe('The name of the figure that score is.'),
    gradedAt: time,
    gradedBy: source.nullable().describe("What gave the grade, where the run's own source has none."),
    earlierGrades: z.array(earlierGrade).describe('The grades that this one replaced, oldest first.'),
    reported: reported.nullable().describe("The runner's own figure for the whole job."),
    slot: z
      .object({ key: z.string(), at: z.number() })
      .nullable()
      .describe('Shared by a retry and the attempts that it replaced. The run with the highest `at` counts.'),
    ending: z.object({ kind: z.enum(ENDING_KINDS), name: text.default(null) }),
    startedAt: time,
    endedAt: time,
    tokens,
    costUsd: figure,
    spans: z.array(span).describe('In step order. A tool call and its result are one span.'),
    artifacts: z.array(artifact).describe('Text that belongs to the run and is not a step of it.'),
    tools: z.array(tool).describe('The tools that the harness offered the model.'),
    environment: strings,
    warnings: z.array(z.string()),
  })
  .partial();

const review = z.object({
  id: z.string(),
  decision: z.enum(DECISIONS),
  side: z.enum(VERDICT_SIDES),
  mode: text.default(null),
  rootSpanId: text.default(null),
  attributionId: text.default(null).describe('The attribution that the reviewer saw.'),
  reviewer: z.object({ id: z.string(), name: z.string() }),
  note: text.default(null),
  kind: z.enum(REVIEW_KINDS).default('single'),
  groupId: text.default(null).describe('Shared by the reviews of one group verdict.'),
  blind: z.boolean().default(false),
  random: z.boolean().default(false).describe("The run came up in a queue's random share."),
  edits: z.array(editSchema).default([]).describe('Findings and links that the reviewer added or dismissed.'),
  proposes: z.boolean().default(true).describe('Whether an override is offered for other runs of its cause.'),
  createdAt: z.iso.datetime({ offset: true }),
  withdrawnAt: z.iso.datetime({ offset: true }).nullable().default(null),
  outcome: z
    .enum(OUTCOMES)
    .optional()
    .describe("The run's outcome when it was reviewed. Left out, the line's."),
  stale: z
    .boolean()
    .default(false)
    .describe('The run has another outcome now. An import works this out again.'),
  lapsed: z.boolean().default(false).describe('Part of a group verdict that its samples no longer support.'),
  imported: z
    .boolean()
    .default(false)
    .describe('It came to the exporting project in a bundle. An upload marks every review so.'),
  importDepth: z
    .int()
    .min(0)
    .max(1_000_000)
    .default(0)
    .describe("How many imports lie behind it. Of a run's standing reviews, those with the fewest decide."),
});

const someNames = z
  .object({ suite: z.string(), harness: z.string(), model: z.string() })
  .partial()
  .default({});

const names = z.object({
  source: someNames.describe('As the source gives them.'),
  labels: someNames.describe('Given at upload, for what the source leaves out.'),
  corrections: someNames.describe("These outrank the source's."),
});

export const bundleLineSchema = z
  .object({
    faultline: z.literal(BUNDLE_VERSION).describe("The format's version."),
    run,
    names: names
      .optional()
      .describe("Where the run's suite, harness and model come from, if people gave any."),
    reviews: z.array(review).default([]).describe('Oldest first.'),
    analyses: z
      // No later kind of analysis may keep its run from being read.
      .array(bundledSchema.nullable().catch(null))
      .catch([])
      .default([])
      .describe("Investigators' opinions and groups, oldest first. An import checks their quotes."),
    attribution: attributionSchema
      .nullish()
      // No later engine's attribution may keep its run from being read.
      .catch(null)
      .describe('What the engine said at the export. An import diagnoses the run again, and ignores this.'),
  })
  .meta({ title: 'One line of a Faultline bundle' });

export function bundleJsonSchema(): object {
  return z.toJSONSchema(bundleLineSchema, { io: 'input' });
}
