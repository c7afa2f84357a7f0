// Reads one Terminal-Bench 1 trial as a run, with the same phases as a Harbor trial.
import type { EndingKind, ReportedTotal } from '@/lib/trace/run';
import type { Phase, Span } from '@/lib/trace/span';
import { addVerifier, settingsOf } from '../grading';
import { readLaunch } from '../harbor/launch';
import { keepLogs, keepUnknown } from '../harness-logs';
import { findTrace, graft, tracedUsage } from '../harness-trace';
import type { RunDraft } from '../importer';
import type { RunFolder } from '../run-folder';
import { reportedUsage, totalsOf } from '../stated-usage';
import { readPytest } from '../test-reports/pytest';
import { addTests, testStatus } from '../test-reports/test-result';
import { asTime } from '../time';
import { Transcript, type Entry } from '../transcript';
import { asId, asNumber, asObject, asObjects, asString, at, type JsonObject } from '../values';

/** The files that the trials of one `tb run` share. */
export interface RunFiles {
  metadata: JsonObject;
  lock: JsonObject;
  /** The run's results.json. */
  totals: JsonObject;
}

const FAILURE_MODES = new Map<unknown, [Phase, EndingKind]>([
  ['agent_installation_failed', ['install', 'exception']],
  ['agent_timeout', ['agent', 'timeout']],
  ['unknown_agent_error', ['agent', 'exception']],
  ['fatal_llm_parse_error', ['agent', 'exception']],
  ['context_length_exceeded', ['agent', 'limit']],
  ['output_length_exceeded', ['agent', 'limit']],
  ['unknown', ['agent', 'exception']],
  ['test_timeout', ['verifier', 'timeout']],
  ['parse_error', ['verifier', 'exception']],
]);

const AGENT_PANE = 'panes/post-agent.txt';
const OWN_FILE = /^(?:agent-logs|sessions|panes)\/|^(?:results\.json|commands\.txt)$/;
const TEST_OUTPUTS = ['panes/post-test.txt', 'sessions/tests.log'];

/** `run` is null where only the trial's record is there. */
export function readTrial(trial: JsonObject, files: RunFiles, run: RunFolder | null): RunDraft {
  const mode = asString(trial.failure_mode);
  const [failedPhase, kind] = FAILURE_MODES.get(mode) ?? [null, 'finished'];
  const phase = (role: Phase, start: unknown, end: unknown): Entry => ({
    id: `phase-${role}`,
    index: null,
    role,
    name: role,
    startedAt: asTime(start),
    endedAt: asTime(end),
    error: role === failedPhase ? mode : null,
  });

  const transcript = new Transcript({ file: 'results.json' });
  transcript.add('setup', phase('sandbox', trial.trial_started_at, trial.agent_started_at));
  // The harness is installed inside the agent's time, and in the agent's terminal.
  if (failedPhase === 'install')
    transcript.add('setup', phase('install', trial.agent_started_at, trial.agent_ended_at));
  const worker =
    transcript.spans[1] ??
    transcript.add('agent', phase('agent', trial.agent_started_at, trial.agent_ended_at));
  const drafts = run ? readAgent(run, transcript, worker) : [];
  if (trial.test_started_at || trial.parser_results || failedPhase === 'verifier') {
    addResults(
      addVerifier(transcript, phase('verifier', trial.test_started_at, trial.test_ended_at)).below,
      trial,
      run,
    );
  }
  run?.keep('commands.txt', 'runner-log', null);
  run?.keep('results.json', 'result', null);

  const resolved = typeof trial.is_resolved === 'boolean' ? trial.is_resolved : null;
  const traced = tracedUsage(drafts);
  const usage = traced?.input
    ? traced
    : reportedUsage({ input: trial.total_input_tokens, output: trial.total_output_tokens });
  return {
    ...namesOf(trial, files, drafts[0] ?? {}),
    taskText: typeof trial.instruction === 'string' ? trial.instruction : null,
    outcome: resolved === null ? 'errored' : resolved ? 'passed' : 'failed',
    score: resolved === null ? null : Number(resolved),
    gradedAt: resolved === null ? null : asTime(trial.test_ended_at),
    reported: reportedOf(trial, files),
    ending: { kind, name: failedPhase && mode },
    startedAt: asTime(trial.trial_started_at),
    endedAt: asTime(trial.trial_ended_at),
    ...totalsOf(usage),
    spans: transcript.spans,
    artifacts: run?.artifacts,
    tools: drafts[0]?.tools,
    environment: { ...readLaunch(run?.text('commands.txt') ?? '').limits, ...limitsOf(files) },
    warnings: run?.warnings.concat(drafts.flatMap((draft) => draft.warnings ?? [])),
  };
}

function readAgent(run: RunFolder, transcript: Transcript, phase: Span): RunDraft[] {
  const logs = run
    .paths('agent-logs/')
    .concat(run.paths('sessions/').filter((path) => !path.startsWith('sessions/tests.')));
  const loose = run.paths('').filter((path) => !OWN_FILE.test(path));
  const trace = findTrace(run, [...logs, AGENT_PANE, ...loose]);
  if (trace) graft(transcript, trace, phase.id);
  if (phase.role === 'install') run.keep(AGENT_PANE, 'install-log', phase.id);
  keepLogs(run, [AGENT_PANE, ...logs], trace, phase.id);
  keepUnknown(run, loose, trace, null);
  if (trace?.paths.includes(AGENT_PANE) && hasScrolled(trace.screen ?? run.text(AGENT_PANE) ?? '')) {
    run.warnings.push(
      `${AGENT_PANE} holds only the end of the terminal, so the agent's first steps are missing.`,
    );
    for (const draft of trace.drafts) draft.tokens ??= { input: null, cached: null, output: null };
  }
  return trace?.drafts ?? [];
}

/** The shell's prompt, with the command that started the harness, stands before its first event unless tmux dropped it. */
function hasScrolled(pane: string): boolean {
  return !/^\S{0,200}[#$] \S/m.test(pane.slice(0, Math.max(0, pane.search(/^\{"/m))));
}

/** The record says which tests failed; only pytest's output says why. */
function addResults(transcript: Transcript, trial: JsonObject, run: RunFolder | null): void {
  for (const path of TEST_OUTPUTS) run?.keep(path, 'verifier-output', transcript.parentId);
  const printed = TEST_OUTPUTS.flatMap((file) =>
    readPytest(run?.text(file) ?? '').map((test) => ({ ...test, file })),
  );
  printed.sort((a, b) => (b.failure?.length ?? 0) - (a.failure?.length ?? 0));
  for (const [name, word] of Object.entries(asObject(trial.parser_results))) {
    const status = testStatus(word);
    const told =
      status === 'error'
        ? printed.find((test) => test.failure && test.name.endsWith(`::${name}`))
        : undefined;
    addTests(told ? transcript.branch({ file: told.file }) : transcript, [
      { name, status, failure: told?.failure },
    ]);
  }
}

function namesOf(trial: JsonObject, { metadata, lock }: RunFiles, trace: RunDraft): RunDraft {
  const name = asId(trial.trial_name);
  const datasetPath = asString(metadata.dataset_path ?? at(lock, 'dataset', 'local_path'));
  const datasetFolder = datasetPath?.split('/').findLast((folder) => !['', '.', 'tasks'].includes(folder));
  return {
    sourceId: asId(trial.id),
    suite: asString(metadata.dataset_name ?? at(lock, 'dataset', 'name')) ?? datasetFolder,
    job: asString(metadata.run_id) ?? /\.\d{1,6}-of-\d{1,6}\.(.{1,200})/.exec(name ?? '')?.[1],
    task: asId(trial.task_id),
    taskRevision: asString(metadata.dataset_version ?? at(lock, 'dataset', 'version')),
    trial: name,
    harness: asString(metadata.agent_name ?? at(lock, 'agent', 'name')) ?? trace.harness,
    harnessVersion: asString(at(metadata, 'agent_kwargs', 'version')) ?? trace.harnessVersion,
    model:
      asString(
        metadata.model_name ?? at(lock, 'agent', 'model_name') ?? at(metadata, 'agent_kwargs', 'model_name'),
      ) ?? trace.model,
  };
}

/** Terminal-Bench's accuracy counts a trial that was never graded as unresolved, as Faultline's score does. */
function reportedOf(trial: JsonObject, { totals }: RunFiles): ReportedTotal | null {
  const trials = asObjects(totals.results);
  const value = asNumber(totals.accuracy);
  if (value === null || !trials.some(({ id }) => id === trial.id)) return null;
  return { by: 'Terminal-Bench', metric: 'accuracy', value, runs: trials.length, reason: null };
}

function limitsOf({ lock }: RunFiles): Record<string, string> {
  const config = asObject(lock.run_config);
  return settingsOf([
    ['timeout_multiplier', config.global_timeout_multiplier],
    ['agent_timeout_sec', config.global_agent_timeout_sec],
    ['verifier_timeout_sec', config.global_test_timeout_sec],
    ['max_episodes', at(lock, 'agent', 'extra_kwargs', 'max_episodes')],
  ]);
}
