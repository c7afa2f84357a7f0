// Reads one epoch of one sample as a run, with the attempts before it that ended in an error.
import type { Ending } from '@/lib/trace/run';
import { fieldArtifact, settingsOf } from '../grading';
import type { RunDraft } from '../importer';
import { totalsOf } from '../stated-usage';
import { addTests } from '../test-reports/test-result';
import { asTime } from '../time';
import { Transcript } from '../transcript';
import { asId, asObject, asObjects, asString, at, isObject, type JsonObject } from '../values';
import { EventReader } from './events';
import type { Marking } from './marking';
import { lostAttemptId, slotOf } from './retries';
import { scoresOf } from './scores';
import { SampleTexts } from './texts';
import { agentUsage } from './usage';

/** Solvers that only prepare the prompt or the tools, and so do not name the harness. */
const PREPARING_SOLVERS = /^(?:system_message|user_message|prompt_template|use_tools)$/;

const ONLY_THE_END =
  'Of an attempt that it retried, Inspect keeps only the error and the steps from the last call of the model.';

/** `log` is the log's header: `eval`, `plan` and `results`. An eval set deletes its earlier logs, and leaves only `error_retries`. */
export function readSample(sample: JsonObject, log: JsonObject, marking: Marking, file: string): RunDraft[] {
  const last = readAttempt(sample, log, marking, file);
  const { slot } = last;
  if (!slot) return [last];
  const { id, epoch, input, sandbox, attachments, events_data, message_pool } = sample;
  const shared = { id, epoch, input, sandbox, attachments, events_data, message_pool };
  const earlier = asObjects(sample.error_retries).map((error, position): RunDraft => ({
    ...readAttempt({ ...shared, events: error.events, error }, log, marking, file),
    sourceId: lostAttemptId(slot, position, error),
    // Below every time, which is what orders the attempts that have a sample of their own.
    slot: { key: slot.key, at: position },
    reported: null,
    ...totalsOf(null),
    warnings: [ONLY_THE_END],
  }));
  const otherSourceIds = isObject(sample.error) ? [lostAttemptId(slot, earlier.length, sample.error)] : [];
  return [{ ...last, otherSourceIds }, ...earlier];
}

function readAttempt(sample: JsonObject, log: JsonObject, marking: Marking, file: string): RunDraft {
  const spec = asObject(log.eval);
  const transcript = new Transcript({ file });
  const texts = new SampleTexts(sample);
  const reader = new EventReader(transcript, texts);
  const events = asObjects(sample.events ?? at(sample, 'transcript', 'events'));
  reader.read(events, asObjects(sample.messages));

  const { grade, tests, graderFault, isExcluded } = scoresOf(sample, events, marking, texts);
  const error = asString(at(sample, 'error', 'message'));
  // Scoring had started and gave nothing, so the error is the scorer's.
  const brokenScorer = error !== null && grade.outcome === 'errored' ? reader.verifier?.phase : undefined;
  if (brokenScorer) Object.assign(brokenScorer, { status: 'error', error });
  else if (graderFault) Object.assign(reader.scoring().phase, { status: 'error', error: graderFault });
  if (tests.length > 0) addTests(reader.scoring().below, tests);
  const batch = asId(spec.eval_id ?? spec.task_id ?? spec.run_id);
  const ending = endingOf(error, asString(at(sample, 'limit', 'type')));
  return {
    sourceId:
      asId(sample.uuid) ?? (batch && `${batch}/${asId(spec.model)}/${asId(sample.id)}/${asId(sample.epoch)}`),
    suite: asString(spec.task),
    // A retry has an eval id of its own, and goes on with the same job.
    job: asId(spec.task_id) ?? batch,
    task: asId(sample.id),
    taskRevision: asId(spec.task_version),
    taskText: asString(texts.resolve(sample.input)) ?? undefined,
    trial: asId(sample.epoch),
    harness: harnessOf(log),
    harnessVersion: asString(at(spec, 'packages', 'inspect_ai')),
    model: asString(spec.model) ?? undefined,
    ...grade,
    reported: marking.reported,
    slot: slotOf(sample, events, log),
    // An ungraded run that ended in an exception counts as lost, which a sample that was set aside is not.
    ending: isExcluded && ending.kind === 'exception' ? { ...ending, kind: 'unknown' } : ending,
    startedAt: asTime(sample.started_at) ?? undefined,
    endedAt: asTime(sample.completed_at) ?? undefined,
    ...totalsOf(agentUsage(sample, transcript.spans)),
    // Inspect opens its scoring span even for a task with no scorer.
    spans:
      tests.length > 0 || brokenScorer
        ? transcript.spans
        : transcript.spans.filter(
            ({ id, parentId }) => ![id, parentId].includes(reader.verifier?.phase.id ?? ''),
          ),
    artifacts: fieldArtifact(
      'error',
      'exception',
      asString(at(sample, 'error', 'traceback')) ?? error,
      brokenScorer?.id,
    ),
    tools: [...reader.tools.values()],
    environment: settingsOf([
      ['sandbox', at(sample, 'sandbox', 'type') ?? at(spec, 'sandbox', 'type')],
      ...Object.entries(asObject(spec.config)).filter(([key]) => key.endsWith('_limit')),
      ['max_tokens', at(log, 'plan', 'config', 'max_tokens')],
    ]),
  };
}

/** In Inspect the solver is the harness: one log may use `react`, and the next a bridged coding agent. */
function harnessOf(log: JsonObject): string {
  const solvers = asObjects(at(log, 'plan', 'steps')).flatMap(
    ({ solver }) => asString(solver)?.split('/').at(-1) ?? [],
  );
  const solver = solvers.findLast((name) => !PREPARING_SOLVERS.test(name));
  return solver === undefined || solver === 'generate' ? 'inspect' : `inspect/${solver}`;
}

function endingOf(error: string | null, limit: string | null): Ending {
  if (error !== null) {
    const name = /^\w{1,80}(?=\()/.exec(error)?.[0] ?? null;
    return { kind: name === 'CancelledError' ? 'cancelled' : 'exception', name };
  }
  if (limit === null) return { kind: 'finished', name: null };
  return {
    kind: limit === 'time' || limit === 'working' ? 'timeout' : limit === 'operator' ? 'cancelled' : 'limit',
    name: limit,
  };
}
