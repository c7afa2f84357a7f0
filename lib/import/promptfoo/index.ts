// promptfoo's results: the JSON of `promptfoo eval -o` or `promptfoo export` (versions 2 and 3), the summary that its
// library returns, or JSON Lines of results. A run is one test under one prompt and one provider.
// Ignores: the table of version 2, which repeats the results, and the graders' tokens, which are not the model's.
// Source: promptfoo/promptfoo, src/types/index.ts (OutputFile, EvaluateResult) and src/evaluator.ts.
import { digest } from '@/lib/trace/digest';
import { excerpt } from '@/lib/trace/quote';
import type { ReportedTotal } from '@/lib/trace/run';
import { plural } from '@/lib/words/figures';
import type { FileImporter, RunDraft } from '../importer';
import { asText, jsonText } from '../json';
import { randomId, RowIds } from '../row-ids';
import { rowsOf } from '../rows';
import { asTime } from '../time';
import { sumKnown } from '../usage';
import { asArray, asNumber, asObject, asObjects, asString, at, isObject, type JsonObject } from '../values';
import { readResult } from './result';

const LONGEST_NAME = 60;

export const promptfoo: FileImporter = {
  format: 'promptfoo',
  title: 'promptfoo results',
  detect: (file) => file.peek().some(isRecord),
  *read(file, context) {
    const records = [...rowsOf(file, context, isRecord, 'a result')];
    const lines = records.filter(isResult);
    const outputs = records.filter((record) => !isResult(record));
    for (const output of lines.length > 0 ? [...outputs, { results: lines }] : outputs) {
      const traces = asArray(at(output, 'traces')).length;
      const message = `Its ${plural(traces, 'OpenTelemetry trace')} did not become part of the runs.`;
      if (traces > 0) context.notify({ path: file.path, message });
      yield* readOutput(output, file.name);
    }
  },
};

const summaryOf = (output: unknown): JsonObject => {
  const inner = at(output, 'results');
  return isObject(inner) ? inner : asObject(output);
};

function isRecord(value: unknown): value is JsonObject {
  const { results, stats } = summaryOf(value);
  return (
    isResult(value) || (Array.isArray(results) && (results.some(isResult) || at(stats, 'successes') === 0))
  );
}

function isResult(value: unknown): boolean {
  if (!isObject(value) || typeof value.success !== 'boolean' || !isObject(value.prompt)) return false;
  return 'raw' in value.prompt && ('vars' in value || 'testCase' in value);
}

function* readOutput(output: JsonObject, file: string): Generator<RunDraft> {
  const summary = summaryOf(output);
  const results = asObjects(summary.results);
  if (results.length === 0) throw new Error('it holds no results.');
  const time = summary.timestamp ?? output.createdAt;
  const evaluation = asString(output.evalId) ?? asString(time);
  const ids = new RowIds([evaluation ?? file]);
  const tasks = taskNames(results);
  for (const [index, result] of results.entries()) {
    const draft = { ...readResult(result, file), task: tasks[index] };
    const sourceId = randomId(result.id);
    const startedAt = asTime(time);
    const latency = asNumber(result.latencyMs);
    yield {
      ...draft,
      ...(sourceId === null ? { id: ids.next(draft, null) } : { sourceId }),
      suite: asString(at(output, 'config', 'description')),
      job: evaluation ?? asString(result.evaluationId ?? result.evalId),
      harness: promptName(asObject(result.prompt)),
      reported: reportedOf(asObject(summary.stats)),
      // A result has its duration and no time of its own.
      startedAt,
      endedAt: startedAt !== null && latency !== null ? startedAt + Math.round(latency) : null,
    };
  }
}

/** A test's number changes with `--repeat` and with each edit of the list, so it goes by its description or variables. */
function taskNames(results: readonly JsonObject[]): string[] {
  const tests = results.map((result) => {
    const test = asObject(result.testCase);
    const vars = Object.entries(asObject(test.vars ?? result.vars)).filter(
      ([name]) => !name.startsWith('__'),
    );
    const values = vars.map(([, value]) => asText(value)).join(', ');
    const name =
      asString(test.description ?? result.description) ?? excerpt(values.replace(/\s+/g, ' '), LONGEST_NAME);
    return { name: name || 'test', key: digest(jsonText([vars, test.assert])).slice(0, 6) };
  });
  const keys = new Map(tests.map(({ name, key }) => [name, key]));
  const shared = new Set(tests.filter(({ name, key }) => keys.get(name) !== key).map(({ name }) => name));
  return tests.map(({ name, key }) => (shared.has(name) ? `${name} (${key})` : name));
}

/** The prompt is what promptfoo puts around the model, so it is the harness. Without a label, its template stands there. */
function promptName({ label, display }: JsonObject): string {
  const text = asString(label ?? display);
  if (text === null) return 'promptfoo';
  return text.length <= LONGEST_NAME && !/\{\{|\n/.test(text) ? text : `prompt ${digest(text).slice(0, 6)}`;
}

function reportedOf(stats: JsonObject): ReportedTotal | null {
  const passes = asNumber(stats.successes);
  const runs = sumKnown(stats.successes, stats.failures, stats.errors);
  if (passes === null || !runs) return null;
  return { by: 'promptfoo', metric: 'pass rate', value: passes / runs, runs, reason: null };
}
