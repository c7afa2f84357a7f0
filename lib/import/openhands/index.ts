// OpenHands, in the events of 0.x and of the newer SDK: a list of events, a conversation's folder with a file an event, or
// an evaluation's output.jsonl with an instance a line. Ignored: state changes other than errors, and streamed tokens.
// Sources: OpenHands/OpenHands, openhands/events/serialization; OpenHands/software-agent-sdk, openhands/sdk/event.
// Set `save_trajectory_path`, export a conversation from the GUI, or bring the conversation's folder from ~/.openhands.
import { errorMessage } from '@/lib/words/errors';
import { fieldArtifact, settingsOf } from '../grading';
import type { FileImporter, ImportContext, RunDraft, SourceFile } from '../importer';
import { totalsIfKnown } from '../stated-usage';
import { Transcript } from '../transcript';
import { asArray, asId, asObject, asObjects, asString, at, isObject, type JsonObject } from '../values';
import { placeOf } from './attempts';
import { endingOfError, EventReader, isEvent } from './events';
import { gradeOf, resultsBeside } from './grade';
import { totalUsage } from './metrics';
import { isSdkEvent, SdkEventReader } from './sdk-events';

/** `7.json` in 0.x, `event-00007-ID.json` in the SDK, and `event_000007_ID.json` in an export. */
const EVENT_FILE = /^(?:event[-_])?(\d{1,9})(?:[-_][\w-]{1,64})?\.json$/;
const CONVERSATION_FILES = ['base_state.json', 'meta.json', 'metadata.json', 'init.json'];

export const openHands: FileImporter = {
  format: 'openhands',
  title: 'OpenHands events',
  detect(file) {
    const records = file.peek();
    return (
      isAnyEvent(records[0]) ||
      records.some((record) => isAnyEvent(eventsIn(record)[0]) || neverStarted(record))
    );
  },
  *read(file, context) {
    const [first, second] = file.peek();
    if (isAnyEvent(first) && second === undefined && EVENT_FILE.test(file.name))
      yield* readFolder(file, context);
    else if (isAnyEvent(first))
      yield readEvents(
        Array.from(file.records(), ({ value }) => asObject(value)),
        {},
        new Transcript({ file: file.name }),
      );
    else {
      const costs = context.folder.file('cost_report.jsonl');
      if (costs) context.consume(costs);
      const results = resultsBeside(file, context);
      for (const { value } of file.records()) {
        const record = asObject(value);
        const task = asId(record.instance_id);
        const slot = placeOf(record, file, context.folder);
        if (slot === 'copy') continue;
        // An evaluation can log each request too, which would come in as a message list of its own.
        const requests = context.folder.folder(`llm_completions/${task}`);
        for (const request of requests?.files() ?? []) context.consume(request);
        yield { ...readInstance(record, results.get(task), file.name), slot };
      }
    }
  },
};

function isAnyEvent(value: unknown): boolean {
  return isEvent(value) || isSdkEvent(value);
}

/** An evaluation's record of an instance whose sandbox failed. A file may hold nothing else. */
function neverStarted(record: unknown): boolean {
  return (
    isObject(record) &&
    ['instance_id', 'test_result', 'history'].every((key) => key in record) &&
    eventsIn(record).length === 0 &&
    asString(record.error) !== null
  );
}

/** The oldest evaluations list pairs of an action and its observation. */
function eventsIn(record: unknown): JsonObject[] {
  const events = ['history', 'trajectory', 'events', 'items']
    .map((key) => at(record, key))
    .find(Array.isArray);
  return asArray(events).flat().map(asObject);
}

/** `state` is the SDK's base_state.json, or an evaluation's record. */
function readEvents(events: JsonObject[], state: JsonObject, transcript: Transcript): RunDraft {
  const reader = events.some(isSdkEvent) ? new SdkEventReader(transcript) : new EventReader(transcript);
  reader.read(events);
  if (reader instanceof SdkEventReader) reader.update(state);
  const usage = totalUsage(asObjects([state.metrics])) ?? totalUsage(reader.metrics);
  return {
    ...reader.draft,
    sourceId: reader instanceof SdkEventReader ? asId(events[0]?.id) : null,
    harness: 'openhands',
    ...totalsIfKnown(usage),
    spans: transcript.spans,
    environment: settingsOf([
      ['max_iterations', state.max_iterations ?? at(state, 'metadata', 'max_iterations')],
    ]),
  };
}

/** The first event's file reads the whole folder; the others give nothing. */
function* readFolder(own: SourceFile, context: ImportContext): Generator<RunDraft> {
  const { folder } = context;
  const position = (file: SourceFile): number => Number(EVENT_FILE.exec(file.name)?.[1]);
  const siblings = folder
    .files()
    .filter((file) => folder.file(file.name) === file && EVENT_FILE.test(file.name));
  if (siblings.some((file) => position(file) < position(own) && isAnyEvent(file.peek()[0]))) return;
  const conversation = folder.name === 'events' ? (folder.parent() ?? folder) : folder;
  const companions = CONVERSATION_FILES.flatMap((name) => conversation.file(name) ?? []);
  for (const file of companions.concat(siblings, conversation.folder('event_cache')?.files() ?? []))
    context.consume(file);
  const events = siblings
    .sort((a, b) => position(a) - position(b))
    .map((file) => {
      try {
        return asObject(file.json());
      } catch (error) {
        context.report({ path: file.path, message: errorMessage(error) });
        return { observation: 'null' };
      }
    });
  const transcript = new Transcript({ file: own.name });
  const draft = readEvents(events, asObject(conversation.file('base_state.json')?.peek()[0]), transcript);
  for (const span of transcript.spans) span.source.file = siblings[span.source.index ?? 0]?.name ?? own.name;
  yield draft;
}

function readInstance(record: JsonObject, beside: JsonObject | undefined, file: string): RunDraft {
  const transcript = new Transcript({ file });
  const draft = readEvents(eventsIn(record), record, transcript);
  const metadata = asObject(record.metadata);
  const result = asObject(record.test_result);
  const error = asString(record.error);
  const { artifacts, warnings = [], ...grade } = gradeOf(record, beside, transcript);
  return {
    ...draft,
    suite: asString(metadata.dataset)?.split(/__|\//).at(-1),
    job: asString(metadata.start_time),
    task: asId(record.instance_id),
    taskText: asString(record.instruction) ?? undefined,
    trial: asId(record.attempt),
    model:
      asString(at(metadata, 'llm_config', 'model') ?? at(metadata, 'llm', 'model') ?? metadata.model_name) ??
      draft.model,
    ...grade,
    warnings: warnings.concat(draft.warnings ?? []),
    ending: error === null ? draft.ending : endingOfError(error),
    artifacts: [
      ...fieldArtifact('error', 'exception', error),
      ...fieldArtifact(
        'test_result/git_patch',
        'diff',
        isObject(record.test_result) ? result.git_patch : record.git_patch,
      ),
      ...artifacts,
    ],
  };
}
