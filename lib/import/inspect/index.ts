// Inspect AI logs: the .json format, and the .eval archive once it is unpacked, finished or not. A run is one epoch of
// one sample. Ignored: store and state changes, what sandbox events say beyond exit codes, and the providers' raw requests.
// Source: UKGovernmentBEIS/inspect_ai, src/inspect_ai/log/_log.py. `inspect eval` writes to logs/.
import { errorMessage } from '@/lib/words/errors';
import type { FileImporter, FolderImporter, SourceFile, SourceFolder } from '../importer';
import { parseJson } from '../json';
import { asId, asObject, asObjects, asString, at, isObject, type JsonObject } from '../values';
import { markingOf } from './marking';
import { readSample } from './sample';

export const inspectArchive: FolderImporter = {
  format: 'inspect',
  title: 'Inspect AI log',
  detect: (folder) => headerOf(folder) !== null,
  *read(folder, context) {
    const header = headerOf(folder) ?? {};
    const samples = folder.folder('samples')?.files() ?? [];
    if (samples.length === 0) throw noSamples(header);
    const marking = markingOf(header, readable(samples));
    for (const file of samples) {
      try {
        yield* readSample(parseSample(file), header, marking, `samples/${file.name}`);
      } catch (error) {
        context.report({
          path: file.path,
          message: `The sample could not be read: ${errorMessage(error)}`,
        });
      }
    }
  },
};

export const inspectJson: FileImporter = {
  format: inspectArchive.format,
  title: inspectArchive.title,
  detect: (file) => isLog(file.peek()[0]),
  *read(file) {
    const log = asObject(file.json());
    const samples = asObjects(log.samples);
    if (samples.length === 0) throw noSamples(log);
    const marking = markingOf(log, samples);
    for (const sample of samples) yield* readSample(sample, log, marking, file.name);
  },
};

function isLog(value: unknown): value is JsonObject {
  return (
    isObject(value) &&
    typeof at(value, 'eval', 'task') === 'string' &&
    at(value, 'eval', 'model') !== undefined
  );
}

/** An evaluation that is still running, or that crashed, has only the journal's copy. */
function headerOf(folder: SourceFolder): JsonObject | null {
  return (
    ['header.json', '_journal/start.json'].map((path) => folder.file(path)?.peek()[0]).find(isLog) ?? null
  );
}

/** `file.json()` would hold every sample of the archive in memory until the last one is read. */
function parseSample(file: SourceFile): JsonObject {
  const sample = asObject(parseJson(new TextDecoder().decode(file.bytes())));
  if (asId(sample.id) === null) throw new Error('It has no id.');
  return sample;
}

function* readable(files: SourceFile[]): Generator<JsonObject> {
  for (const file of files) {
    try {
      yield parseSample(file);
    } catch {
      // It is reported when its run is read.
    }
  }
}

function noSamples(log: JsonObject): Error {
  const cause = asString(at(log, 'error', 'message'));
  return new Error(
    cause
      ? `The log has no samples. The evaluation stopped with: ${cause}`
      : 'The log has no samples. Run the evaluation without --no-log-samples.',
  );
}
