// A run that `faultline capture` or `faultline trial` recorded: the wire, the processes around it, and the workspace.
import type { Ending, Outcome } from '@/lib/trace/run';
import { MAIN_AGENT, type Phase } from '@/lib/trace/span';
import { markAsHelper } from '../coding-session/helper-calls';
import { findTrace, graft } from '../harness-trace';
import type { FolderImporter, RunDraft } from '../importer';
import { RunFolder } from '../run-folder';
import { readPytest } from '../test-reports/pytest';
import { addTests } from '../test-reports/test-result';
import { Transcript } from '../transcript';
import { asNumber, at } from '../values';
import { sortConversations } from './conversations';
import { readExchanges, type Exchange } from './exchanges';
import { joinLogged } from './logged';
import {
  CAPTURE_FILES as FILES,
  CAPTURE_VERSION,
  captureRecordSchema,
  type CaptureRecord,
  type Execution,
} from './record';
import { WireConversation } from './wire-spans';

export const capture: FolderImporter = {
  format: 'capture',
  title: 'Faultline capture',
  detect: (folder) => folder.file(FILES.record)?.head().includes('"faultlineCapture"') ?? false,
  *read(folder, context) {
    const value = folder.file(FILES.record)?.json();
    const { data, error } = captureRecordSchema.safeParse(value);
    if ((asNumber(at(value, 'faultlineCapture')) ?? 0) > CAPTURE_VERSION)
      throw new Error('A newer Faultline recorded this run.');
    if (error)
      throw new Error(`${FILES.record}: ${error.issues[0]?.path.join('.')}: ${error.issues[0]?.message}`);
    yield readCapture(new RunFolder(folder, context), data);
  },
};

function readCapture(run: RunFolder, record: CaptureRecord): RunDraft {
  const { id, suite, job, task, harness, harnessVersion, trial, startedAt, endedAt, setup, verify, probe } =
    record;
  const transcript = new Transcript({ file: FILES.record });
  if (setup)
    run.keep(
      FILES.setup,
      setup.exitCode ? 'exception' : 'runner-log',
      addPhase(transcript, 'sandbox', [setup]).parentId,
    );
  const exchanges =
    run.attempt(FILES.wire, (file) => readExchanges(Array.from(file.records(), ({ value }) => value))) ?? [];
  const { tools = [], model = null } = addAgent(run, record, exchanges, transcript) ?? {};
  if (verify) addVerifier(run, verify, transcript);
  run.keep(FILES.diff, 'diff', null);
  for (const path of [FILES.listing, ...run.paths(FILES.before), ...run.paths(FILES.after)]) {
    const text = run.text(path);
    if (text !== null) run.artifacts.push({ path, role: 'file', spanId: null, text });
  }
  if (endedAt === undefined)
    run.warnings.push('The recording has no end: it is still running, or the recorder was killed.');

  const outcome = outcomeOf(record);
  return {
    ...{ sourceId: id, suite, job, task, harness, harnessVersion, trial, startedAt, endedAt, tools, outcome },
    model: record.model ?? model,
    ...(typeof record.taskText === 'string' && { taskText: record.taskText }),
    score: outcome === 'passed' ? 1 : outcome === 'failed' ? 0 : null,
    ending: endingOf(record),
    environment: {
      ...record.environment,
      ...(exchanges.length > 0 && { wire: 'recorded' }),
      ...(probe && { probe: JSON.stringify(probe) }),
    },
    spans: transcript.spans,
    artifacts: run.artifacts,
    warnings: run.warnings,
  };
}

/** Returns the transcript of what hangs below the phase. */
function addPhase(transcript: Transcript, role: Phase, executions: readonly Execution[]): Transcript {
  const [first, last] = [executions[0], executions.at(-1)];
  const broke = role === 'verifier' ? last?.stopped : last?.exitCode;
  const phase = transcript.add(role === 'agent' ? 'agent' : role === 'verifier' ? 'grader' : 'setup', {
    ...{
      id: `phase:${role}`,
      index: null,
      role,
      name: { agent: 'Agent', verifier: 'Verifier' }[role as string] ?? 'Set-up',
    },
    ...{
      startedAt: first?.startedAt,
      endedAt: last?.endedAt,
      status: !last ? 'pending' : broke ? 'error' : 'ok',
    },
    input: executions.map(({ command }) => command).join('\n') || null,
    error: broke ? last?.ending : null,
    exitCode: last?.exitCode,
  });
  return transcript.branch({ parentId: phase.id });
}

/** Returns the main conversation's first call. */
function addAgent(
  run: RunFolder,
  record: CaptureRecord,
  exchanges: Exchange[],
  top: Transcript,
): Exchange | undefined {
  if (record.agent.length === 0 && exchanges.length === 0) return undefined;
  const transcript = addPhase(top, 'agent', record.agent).branch({ file: FILES.wire });
  const phaseId = transcript.parentId;
  const { all, main, helpers } = sortConversations(exchanges);
  const readers = new Map<Exchange, WireConversation>();
  const helperNames = new Set<string>();
  for (const [number, conversation] of all
    .filter((each) => each !== main)
    .concat(main ? [main] : [])
    .entries()) {
    const agent = conversation === main ? MAIN_AGENT : `side call ${number + 1}`;
    if (helpers.has(conversation)) helperNames.add(agent);
    const reader = new WireConversation(transcript.branch({ agent }));
    for (const exchange of conversation) readers.set(exchange, reader);
  }
  const restarts = record.agent
    .slice(1)
    .map(({ startedAt }) => main?.find((each) => (each.startedAt ?? 0) >= startedAt));
  for (const exchange of exchanges) readers.get(exchange)?.add(exchange, restarts.includes(exchange));
  transcript.spans.filter(({ agent }) => helperNames.has(agent)).forEach(markAsHelper);

  const trace = findTrace(run, run.paths(FILES.native));
  if (trace && exchanges.length > 0) joinLogged(run, transcript.spans, trace);
  else if (trace && phaseId) graft(transcript, trace, phaseId);
  if (exchanges.length === 0)
    run.warnings.push(
      'No call of a model came through the proxy. Does the agent read OPENAI_BASE_URL or ANTHROPIC_BASE_URL?',
    );
  for (const path of [FILES.stdout, FILES.stderr]) run.keep(path, 'harness-log', phaseId);
  run.keep(`${FILES.record}#leftBehind`, 'runner-log', phaseId, record.leftBehind.join('\n'));
  return main?.[0];
}

function addVerifier(run: RunFolder, verify: Execution, top: Transcript): void {
  const transcript = addPhase(top, 'verifier', [verify]).branch({ file: FILES.verify });
  const output = run.text(FILES.verify) ?? '';
  run.keep(FILES.verify, 'verifier-output', transcript.parentId, output);
  run.keep(`${FILES.record}#verify`, 'reward', transcript.parentId, verify.ending);
  if (addTests(transcript, readPytest(output)).length > 0 || verify.stopped) return;
  // A shell that cannot run a program, or cannot read its own command, has given no verdict on the work.
  if (verify.exitCode === 126 || verify.exitCode === 127 || /^\/bin\/sh: .{0,20}syntax error/im.test(output))
    return;
  const failure = verify.exitCode === 0 ? null : output.trim() || verify.ending;
  addTests(transcript, [
    { name: 'verify', status: failure ? 'error' : 'ok', failure, input: verify.command },
  ]);
}

function outcomeOf({ setup, verify }: CaptureRecord): Outcome {
  if (setup?.exitCode || verify?.stopped === 'timeout') return 'errored';
  if (!verify || verify.stopped) return 'unknown';
  return verify.exitCode === 0 ? 'passed' : 'failed';
}

function endingOf({ setup, agent, verify, endedAt }: CaptureRecord): Ending {
  const last = agent.at(-1);
  if (setup?.exitCode) return { kind: 'exception', name: null };
  if (!last) return { kind: endedAt === undefined ? 'open' : 'unknown', name: null };
  if (last.stopped) return { kind: last.stopped === 'timeout' ? 'timeout' : 'cancelled', name: null };
  if (verify?.stopped === 'timeout') return { kind: 'timeout', name: 'VerifierTimeout' };
  return { kind: last.exitCode === 0 ? 'finished' : 'exception', name: null };
}
