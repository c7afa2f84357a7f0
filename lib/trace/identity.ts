// When two runs are one run.
import { digest } from './digest';
import { beforeMarks, mayBeSameName, withoutTags } from './marks';
import { TEXT_FIELDS } from './quote';
import type { Run } from './run';
import type { Span } from './span';

type Content = Partial<Omit<Run, 'source'>>;

/** The id of a run whose source gives none. Names count only where there is no trace: some come from the path. */
export function contentId(run: Content): string {
  const { spans = [], artifacts = [] } = run;
  const names = [run.suite, run.job, run.task, run.harness, run.model, run.outcome, run.score];
  const content = spans.length > 0 ? spans.map(spanContent) : [names, artifacts.map(({ text }) => text)];
  return digest([run.trial, run.startedAt, run.taskText, content]);
}

/** The id under which a run is kept when a different run already has its own. It lasts as the run grows. */
export function alternativeId({ id, task, trial, startedAt }: Run): string {
  return digest([id, task && withoutTags(task), trial && withoutTags(trial), startedAt]);
}

export function namesDiffer(a: Pick<Run, 'task' | 'trial'>, b: Pick<Run, 'task' | 'trial'>): boolean {
  return [
    [a.task, b.task],
    [a.trial, b.trial],
  ].some(
    ([one, other]) => typeof one === 'string' && typeof other === 'string' && !mayBeSameName(one, other),
  );
}

/**
 * Whether two runs of one id are states of one attempt. Suite, harness and model do not count, as people correct
 * those, and nor does what a grader did, as a run may be graded again.
 */
export function isSameAttempt(a: Run, b: Run): boolean {
  if (namesDiffer(a, b)) return false;
  const startedTogether = !differ(a.startedAt, b.startedAt);
  // Two versions of a reader tell the same steps differently.
  if (a.readerVersion !== b.readerVersion && a.startedAt !== null && a.startedAt === b.startedAt) return true;

  const known = new Map(stepsOf(a).map((span) => [span.id, span]));
  const steps = stepsOf(b);
  let shared = 0;
  let contradicts = false;
  for (const span of steps) {
    const earlier = known.get(span.id);
    if (!earlier) continue;
    shared++;
    contradicts ||= !isSameStep(earlier, span);
  }
  if ((shared === known.size || shared === steps.length) && !contradicts)
    return shared > 0 || startedTogether;
  // A runner may rewrite its trace when the run ends, with other ids, so an open run need not be a prefix.
  return startedTogether && isOpen(a) !== isOpen(b);
}

/** A grader's spans, and all that hangs below them. */
export function gradingOf({ spans }: Run): Span[] {
  const ids = new Set<string | null>();
  return spans.filter(({ id, kind, parentId }) => (kind === 'grader' || ids.has(parentId)) && ids.add(id));
}

/** The spans of the attempt itself, which a regrade leaves as they were. */
export function stepsOf(run: Run): Span[] {
  const grading = new Set(gradingOf(run));
  return run.spans.filter((span) => !grading.has(span));
}

const differ = <Value>(a: Value | null, b: Value | null): boolean => a !== null && b !== null && a !== b;
const isGraded = ({ outcome }: Run): boolean => outcome === 'passed' || outcome === 'failed';
const isOpen = ({ ending }: Run): boolean => ending.kind === 'open';

function spanContent(span: Span): unknown[] {
  return [span.kind, span.name, span.model, span.startedAt, ...TEXT_FIELDS.map((field) => span[field])];
}

function isSameStep(a: Span, b: Span): boolean {
  if (a.kind !== b.kind) return false;
  // A span that holds others, such as an agent's, gets its times and its last word from them.
  if (a.kind === 'agent') return oneContinuesOther(a.input, b.input);
  if (differ(a.startedAt, b.startedAt)) return false;
  if (a.status === 'pending' || b.status === 'pending') return oneContinuesOther(a.input, b.input);
  return TEXT_FIELDS.every((field) => oneContinuesOther(a[field], b[field]));
}

/** Compared up to the first redaction, as the two may have been imported under different patterns. */
function oneContinuesOther(a: string | null, b: string | null): boolean {
  if (a === b || a === null || b === null) return true;
  const [first = '', second = ''] = [a, b].map(beforeMarks);
  return first.startsWith(second) || second.startsWith(first);
}

export function isFurther(run: Run, than: Run): boolean {
  const [ahead, behind] = [progressOf(run), progressOf(than)];
  const deciding = ahead.findIndex((measure, rank) => measure !== behind[rank]);
  return (ahead[deciding] ?? 0) > (behind[deciding] ?? 0);
}

/** Measures of how far a run has got, the weightiest first. */
function progressOf(run: Run): number[] {
  let settled = 0;
  let characters = 0;
  for (const span of run.spans) {
    if (span.status !== 'pending') settled++;
    for (const field of TEXT_FIELDS) characters += span[field]?.length ?? 0;
  }
  for (const { text } of run.artifacts) characters += text.length;
  const grade = isGraded(run) ? 2 : Number(run.outcome === 'errored');
  const steps = stepsOf(run).length;
  return [
    Number(!isOpen(run) && grade > 0),
    steps,
    grade,
    Number(!isOpen(run)),
    settled,
    run.artifacts.length,
    characters,
  ];
}
