// `faultline trial`: every run that a config asks for, each in a folder of its own, a few at a time.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { CAPTURE_FILES, captureRecordSchema, type CaptureRecord } from '@/lib/import/capture/record';
import { tryParseJson } from '@/lib/import/json';
import { PROBE_SUITE } from '@/lib/scores/trial-runs';
import { digest } from '@/lib/trace/digest';
import { Recording } from './capture/recording';
import { Secrets } from './capture/secrets';
import { modelName, SCRIPTED, type TrialConfig } from './config';
import type { Harness } from './harness';
import { PROBES } from './probes/all';
import { runProbe, type Stage } from './run-scenario';
import { runTask } from './run-task';
import type { Limits } from './sandbox/bubblewrap';
import { digestTaskFiles } from './task-files';
import { Workbench, type Setting } from './workbench';

export interface PlannedRun {
  /** From the top of the output. */
  folder: string;
  harness: Harness;
  fields: Partial<CaptureRecord>;
  /** A task's run. A probe's commands are Faultline's own. */
  sandboxed?: boolean;
  play(stage: Stage): Promise<unknown>;
}

export interface GridOptions extends Pick<TrialConfig, 'concurrency' | 'timeoutSeconds' | 'wrapper'> {
  out: string;
  /** Each harness's folder, by name. */
  installs: ReadonlyMap<string, string>;
  sandbox: Limits | null;
  signal: AbortSignal;
  redactPatterns?: RegExp[];
  onDone?(run: PlannedRun, record: CaptureRecord, done: number): void;
}

/** Trial by trial, so that a grid which is stopped early is still even. */
export function planRuns({ suite, harnesses, models, tasks, probes, trials }: TrialConfig): PlannedRun[] {
  const chosen = PROBES.filter(({ id }) => probes === true || (probes && probes.includes(id)));
  const digests = tasks.map(({ files, tests }) => ({
    files: files && digestTaskFiles(files),
    tests: tests && digestTaskFiles(tests),
  }));
  const runs: PlannedRun[] = [];
  for (let trial = 1; trial <= trials; trial++) {
    for (const harness of harnesses) {
      const { program, ...settings } = harness;
      const plan = (
        folder: string,
        what: unknown,
        fields: Partial<CaptureRecord>,
        how: Pick<PlannedRun, 'play' | 'sandboxed'>,
      ): void => {
        const fingerprint = digest([settings, program && readFileSync(program, 'utf8'), what]);
        runs.push({
          folder: `${harness.name}/${folder}__${trial}`,
          harness,
          ...how,
          fields: { ...fields, trial: String(trial), fingerprint },
        });
      };
      for (const [index, task] of tasks.entries()) {
        for (const model of models) {
          const name = modelName(model);
          const folder = /^\w[\w.-]*$/.test(name)
            ? name
            : `${name.replace(/[^\w-]+/g, '-')}-${digest(name).slice(0, 4)}`;
          const fields = {
            suite,
            task: task.name,
            taskText: task.prompt,
            model: name,
            digests: digests[index],
          };
          plan(`${folder}/${task.name}`, [task.prompt, task.setup, task.verify, task.solution], fields, {
            sandboxed: true,
            play: ({ bench, signal }) => runTask(bench, task, model, signal),
          });
        }
      }
      for (const probe of chosen) {
        for (const fault of [true, false]) {
          const task = fault ? probe.id : `${probe.id}-control`;
          plan(
            `probes/${task}`,
            probe.reason,
            { suite: PROBE_SUITE, task, model: SCRIPTED },
            { play: (stage) => runProbe(stage, probe, fault) },
          );
        }
      }
    }
  }
  return runs;
}

/** The runs that the output does not hold whole. Throws where it holds one that was made with other settings. */
export function unfinished(runs: readonly PlannedRun[], out: string): PlannedRun[] {
  return runs.filter(({ folder, fields }) => {
    const file = path.join(out, folder, CAPTURE_FILES.record);
    const record = existsSync(file)
      ? captureRecordSchema.safeParse(tryParseJson(readFileSync(file, 'utf8'))).data
      : undefined;
    if (record?.endedAt === undefined) return true;
    const changed =
      record.fingerprint === fields.fingerprint
        ? (['files', 'tests'] as const).find((name) => record.digests?.[name] !== fields.digests?.[name])
        : 'settings';
    if (!changed) return false;
    const cause =
      record.digests || changed === 'settings'
        ? `was run with other ${changed}`
        : `does not record which ${changed} it was run with`;
    throw new Error(`${path.join(out, folder)} ${cause}. Remove it, or choose another --out.`);
  });
}

/** A run that is interrupted leaves no folder, and is made again on the next call. */
export async function runGrid(runs: readonly PlannedRun[], options: GridOptions): Promise<void> {
  const { out, installs, signal, wrapper, timeoutSeconds } = options;
  const waiting = [...runs];
  let done = 0;
  async function work(): Promise<void> {
    for (let run = waiting.shift(); run && !signal.aborted; run = waiting.shift()) {
      const { harness } = run;
      const folder = path.join(out, run.folder);
      rmSync(folder, { recursive: true, force: true });
      const secrets = new Secrets(
        Object.fromEntries(harness.passEnv.map((name) => [name, process.env[name]])),
        options.redactPatterns,
      );
      const names = {
        job: path.basename(path.resolve(out)),
        harness: harness.name,
        harnessVersion: harness.version,
      };
      const recording = new Recording(folder, secrets, { ...names, ...run.fields });
      const setting: Setting = {
        harness,
        install: installs.get(harness.name) ?? '',
        sandbox: run.sandboxed ? options.sandbox : null,
        wrapper,
        timeoutSeconds,
      };
      const bench = new Workbench(recording, setting);
      await run.play({ bench, recording, harness, signal }).finally(() => bench.clear());
      if (signal.aborted) return rmSync(folder, { recursive: true, force: true });
      recording.finish();
      options.onDone?.(run, recording.record, ++done);
    }
  }
  await Promise.all(Array.from({ length: options.concurrency }, work));
}
