// tau-bench results: a list of records, each with a reward and the conversation (`traj`), from the tool-calling agent or
// from the ReAct and Act agents, which write their actions as text. Ignored: the simulated user's cost.
// Source: sierra-research/tau-bench, tau_bench/run.py and tau_bench/envs/base.py. run.py writes the file to results/.
import type { Ending, NamedScore } from '@/lib/trace/run';
import { addVerifier, fieldArtifact, outcomeOfScore, settingsOf } from '../grading';
import type { FileImporter, RunDraft } from '../importer';
import { asText, jsonText, tryParseJson } from '../json';
import { addMessage } from '../messages/read';
import { addTests, type TestResult } from '../test-reports/test-result';
import { Transcript } from '../transcript';
import { asArray, asId, asNumber, asObject, asString, at, isObject, type JsonObject } from '../values';

/** The records do not name the model. run.py puts it in the file's name, and so do the published trajectories. */
const FILE_NAMES = [
  /^(?<harness>tool-calling|react|act|few-shot)-(?<model>.{1,100}?)-\d\.\d+_range_/,
  /^(?<model>(?:gpt|sonnet|claude|gemini|o\d)[\w.-]{0,100})-(?:airline|retail)\.json$/,
];

/** How the environment marks a failed call: its tools have no other way to. */
const TOOL_ERROR = /^(?:Error: |Unknown action )/;
const TEXT_RESULT = 'API output: ';

export const tauBench: FileImporter = {
  format: 'tau-bench',
  title: 'tau-bench results',
  detect: (file) => isRecord(file.peek()[0]),
  *read(file, context) {
    const { harness, model } =
      FILE_NAMES.map((pattern) => pattern.exec(file.name)?.groups).find(Boolean) ?? {};
    // A record that ended in an error has no conversation to tell its domain by.
    let suite = file.peek().map(suiteOf).find(Boolean) ?? 'tau-bench';
    for (const { value, index } of file.records()) {
      if (!isRecord(value)) {
        context.report({ path: file.path, message: `Record ${index + 1} has no task_id and traj.` });
        continue;
      }
      suite = suiteOf(value) ?? suite;
      yield { ...readRecord(value, file.name), suite, harness, model };
    }
  },
};

function isRecord(value: unknown): value is JsonObject {
  return isObject(value) && Array.isArray(value.traj) && 'task_id' in value;
}

function suiteOf(record: unknown): string | null {
  const domain = /^\s{0,4}# (\w{1,30}) agent policy/i.exec(
    asString(at(record, 'traj', 0, 'content')) ?? '',
  )?.[1];
  return domain ? `tau-bench-${domain.toLowerCase()}` : null;
}

function readRecord(record: JsonObject, file: string): RunDraft {
  const info = asObject(record.info);
  const transcript = new Transcript({ file });
  const messages = asArray(record.traj);
  messages.forEach((_, index) => addTurn(transcript, messages, index));
  const error = asString(info.error);
  const score = error === null ? asNumber(record.reward) : null;
  const checks = asObject(at(info, 'reward_info', 'info'));
  const tests = testsOf(checks);
  if (tests.length > 0)
    addTests(addVerifier(transcript, { attributes: settingsOf([['reward', score]]) }).below, tests);
  const { actions, outputs, instruction } = asObject(info.task);
  return {
    task: asId(record.task_id),
    trial: asId(record.trial),
    outcome: score !== null ? outcomeOfScore(score) : error ? 'errored' : 'unknown',
    score,
    ...(score !== null && {
      scores: [{ name: 'reward', value: score }, ...partsOf(checks)],
      scoreName: 'reward',
    }),
    ending: endingOf(info),
    spans: transcript.spans,
    artifacts: [
      ...fieldArtifact('user-instruction', 'task-text', instruction),
      ...fieldArtifact('expected-actions', 'task-test', Array.isArray(actions) && jsonText(actions)),
      ...fieldArtifact('expected-outputs', 'task-test', asArray(outputs).length > 0 && jsonText(outputs)),
      ...fieldArtifact('error', 'exception', asString(info.traceback) ?? error),
    ],
  };
}

function addTurn(transcript: Transcript, messages: unknown[], index: number): void {
  const { role, content } = asObject(messages[index]);
  const text = asString(content) ?? '';
  const isTextResult =
    role === 'user' && text.startsWith(TEXT_RESULT) && transcript.pendingCall(null) !== null;
  const spans = isTextResult
    ? [transcript.result(null, { index, output: text.slice(TEXT_RESULT.length) })]
    : addMessage(transcript, messages[index], index);
  for (const span of spans) {
    if (span.kind === 'tool' && span.status !== 'pending')
      span.status = TOOL_ERROR.test(span.output ?? '') ? 'error' : 'ok';
  }
  if (role !== 'assistant' || spans.length > 1 || !text.includes('Action:')) return;
  const action = asObject(tryParseJson(text.slice(text.lastIndexOf('Action:') + 'Action:'.length)));
  const name = asString(action.name);
  if (name !== null && name !== 'respond') transcript.call({ index, name, input: asText(action.arguments) });
}

function partsOf(checks: JsonObject): NamedScore[] {
  return ['r_actions', 'r_outputs']
    .filter((name) => name in checks)
    .map((name) => ({
      name,
      value: typeof checks[name] === 'boolean' ? Number(checks[name]) : asNumber(checks[name]),
    }));
}

/** The grader compares the database with the one that the expected actions give, and looks for outputs in the replies. */
function testsOf(checks: JsonObject): TestResult[] {
  const said = Object.entries(asObject(checks.outputs)).map(([output, found]): TestResult => ({
    name: `output ${output}`,
    status: found ? 'ok' : 'error',
  }));
  return 'r_actions' in checks
    ? [
        {
          name: 'database',
          status: asNumber(checks.r_actions) || checks.r_actions === true ? 'ok' : 'error',
        },
        ...said,
      ]
    : said;
}

/** The environment grades only a conversation that ended; one that ran out of steps has a null `reward_info`. */
function endingOf(info: JsonObject): Ending {
  if (info.error) return { kind: 'exception', name: null };
  return {
    kind: info.reward_info === null ? 'limit' : info.reward_info ? 'finished' : 'unknown',
    name: null,
  };
}
