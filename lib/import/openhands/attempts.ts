// An evaluation that retries writes each attempt to a file, and copies the one that counts to output.jsonl. That need not
// be the last: an attempt with a patch outranks one without, and that one outranks an error.
// Sources: OpenHands/benchmarks, benchmarks/utils/iterative.py; OpenHands 0.x, evaluation/benchmarks/swe_bench/run_infer.py.
import { digest } from '@/lib/trace/digest';
import type { Slot } from '@/lib/trace/run';
import { FINAL_ATTEMPT } from '../grading';
import type { SourceFile, SourceFolder } from '../importer';
import { asArray, asId, asNumber, asObject, asString, at, type JsonObject } from '../values';

const CHOSEN = 'output.jsonl';
const ERRORS = 'output_errors.jsonl';
const ATTEMPT_FILE = /^output\.critic_attempt_(\d{1,4})\.jsonl$/;

/** More than any attempt's number. */
const RANK = 10_000;

interface Attempts {
  /** By an attempt's fingerprint, the one file from which it is read. */
  homes: Map<string, string>;
  /** By instance. */
  keys: Map<string | null, string>;
}

const attemptsByFolder = new WeakMap<SourceFolder, Attempts>();

/** A record's slot, if its file is one of an evaluation's. `copy` where another file's record stands for it. */
export function placeOf(record: JsonObject, file: SourceFile, folder: SourceFolder): Slot | 'copy' | null {
  if (!isOutput(file)) return null;
  const { homes, keys } = attemptsByFolder.get(folder) ?? attemptsIn(folder, file);
  const key = keys.get(asId(record.instance_id));
  if (key === undefined) return null;
  if (homes.get(fingerprint(record)) !== file.name) return 'copy';
  if (file.name === CHOSEN) return { key, at: FINAL_ATTEMPT };
  const rank = asString(at(record, 'test_result', 'git_patch'))?.trim() ? 2 : record.error ? 0 : 1;
  return { key, at: rank * RANK + (numberOf(file) ?? asNumber(record.attempt) ?? 0) };
}

const isOutput = (file: SourceFile): boolean =>
  [CHOSEN, ERRORS].includes(file.name) || numberOf(file) !== null;
const numberOf = ({ name }: SourceFile): number | null => asNumber(ATTEMPT_FILE.exec(name)?.[1]);

/** An instance's key comes from its first attempt, which stays the same while the evaluation goes on. */
function attemptsIn(folder: SourceFolder, own: SourceFile): Attempts {
  const files = folder.files().filter((file) => isOutput(file) && folder.file(file.name) === file);
  const order = (file: SourceFile): number => numberOf(file) ?? RANK + Number(file.name === CHOSEN);
  const homes = new Map<string, string>();
  const firsts = new Map<string | null, string>();
  let job: unknown[] | null = null;
  // output.jsonl alone holds no retry, and may be large.
  for (const file of files.some(({ name }) => name !== CHOSEN)
    ? files.sort((a, b) => order(a) - order(b))
    : []) {
    for (const { value } of file.records()) {
      const record = asObject(value);
      const [task, print] = [asId(record.instance_id), fingerprint(record)];
      if (!homes.has(print) || file.name === CHOSEN) homes.set(print, file.name);
      if (task !== null && !firsts.has(task)) firsts.set(task, print);
      if (record.metadata) job ??= ['eval_output_dir', 'start_time'].map((key) => at(record.metadata, key));
    }
    if (file !== own) file.release();
  }
  const keys = new Map([...firsts].map(([task, print]) => [task, digest(['openhands', job, print])]));
  attemptsByFolder.set(folder, { homes, keys });
  return { homes, keys };
}

/** The copy in output.jsonl is written anew, and may have been given a grade since. */
function fingerprint({ instance_id, attempt, error, history, test_result }: JsonObject): string {
  const events = asArray(history).flat();
  const ends = [events[0], events.at(-1)].map((event) => [at(event, 'id'), at(event, 'timestamp')]);
  return digest([
    asId(instance_id),
    asId(attempt),
    asString(error),
    events.length,
    ends,
    asString(at(test_result, 'git_patch')),
  ]);
}
