// Rollouts as rows of `prompt`, `completion` and `reward`: the results.jsonl of verifiers 0.1, the datasets that it
// pushes to the Hub, and other trainers' rows with these columns. Prompt and completion are text or messages.
// Ignores: token ids and log-probabilities in a saved `trajectory`.
// Source: PrimeIntellect-ai/verifiers, verifiers/utils/save_utils.py; verifiers/scripts/eval.py in 0.1.5.
import { digest } from '@/lib/trace/digest';
import { fieldArtifact, namedGrade, settingsOf } from '../grading';
import type { FileImporter, RunDraft } from '../importer';
import { asText } from '../json';
import { addMessage } from '../messages/read';
import { readToolDefinitions } from '../messages/tools';
import { randomId, RowIds } from '../row-ids';
import { addPrompt, figureOf, figuresIn, messagesIn, nested, otherColumns, rowsOf, without } from '../rows';
import { groupedScores } from '../stated-scores';
import { reportedUsage, totalsIfKnown } from '../stated-usage';
import { asTime } from '../time';
import { Transcript } from '../transcript';
import { asId, asNumber, asObject, asString, at, isObject, type JsonObject } from '../values';
import { rewardGrade, scaleOf, type Scale } from './reward';
import { endingOfStop } from './stop-condition';
import { readJob, type VerifiersJob } from './verifiers-job';

/** Any other figure in a row is a part of its reward, or a metric. */
const NOT_A_SCORE =
  /^(?:id|idx|index|step|seed|trial|epoch|task|answer|advantage|is_completed|is_truncated|cost(?:_usd)?)$|_(?:id|idx|index|ms|tokens)$|^_/;

const READ_COLUMNS = [
  'prompt',
  'completion',
  'reward',
  'answer',
  'error',
  'metrics',
  'tool_defs',
  'oai_tools',
  'trajectory',
];

/** A clock reading of this many characters does not come twice. */
const PRECISE_READING = 12;

export const rolloutRows: FileImporter = {
  format: 'rollouts',
  title: 'Rollout rows (verifiers and others)',
  detect: (file) => file.peek().some(isRollout),
  *read(file, context) {
    const rewards = Array.from(file.records(), ({ value }) => figureOf(at(value, 'reward')));
    const job = readJob(context, rewards.length);
    const scale = scaleOf(rewards, job.passMark);
    const ids = new RowIds([file.name, ...job.origin]);
    for (const row of rowsOf(file, context, isRollout, 'a prompt, a completion and a reward')) {
      const draft = readRollout(row, file.name, job, scale);
      yield { ...draft, id: ids.next(draft, draft.sourceId ?? clockReading(row)) };
    }
  },
};

/** A table of outcomes may count tokens under these names. */
function isRollout(value: unknown): value is JsonObject {
  const isText = (cell: unknown): boolean => typeof cell === 'string' || typeof cell === 'object';
  if (!isObject(value) || !isText(value.prompt) || !isText(value.completion)) return false;
  // A data frame may be saved as its columns, each a list or an object by row.
  const isColumn = Array.isArray(value.reward) || (isObject(value.reward) && isObject(value.completion));
  return 'reward' in value && !isColumn;
}

function readRollout(row: JsonObject, file: string, job: VerifiersJob, scale: Scale): RunDraft {
  const transcript = new Transcript({ file });
  const prompt = messagesIn(row.prompt, 'user');
  const taskText = addPrompt(transcript, prompt);
  for (const [place, message] of messagesIn(row.completion, 'assistant').entries())
    addMessage(transcript, message, prompt.length + place);

  const parts = figuresIn(row).filter(({ name }) => !NOT_A_SCORE.test(name));
  const scores = [...groupedScores(row), ...parts, ...figuresIn(asObject(nested(row.metrics)))];
  const info = without(asObject(nested(row.info)), ['oai_tools']);
  const rest = without(row, [...READ_COLUMNS, ...parts.map(({ name }) => name)]);
  const usage = { ...row, ...asObject(nested(row.token_usage)) };
  const error = nested(row.error);
  const errorName = error
    ? (/^\w+(?=\(|$)/.exec(asString(at(error, 'error') ?? error) ?? '')?.[0] ?? 'error')
    : null;
  return {
    ...job.names,
    ...(isObject(row.reward) ? namedGrade(scores, null) : rewardGrade(figureOf(row.reward), scores, scale)),
    ...timesOf(row),
    ...totalsIfKnown(
      reportedUsage({ input: usage.input_tokens, output: usage.output_tokens, costUsd: row.cost_usd }),
    ),
    sourceId: randomId(row.rollout_id ?? row.trajectory_id),
    suite: asString(row.suite ?? row.env_id) ?? job.names.suite,
    harness: asString(row.harness) ?? job.names.harness,
    model: asString(row.model) ?? job.names.model,
    task: taskOf(row, taskText),
    taskText,
    trial: asId(row.trial),
    ending: endingOfStop(asString(row.stop_condition), errorName, row.is_truncated === true),
    spans: transcript.spans,
    tools: readToolDefinitions(
      row.tool_defs ?? row.oai_tools ?? at(nested(row.info), 'oai_tools') ?? job.tools,
    ),
    environment: settingsOf(job.settings),
    artifacts: [
      ...fieldArtifact('answer', 'task-test', asText(row.answer)),
      ...fieldArtifact('error', 'exception', at(error, 'error_chain_repr') ?? (error && asText(error))),
      ...otherColumns(isObject(nested(row.info)) ? { ...rest, info } : rest),
    ],
  };
}

/** To verifiers, `task` is the environment within a group, or "default". Its first versions number no example. */
function taskOf(row: JsonObject, request: string | null): string {
  const named = asId(row.task_id ?? row.instance_id);
  if (named !== null) return named;
  const label = row.task === 'default' ? null : asId(row.task);
  const example = asId(row.example_id ?? row.id);
  if (example === null && label !== null && !('info' in row && 'answer' in row)) return label;
  return [label, example ?? `prompt-${digest(request).slice(0, 8)}`].filter(Boolean).join('/');
}

const timingOf = (row: JsonObject): JsonObject => ({ ...row, ...asObject(nested(row.timing)) });

function timesOf(row: JsonObject): Pick<RunDraft, 'startedAt' | 'endedAt'> {
  const timing = timingOf(row);
  const startedAt = asTime(timing.start_time);
  const total = asNumber(timing.total_ms);
  const end = startedAt !== null && total ? startedAt + Math.round(total) : null;
  return {
    startedAt,
    endedAt: asTime(at(timing, 'scoring', 'end') || at(timing, 'generation', 'end')) ?? end,
  };
}

/** verifiers gives a rollout no id, and sorts the file when the evaluation ends, but it times each to the nanosecond. */
function clockReading(row: JsonObject): string | null {
  const timing = timingOf(row);
  const reading = asNumber(timing.start_time ?? timing.generation_ms);
  // Its JSON has fewer decimals than its Parquet.
  return reading !== null && String(reading).length >= PRECISE_READING ? reading.toFixed(5) : null;
}
