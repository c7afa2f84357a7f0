// The samples that lm-evaluation-harness writes with `--log_samples`: samples_TASK_DATE.jsonl, the indented lists of
// 0.4.2 and earlier, or the `samples` in what `simple_evaluate` returns. A run is one document, however many filters
// graded it. The results file beside them names the model, and gives the harness's own figure.
// Ignores: metrics that have a value only for a whole task, such as F1, BLEU and word perplexity.
// Source: EleutherAI/lm-evaluation-harness, lm_eval/evaluator.py and lm_eval/loggers/evaluation_tracker.py.
import { fieldArtifact, isShare, namedGrade, withoutPassMark } from '../grading';
import type { FileImporter, ImportContext, RunDraft, SourceFile } from '../importer';
import { asText } from '../json';
import { RowIds } from '../row-ids';
import { nested, otherColumns, rowsOf } from '../rows';
import { asId, asObject, asObjects, at, isObject, type JsonObject } from '../values';
import { documentsOf, scoreName, type Document } from './documents';
import { findEvaluation, isResults, namesOf, reportedOf, type Evaluation } from './evaluation';
import { readRequests } from './requests';

/** For samples without their results file, which says so of each metric. */
const LOWER_IS_BETTER = /perplexity|bits_per_byte|brier|^(?:ter|wer|cer)$/;

export const lmEval: FileImporter = {
  format: 'lm-eval',
  title: 'lm-evaluation-harness samples',
  detect: (file) => file.peek().some(isSample) || isResults(file.peek()[0]),
  *read(file, context) {
    const [results] = file.peek();
    if (!isResults(results)) {
      const rows = rowsOf(file, context, isSample, 'a doc_id and responses');
      yield* readTask(rows, findEvaluation(file, context), file, context);
      return;
    }
    const tasks = Object.entries(asObject(results.samples));
    if (tasks.length === 0) {
      const message = 'It holds only totals. Bring the samples that --log_samples writes.';
      const isBesideSamples = context.folder.files().some(({ name }) => name.startsWith('samples_'));
      context[isBesideSamples ? 'notify' : 'report']({ path: file.path, message });
    }
    for (const [task, samples] of tasks)
      yield* readTask(asObjects(samples), { task, date: asId(results.date), results }, file, context);
  },
};

function isSample(value: unknown): value is JsonObject {
  return isObject(value) && 'doc_id' in value && 'resps' in value && 'filtered_resps' in value;
}

function* readTask(
  rows: Iterable<JsonObject>,
  evaluation: Evaluation,
  file: SourceFile,
  context: ImportContext,
): Generator<RunDraft> {
  const { task, date, results } = evaluation;
  const filters = asObjects(at(results, 'configs', task ?? '', 'filter_list')).map(({ name }) => asId(name));
  const documents = documentsOf(rows, filters);
  const figures = documents.flatMap((document) => document.figures);
  // lm-eval has no headline. A task lists its main filter and metric first.
  const main = figures.find(({ metric }) => {
    const stated = at(results, 'higher_is_better', task ?? '', metric);
    return stated !== false && !LOWER_IS_BETTER.test(metric);
  });
  const headline = main ? scoreName(main) : null;
  const others = [...new Set(figures.map(scoreName))].filter((name) => name !== headline);
  if (headline !== null && others.length > 0) {
    const message = `The runs are graded by ${headline}, the task's first metric. The suite's score can also be ${others.join(' or ')}.`;
    context.notify({ path: file.path, message });
  }
  const isOnScale = figures.every((figure) => scoreName(figure) !== headline || isShare(figure.value));
  const shared = { ...namesOf(evaluation), reported: main && reportedOf(evaluation, main) };
  const ids = new RowIds([file.name]);
  for (const document of documents) {
    const draft = {
      ...shared,
      ...readDocument(document, file.name),
      ...gradeOf(document, headline, isOnScale),
    };
    yield { ...draft, id: ids.next(draft, date && `${task} ${date}`) };
  }
}

function gradeOf({ figures }: Document, headline: string | null, isOnScale: boolean): RunDraft {
  if (headline === null && figures.length === 0) return { outcome: 'unknown' };
  const grade = namedGrade(
    figures.map((figure) => ({ name: scoreName(figure), value: figure.value })),
    headline,
  );
  return isOnScale || grade.score === null ? grade : { ...grade, ...withoutPassMark(grade.score) };
}

function readDocument({ row, answers }: Document, file: string): RunDraft {
  const { spans, isGenerated } = readRequests(row, file);
  const extracted = [...answers].map(([filter, answer]) => `${filter}: ${asText(answer)}`);
  return {
    task: asId(row.doc_id),
    spans,
    artifacts: [
      ...fieldArtifact('target', 'task-test', asText(row.target)),
      ...fieldArtifact('filtered_resps', 'verifier-output', isGenerated && extracted.join('\n')),
      ...otherColumns({ doc: nested(row.doc) }),
    ],
  };
}
