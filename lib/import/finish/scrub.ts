// Makes a run safe to store and to show: no secret, no NUL (Postgres refuses it), no lone surrogate, no NaN.
import type { Review } from '@/lib/review/verdict';
import { digest } from '@/lib/trace/digest';
import type { Run, RunSource } from '@/lib/trace/run';
import type { Span, Tokens, Usage } from '@/lib/trace/span';
import { storable } from '@/lib/trace/storable';
import { tryParseJson } from '../json';
import { redactNamedValue } from '../redact/assignments';
import { createRedactor } from '../redact/redact';
import { isInCalendar } from '../time';

const RUN_TEXT_FIELDS = [
  'suite',
  'job',
  'task',
  'taskRevision',
  'taskText',
  'harness',
  'harnessVersion',
  'model',
  'trial',
  'scoreName',
] as const;

export interface Scrubber {
  text(text: string): string;
  /** A copy that shares no span or artifact with the original. */
  run(run: Run): Run;
  review(review: Review): Review;
}

export function createScrubber(userPatterns: readonly RegExp[] = []): Scrubber {
  const redact = createRedactor(userPatterns);
  const text = (raw: string): string => storable(redact(unescapeJsonText(raw)));
  const names = new Map<string, string>();
  /** For the texts that most spans repeat. */
  const name = (raw: string): string => {
    const known = names.get(raw) ?? text(raw);
    names.set(raw, known);
    return known;
  };
  const optional = (raw: string | null): string | null => (raw === null ? null : text(raw));

  /** Ids that differed still differ, so that the tree keeps its shape. */
  const id = (raw: string): string => {
    const clean = name(raw);
    return clean === raw ? raw : `${clean}~${digest(raw).slice(0, 8)}`;
  };
  const optionalId = (raw: string | null): string | null => (raw === null ? null : id(raw));

  const named = (record: Record<string, string>): Record<string, string> =>
    Object.fromEntries(
      Object.entries(record).map(([key, value]) => [name(key), text(redactNamedValue(key, value))]),
    );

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

  const source = (raw: RunSource): RunSource => ({ path: text(raw.path), format: storable(raw.format) });

  const run = (raw: Run): Run => ({
    ...raw,
    ...Object.fromEntries(RUN_TEXT_FIELDS.map((field) => [field, optional(raw[field])])),
    sourceId: optionalId(raw.sourceId),
    source: source(raw.source),
    ending: { kind: raw.ending.kind, name: optional(raw.ending.name) },
    score: storableNumber(raw.score),
    scores: raw.scores.map((score) => ({ name: text(score.name), value: storableNumber(score.value) })),
    gradedAt: storableTime(raw.gradedAt),
    gradedBy: raw.gradedBy && source(raw.gradedBy),
    earlierGrades: raw.earlierGrades.map((grade) => ({
      outcome: grade.outcome,
      score: storableNumber(grade.score),
      gradedAt: storableTime(grade.gradedAt),
      path: optional(grade.path),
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
    warnings: raw.warnings.map(text),
  });

  const review = (raw: Review): Review => ({
    ...raw,
    id: storable(raw.id),
    mode: raw.mode && storable(raw.mode),
    attributionId: raw.attributionId && storable(raw.attributionId),
    rootSpanId: optionalId(raw.rootSpanId),
    reviewer: { id: storable(raw.reviewer.id), name: text(raw.reviewer.name) },
    note: optional(raw.note),
    groupId: raw.groupId && storable(raw.groupId),
    edits: raw.edits.map((edit) => ({
      ...edit,
      quote: { ...edit.quote, text: storable(redact(edit.quote.text)) },
      ...('why' in edit && { why: text(edit.why) }),
    })),
  });

  return {
    text,
    review,
    run(raw) {
      names.clear();
      return run(raw);
    },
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

/**
 * Writes out the `\u00e9` of JSON text as `é`, so that people can read it and search finds it.
 * An escaped NUL or lone surrogate is written out too, so that parsing the text later cannot bring one back.
 */
function unescapeJsonText(text: string): string {
  if (!/^\s*["[{]/.test(text) || !text.includes('\\u')) return text;
  const unescaped = text.replace(/\\(?:\\|u(0000|(?!00[0-7])[\da-fA-F]{4}))/g, (escape, hex?: string) =>
    hex ? String.fromCharCode(parseInt(hex, 16)) : escape,
  );
  return unescaped === text || tryParseJson(text) === undefined ? text : storable(unescaped);
}
