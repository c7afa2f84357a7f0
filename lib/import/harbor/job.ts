// What a trial takes from the job's folder around it.
import { group } from 'd3-array';
import type { ReportedTotal } from '@/lib/trace/run';
import type { ImportContext, SourceFile, SourceFolder } from '../importer';
import { jsonText } from '../json';
import { asObject, at, isObject, type JsonObject } from '../values';
import { rewardKeys, type RewardKeys } from './grade';
import { statedTotal, tallyOf, workedOutTotal, type Tally } from './reported';
import { passOverSideFiles } from './side-files';

/** ATIF names the agent's model before its steps. */
const MODEL_IN_HEAD = /"model_name": ?"([^"\\]{1,200})"/;

const jobs = new WeakMap<SourceFolder, Job>();

export class Job {
  /** Empty where the folder has no config of its own. */
  readonly config: JsonObject;
  private readonly totals: JsonObject;
  private readonly reported = new Map<string, ReportedTotal | null>();
  private readonly keys = new Map<string, RewardKeys>();
  private models?: Map<string, Set<string>>;
  private tallies?: Map<string, Tally[]>;

  /** A job that is only a file has no folder, and `listed` has its totals and its trials' results. */
  constructor(
    readonly folder: SourceFolder | null,
    private readonly listed?: { totals: JsonObject; results: JsonObject[] },
  ) {
    this.config = asObject(folder?.file('config.json')?.peek()[0]);
    this.totals = listed?.totals ?? asObject(folder?.file('result.json')?.peek()[0]);
  }

  static around(trial: SourceFolder, context: ImportContext): Job {
    const folder = trial.parent();
    if (!folder) return new Job(null);
    const job = jobs.get(folder) ?? new Job(folder);
    const isJobsOwn = 'n_total_trials' in job.totals || 'job_name' in job.config;
    if (isJobsOwn && !jobs.has(folder)) passOverSideFiles(folder, context);
    jobs.set(folder, job);
    return job;
  }

  /** Harbor's figure for the trials of this one's agent, model and dataset. */
  totalFor(result: JsonObject): ReportedTotal | null {
    const trial = tallyOf(result);
    const key = groupKey(trial);
    if (!this.reported.has(key)) {
      const total =
        statedTotal(this.totals, trial) ??
        (trial.isValid === null ? null : workedOutTotal(this.peersOf(key)));
      this.reported.set(key, total);
    }
    return this.reported.get(key) ?? null;
  }

  /** What the trials of this one's agent, model and dataset show of their reward keys. */
  keysFor(result: JsonObject): RewardKeys {
    const key = groupKey(tallyOf(result));
    const keys = this.keys.get(key) ?? rewardKeys(this.peersOf(key).map(({ rewards }) => rewards));
    this.keys.set(key, keys);
    return keys;
  }

  /**
   * The one model that the job's other trials of the same agent name in their trajectories. A trial that timed out often has
   * no trajectory, and leaving those trials without a model would take the failures out of that model's score.
   */
  modelOf(trialConfig: JsonObject): string | null {
    const [model = null, other] = (this.models ??= this.readModels()).get(agentKey(trialConfig)) ?? [];
    return other === undefined ? model : null;
  }

  private peersOf(key: string): Tally[] {
    return (this.tallies ??= group(this.readTallies(), groupKey)).get(key) ?? [];
  }

  private readTallies(): Tally[] {
    if (this.listed) return this.listed.results.map(tallyOf);
    return (this.folder?.files() ?? []).flatMap((file) => {
      if (!/^[^/]+\/result\.json$/.test(this.pathOf(file))) return [];
      const [result] = file.peek();
      file.release();
      return isObject(result) && 'trial_name' in result ? [tallyOf(result)] : [];
    });
  }

  private pathOf(file: SourceFile): string {
    return file.path.slice(this.folder?.path ? this.folder.path.length + 1 : 0);
  }

  private readModels(): Map<string, Set<string>> {
    const models = new Map<string, Set<string>>();
    for (const file of this.folder?.files() ?? []) {
      const trial = /^([^/]+)\/(?:agent\/|artifacts\/)?trajectory\.json$/.exec(this.pathOf(file))?.[1];
      const model = trial && MODEL_IN_HEAD.exec(file.head())?.[1];
      if (!model) continue;
      const key = agentKey(asObject(this.folder?.file(`${trial}/config.json`)?.peek()[0]));
      models.set(key, (models.get(key) ?? new Set<string>()).add(model));
    }
    return models;
  }
}

const groupKey = ({ job, group: name }: Tally): string => `${job}/${name}`;

function agentKey(config: JsonObject): string {
  return jsonText(
    [
      config.job_id,
      ...['name', 'import_path', 'model_name', 'kwargs', 'env'].map((key) => at(config, 'agent', key)),
    ].map((value) => value ?? null),
  );
}
