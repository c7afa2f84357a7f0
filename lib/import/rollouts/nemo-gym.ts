// NeMo Gym's rollouts, STEM.jsonl, with the files that it writes beside them: STEM_failures.jsonl has the attempts that
// got no valid reward, which a resumed collection retries, and STEM_aggregate_metrics.json its own mean.
// Ignores: token ids and log-probabilities.
// Source: NVIDIA-NeMo/Gym, nemo_gym/rollout_collection.py and nemo_gym/base_resources_server.py.
import type { ReportedTotal } from '@/lib/trace/run';
import type { FileImporter, RunDraft, SourceFile } from '../importer';
import { RowIds } from '../row-ids';
import { nested, rowsOf, sideFile } from '../rows';
import { asId, asNumber, asObject, asObjects, at, isObject, type JsonObject } from '../values';
import { readRow, rewardOf, TASK_FIELDS } from './nemo-gym-row';
import { scaleOf } from './reward';

const OTHER_SIDE_FILES = ['materialized_inputs.jsonl', 'reward_profiling.jsonl', 'metrics.json'];

export const nemoGym: FileImporter = {
  format: 'nemo-gym',
  title: 'NeMo Gym rollouts',
  detect: (file) => file.peek().some(isRow),
  *read(file, context) {
    const stem = file.name.replace(/\.\w+$/, '');
    const beside = (ending: string): SourceFile | null => {
      const side = context.folder.file(`${stem}_${ending}`);
      if (side) context.consume(side);
      return side;
    };
    const rowsIn = (source: SourceFile | null): Iterable<JsonObject> =>
      source ? rowsOf(source, context, isRow, 'a request and a response') : [];
    const [inputs] = OTHER_SIDE_FILES.map(beside);
    const totals = [beside('aggregate_metrics.json'), beside('agent_metrics.json')].flatMap((side) =>
      asObjects(sideFile(side, context)),
    );
    const failuresFile = beside('failures.jsonl');
    const failures = withTasks([...rowsIn(failuresFile)], [inputs, file]);
    const rewards = Array.from(file.records(), ({ value }) => rewardOf(asObject(value)));
    const scale = scaleOf(rewards);
    const hasUnscored = failures.length > 0 || rewards.includes(null);

    // The row of a failure says little, so it is known by the rollouts that it lies beside.
    const opening = asObject(nested(at(file.peek()[0], 'response')));
    const ids = new RowIds([file.name, opening.id]);
    const failureIds = new RowIds([failuresFile?.name, opening.id]);
    const slots = new Slots();
    const draftOf = (row: JsonObject, source: SourceFile): RunDraft => {
      const draft = readRow(row, source.name, scale);
      const id = (source === file ? ids : failureIds).next(draft, draft.sourceId ?? null);
      const reported = reportedOf(totals, draft, hasUnscored);
      return { ...draft, id, job: stem, reported, slot: slots.take(row, id) };
    };
    const models = modelsOf(file);
    for (const row of failures) {
      const draft = draftOf(row, failuresFile ?? file);
      yield { ...draft, model: draft.model ?? models.get(agentOf(row)) };
    }
    for (const row of rowsIn(file)) yield draftOf(row, file);
  },
};

/** A dataset's row has the request alone. */
function isRow(value: unknown): value is JsonObject {
  if (!isObject(value)) return false;
  if (typeof value._ng_failure_class === 'string') return true;
  const isRequested = 'responses_create_params' in value || '_ng_task_index' in value;
  return isRequested && at(nested(value.response), 'output') !== undefined;
}

const agentOf = (row: unknown): unknown => at(nested(at(row, 'agent_ref')), 'name');

/** A failure has no response to name its model, and would otherwise count against no configuration. */
function modelsOf(file: SourceFile): Map<unknown, string | null> {
  return new Map(file.peek().map((row) => [agentOf(row), asId(at(nested(at(row, 'response')), 'model'))]));
}

/** Failures, with their task's name and prompt from another row of that task. */
function withTasks(failures: JsonObject[], sources: (SourceFile | null | undefined)[]): JsonObject[] {
  const tasks = new Map<unknown, JsonObject>(failures.map((row) => [row._ng_task_index, {}]));
  for (const source of failures.length > 0 ? sources : []) {
    for (const { value } of source?.records() ?? []) {
      const row = asObject(value);
      const known = tasks.get(row._ng_task_index);
      const fields = TASK_FIELDS.filter((name) => name in row).map((name) => [name, row[name]] as const);
      if (known) tasks.set(row._ng_task_index, { ...Object.fromEntries(fields), ...known });
    }
  }
  return failures.map((row) => ({ ...tasks.get(row._ng_task_index), ...row }));
}

/** The places that have had a failure. Each goes by the id of its first, and a row with a result is its last attempt. */
class Slots {
  private readonly slots = new Map<string, { key: string; at: number }>();

  take(row: JsonObject, id: string): RunDraft['slot'] {
    if (asId(row._ng_task_index) === null) return null;
    const place = [agentOf(row), row._ng_task_index, row._ng_rollout_index].map(asId).join(' ');
    const before = this.slots.get(place);
    if (!before && !row._ng_failure_class) return null;
    const slot = { key: before?.key ?? id, at: (before?.at ?? 0) + 1 };
    if (row._ng_failure_class) this.slots.set(place, slot);
    return slot;
  }
}

function reportedOf(totals: JsonObject[], { harness }: RunDraft, hasUnscored: boolean): ReportedTotal | null {
  const total = totals.find((entry) => agentOf(entry) === harness);
  const value = asNumber(at(total?.agent_metrics ?? total, 'mean/reward'));
  if (value === null) return null;
  const reason = hasUnscored ? 'NeMo Gym leaves out the rollouts that failed or were masked.' : null;
  return { by: 'NeMo Gym', metric: 'mean reward', value, runs: null, reason };
}
