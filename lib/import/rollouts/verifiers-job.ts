// What verifiers says of a whole evaluation: metadata.json, in the folder outputs/evals/ENV--MODEL/ID.
import type { ImportContext, RunDraft } from '../importer';
import { sideFile } from '../rows';
import { asNumber, asObject, asString, at } from '../values';

export interface VerifiersJob {
  names: Pick<RunDraft, 'suite' | 'job' | 'model' | 'harness' | 'harnessVersion' | 'reported'>;
  passMark: number | null;
  /** Tells the evaluation from another of the same environment and model. */
  origin: unknown[];
  tools: unknown;
  settings: [string, unknown][];
}

export function readJob(context: ImportContext, rows: number): VerifiersJob {
  const found = asObject(sideFile(context.folder.file('metadata.json'), context));
  const metadata = 'rollouts_per_example' in found ? found : {};
  const [, env, model, id] = /(?:^|\/)evals\/([^/]+?)--([^/]+)\/([^/]+)$/.exec(context.folder.path) ?? [];
  const suite = asString(metadata.env_id ?? metadata.env) ?? env;
  const mean = asNumber(metadata.avg_reward);
  const planned = (asNumber(metadata.num_examples) ?? 0) * (asNumber(metadata.rollouts_per_example) ?? 0);
  return {
    names: {
      suite,
      job: id ?? (suite && asString(context.folder.name)),
      model: asString(metadata.model) ?? model?.replaceAll('--', '/'),
      harness: suite && 'verifiers',
      harnessVersion: asString(at(metadata, 'version_info', 'vf_version')),
      reported:
        mean === null
          ? null
          : // An evaluation that is under way has averaged only the rows so far.
            {
              by: 'verifiers',
              metric: 'mean reward',
              value: mean,
              runs: planned === rows ? rows : null,
              reason: null,
            },
    },
    passMark: asNumber(metadata.pass_threshold),
    origin: [metadata.env_id ?? metadata.env, metadata.model, metadata.date],
    tools: metadata.tools,
    settings: Object.entries({ ...asObject(metadata.env_args), ...asObject(metadata.sampling_args) }),
  };
}
