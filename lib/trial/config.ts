import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { z } from 'zod';
import { DO_NOTHING } from '@/lib/scores/trial-runs';
import { readJsonFile } from '@/lib/settings/json-file';
import { webAddress } from '@/lib/settings/web-address';
import { errorMessage } from '@/lib/words/errors';
import { folderName, loadHarness, manifestSchema, type Harness } from './harness';
import { PROBES } from './probes/all';
import { liesWithin } from './task-files';

export const SCRIPTED = 'scripted';

const endpointSchema = z.strictObject({
  /** As the provider knows it. */
  name: z.string().min(1).max(200),
  url: webAddress,
  /** The variable that holds the key. The harness is given a dummy. */
  keyVariable: z.string().optional(),
});

const taskSchema = z.strictObject({
  name: folderName,
  prompt: z.string(),
  /** A folder that each workspace starts as a copy of. */
  files: z.string().optional(),
  setup: z.string().optional(),
  verify: z.string().min(1),
  /** A folder for the verifier alone, which finds a copy in `$TESTS`. */
  tests: z.string().optional(),
  /** Commands for the scripted model to run. */
  solution: z.array(z.string()).optional(),
});

const configSchema = z.strictObject({
  suite: z.string().min(1).optional(),
  harnesses: z.array(z.union([z.string(), manifestSchema])).min(1),
  models: z.array(z.union([z.enum([SCRIPTED, DO_NOTHING]), endpointSchema])).default([]),
  tasks: z.array(taskSchema).default([]),
  probes: z.union([z.boolean(), z.array(z.enum(PROBES.map(({ id }) => id)))]).default(false),
  trials: z.int().min(1).max(1000).default(1),
  concurrency: z.int().min(1).max(256).default(2),
  timeoutSeconds: z.number().positive().max(1e6).default(600),
  sandbox: z
    .strictObject({ network: z.boolean().default(false), readable: z.array(z.string()).default([]) })
    .prefault({}),
  /** Goes before each command that the agent, the set-up and the verifier are started by. */
  wrapper: z.array(z.string()).default([]),
});

export type Task = z.output<typeof taskSchema>;
export type Model = z.output<typeof configSchema>['models'][number];
export type TrialConfig = Omit<z.output<typeof configSchema>, 'harnesses'> & { harnesses: Harness[] };

export const modelName = (model: Model): string => (typeof model === 'string' ? model : model.name);

/** For the probe suite alone. */
export function probeConfig(harnesses: string[]): TrialConfig {
  return resolved(configSchema.parse({ harnesses, probes: true }), process.cwd());
}

/** Throws, naming the file and the cause, before anything has run. Paths are relative to the file. */
export function readTrialConfig(file: string): TrialConfig {
  const config = readJsonFile(file, configSchema);
  try {
    return resolved({ suite: path.parse(file).name, ...config }, path.dirname(path.resolve(file)));
  } catch (error) {
    throw new Error(`${file}: ${errorMessage(error)}`, { cause: error });
  }
}

function resolved(config: z.output<typeof configSchema>, from: string): TrialConfig {
  const { models, probes } = config;
  const folder = (given: string | undefined): string | undefined => {
    if (given !== undefined && !statSync(path.resolve(from, given), { throwIfNoEntry: false })?.isDirectory())
      throw new Error(`${given}: no such folder.`);
    return given && path.resolve(from, given);
  };
  const tasks = config.tasks.map((task) => ({
    ...task,
    files: folder(task.files),
    tests: folder(task.tests),
  }));
  const harnesses = config.harnesses.map((harness) => loadHarness(harness, from));

  if (!probes && tasks.length === 0) throw new Error('It has neither tasks nor probes.');
  if (tasks.length > 0 && models.length === 0) throw new Error('models: tasks need at least one.');
  for (const names of [
    harnesses.map(({ name }) => name),
    tasks.map(({ name }) => name),
    models.map(modelName),
  ]) {
    const twice = names.find((name, index) => names.indexOf(name) < index);
    if (twice) throw new Error(`${twice} is listed twice.`);
  }
  for (const { name, files, tests, solution } of tasks) {
    if (!solution && models.includes(SCRIPTED))
      throw new Error(`${name}: the scripted model needs a solution.`);
    if (files && tests && liesWithin(tests, files))
      throw new Error(`${name}: its tests lie inside its files, where the agent would read them.`);
  }
  for (const model of models) {
    const variable = typeof model === 'string' ? undefined : model.keyVariable;
    if (variable && !process.env[variable])
      throw new Error(`${modelName(model)}: the variable ${variable} is not set.`);
  }
  const readable = config.sandbox.readable.map((given) => path.resolve(from, given));
  const missing = readable.find((place) => !existsSync(place));
  if (missing) throw new Error(`sandbox.readable: ${missing} does not exist.`);
  return { ...config, tasks, harnesses, sandbox: { ...config.sandbox, readable } };
}
