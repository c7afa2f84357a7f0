// Every field of a run, made safe to store and to show. scrub.ts does the texts.
import { RUN_NAMES, type Run, type RunSource } from '@/lib/trace/run';
import type { Span, Tokens, Usage } from '@/lib/trace/span';
import { storable } from '@/lib/trace/storable';
import { remembering, type Redactor } from '../redact/redact';
import { isInCalendar } from '../time';

/** Runs are grouped by these, so they read the same in every run. */
const NAMES = [...RUN_NAMES, 'scoreName'] as const;

/** `text` is for what happened in the run, and `scrub` for what stands alone. The copy shares no span or artifact. */
export function scrubRun(
  raw: Run,
  text: Redactor,
  scrub: Record<'text' | 'id', (raw: string) => string>,
): Run {
  const [name, id] = [remembering(text), remembering(scrub.id)];
  const optional = (raw: string | null): string | null => (raw === null ? null : text(raw));
  const optionalId = (raw: string | null): string | null => (raw === null ? null : id(raw));

  const named = (record: Record<string, string>): Record<string, string> =>
    Object.fromEntries(Object.entries(record).map(([key, value]) => [name(key), text(value, key)]));

  const span = (raw: Span): Span => ({
    id: id(raw.id),
    parentId: optionalId(raw.parentId),
    kind: raw.kind,
    role: raw.role,
    name: name(raw.name),
    agent: name(raw.agent),
    startedAt: storableTime(raw.startedAt),
    endedAt: storableTime(raw.endedAt),
    status: raw.status,
    input: optional(raw.input),
    output: optional(raw.output),
    reasoning: optional(raw.reasoning),
    error: optional(raw.error),
    exitCode: storableNumber(raw.exitCode),
    model: raw.model && name(raw.model),
    stopReason: optional(raw.stopReason),
    usage: raw.usage && storableUsage(raw.usage),
    // Base64 is no text to redact: a pattern that matched by chance would break the image.
    images: raw.images.map(({ mimeType, base64 }) => ({
      mimeType: storable(mimeType),
      base64: storable(base64),
    })),
    attributes: named(raw.attributes),
    source: { file: name(raw.source.file), index: raw.source.index },
  });

  const source = (raw: RunSource): RunSource => ({
    path: scrub.text(raw.path),
    format: storable(raw.format),
  });

  return {
    ...raw,
    ...Object.fromEntries(NAMES.map((field) => [field, raw[field] && scrub.text(raw[field])])),
    taskText: optional(raw.taskText),
    sourceId: optionalId(raw.sourceId),
    source: source(raw.source),
    ending: { kind: raw.ending.kind, name: optional(raw.ending.name) },
    score: storableNumber(raw.score),
    scores: raw.scores.map((score) => ({ name: scrub.text(score.name), value: storableNumber(score.value) })),
    gradedAt: storableTime(raw.gradedAt),
    gradedBy: raw.gradedBy && source(raw.gradedBy),
    earlierGrades: raw.earlierGrades.map((grade) => ({
      outcome: grade.outcome,
      score: storableNumber(grade.score),
      gradedAt: storableTime(grade.gradedAt),
      path: grade.path && scrub.text(grade.path),
    })),
    reported:
      raw.reported && storableNumber(raw.reported.value) !== null
        ? {
            by: text(raw.reported.by),
            metric: text(raw.reported.metric),
            value: raw.reported.value + 0,
            runs: storableNumber(raw.reported.runs),
            reason: optional(raw.reported.reason),
          }
        : null,
    slot: raw.slot && { key: id(raw.slot.key), at: storableNumber(raw.slot.at) ?? 0 },
    startedAt: storableTime(raw.startedAt),
    endedAt: storableTime(raw.endedAt),
    tokens: storableTokens(raw.tokens),
    costUsd: storableNumber(raw.costUsd),
    spans: raw.spans.map(span),
    artifacts: raw.artifacts.map((artifact) => ({
      path: text(artifact.path),
      role: artifact.role,
      spanId: optionalId(artifact.spanId),
      text: text(artifact.text),
    })),
    tools: raw.tools.map((tool) => ({
      name: text(tool.name),
      description: optional(tool.description),
      parameters: optional(tool.parameters),
    })),
    environment: named(raw.environment),
    warnings: raw.warnings.map(scrub.text),
  };
}

/** Null for what JSON cannot carry, or not exactly. Adding zero turns -0 into 0. */
function storableNumber(number: number | null): number | null {
  return number !== null && Math.abs(number) <= Number.MAX_SAFE_INTEGER ? number + 0 : null;
}

function storableTime(time: number | null): number | null {
  return time !== null && isInCalendar(time) ? time : null;
}

function storableTokens({ input, cached, output }: Tokens): Tokens {
  return { input: storableNumber(input), cached: storableNumber(cached), output: storableNumber(output) };
}

function storableUsage(usage: Usage): Usage {
  const { input, cached, output } = storableTokens(usage);
  return { input, cached, output, costUsd: storableNumber(usage.costUsd) };
}
