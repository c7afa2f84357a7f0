export const SPAN_KINDS = [
  'agent',
  'llm',
  'tool',
  'user',
  'context',
  'memory',
  'setup',
  'grader',
  'other',
] as const;
export type SpanKind = (typeof SPAN_KINDS)[number];

/** The stages that a benchmark runner takes a trial through, in order. */
export const PHASES = ['sandbox', 'install', 'precheck', 'agent', 'verifier'] as const;
export type Phase = (typeof PHASES)[number];

/**
 * What a span is for, where its kind does not say enough.
 * - a phase: the span covers that stage, and the stage's work hangs below it
 * - `command`: a command that the runner itself ran, such as the one that starts the harness
 * - `test`: one test or check of the verifier; `error` holds its failure
 * - `system-prompt`; `injected`: text that the harness put in the conversation, such as a reminder
 * - `compaction`: the history was summarised or cut; `output` holds the summary
 * - `delegation`: a call or message that hands work to another agent
 * - `final-answer`: a call by which the agent declares that it is done
 */
export const SPAN_ROLES = [
  ...PHASES,
  'command',
  'test',
  'system-prompt',
  'injected',
  'compaction',
  'delegation',
  'final-answer',
] as const;
export type SpanRole = (typeof SPAN_ROLES)[number];

/** `pending` is work that started and has no recorded end, such as a tool call with no result. */
export const SPAN_STATUSES = ['ok', 'error', 'pending', 'skipped', 'unknown'] as const;
export type SpanStatus = (typeof SPAN_STATUSES)[number];

/** The agent of every span that the source does not give to a named one. */
export const MAIN_AGENT = 'main';

/** Null where the source does not say. `input` includes `cached`, and `output` includes reasoning. */
export interface Tokens {
  input: number | null;
  cached: number | null;
  output: number | null;
}

export interface Usage extends Tokens {
  costUsd: number | null;
}

export interface InlineImage {
  mimeType: string;
  base64: string;
}

export interface SpanSource {
  /** The file's path from the run's folder, or its name where the run is one file. */
  file: string;
  /** 0-based position in the source's own list of messages, steps or events. */
  index: number | null;
}

/** One node of a run's tree. A tool call and its result are one span. */
export interface Span {
  /** The source's own id where it has one. Unique in the run, and the same on every import. */
  id: string;
  parentId: string | null;
  kind: SpanKind;
  role: SpanRole | null;
  /** The tool's, test's or phase's name; for a message, its speaker or model. */
  name: string;
  agent: string;
  /** Milliseconds since the epoch. */
  startedAt: number | null;
  endedAt: number | null;
  /** As the source recorded it, never guessed from the text. */
  status: SpanStatus;
  /**
   * `tool`: the arguments, as JSON text or as the bare command. `user`, `context`: the message.
   * `llm`: only what the call was sent that no earlier span holds.
   */
  input: string | null;
  /** `llm`: the reply's text. `tool`: the result, unwrapped to the text that a person would read. */
  output: string | null;
  reasoning: string | null;
  error: string | null;
  exitCode: number | null;
  model: string | null;
  /** The provider's own word for why the reply ended. */
  stopReason: string | null;
  /** This span's own use, never its children's, so that a sum over spans counts each call once. */
  usage: Usage | null;
  images: InlineImage[];
  /** What else the source says of the span. */
  attributes: Record<string, string>;
  source: SpanSource;
}

export type SpanFields = Pick<Span, 'id' | 'kind' | 'name' | 'source'> & Partial<Span>;

/** A span with the given fields, and everything else unknown. */
export function createSpan(fields: SpanFields): Span {
  return {
    id: fields.id,
    parentId: fields.parentId ?? null,
    kind: fields.kind,
    role: fields.role ?? null,
    name: fields.name,
    agent: fields.agent ?? MAIN_AGENT,
    startedAt: fields.startedAt ?? null,
    endedAt: fields.endedAt ?? null,
    status: fields.status ?? 'unknown',
    input: fields.input ?? null,
    output: fields.output ?? null,
    reasoning: fields.reasoning ?? null,
    error: fields.error ?? null,
    exitCode: fields.exitCode ?? null,
    model: fields.model ?? null,
    stopReason: fields.stopReason ?? null,
    usage: fields.usage ?? null,
    images: fields.images ?? [],
    attributes: fields.attributes ?? {},
    source: fields.source,
  };
}

export function isPhase(role: SpanRole | null): role is Phase {
  return (PHASES as readonly (SpanRole | null)[]).includes(role);
}

/** Of a span or a run. Null where a time is missing, or the end is before the start. */
export function durationOf({ startedAt, endedAt }: Pick<Span, 'startedAt' | 'endedAt'>): number | null {
  return startedAt === null || endedAt === null || endedAt < startedAt ? null : endedAt - startedAt;
}
