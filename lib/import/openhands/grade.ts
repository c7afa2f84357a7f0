// The grade of an evaluation's instance. Source: evaluation/benchmarks/swe_bench/eval_infer.py in OpenHands 0.x.
import { addVerifier, fieldArtifact, namedGrade } from '../grading';
import type { ImportContext, RunDraft, SourceFile } from '../importer';
import { groupedScores, statedScores } from '../stated-scores';
import { patchRefusal } from '../swe-bench/instance';
import { addTests } from '../test-reports/test-result';
import type { Transcript } from '../transcript';
import { asId, asObject, asString, at, type JsonObject } from '../values';

/** By instance, the `test_result` that `eval_infer.py` wrote to a file beside the one that it graded. */
export function resultsBeside(file: SourceFile, context: ImportContext): Map<string | null, JsonObject> {
  const graded = context.folder.file(`${file.name.replace(/\.jsonl$/, '')}.swebench_eval.jsonl`);
  if (graded) context.consume(graded);
  return new Map(
    Array.from(graded?.records() ?? [], ({ value }) => [
      asId(at(value, 'instance_id')),
      asObject(at(value, 'test_result')),
    ]),
  );
}

/** Adds the verifier's spans. `beside` is the instance's entry in `resultsBeside`. */
export function gradeOf(
  record: JsonObject,
  beside: JsonObject | undefined,
  transcript: Transcript,
): RunDraft & Required<Pick<RunDraft, 'artifacts'>> {
  const neverRan = asString(record.error) !== null && transcript.spans.length === 0;
  const result = { ...asObject(record.test_result), ...beside };
  const report = { ...asObject(result.report), ...asObject(record.report) };
  const verdicts = [report.resolved, result.resolved, result.result, result.score, record.test_result];
  const resolved = verdicts.find((verdict) => typeof verdict === 'boolean');
  // `resolved` starts as false, and stays so where the tests gave no result.
  const error = resolved ? undefined : ['test_timeout', 'error_eval'].find((flag) => report[flag] === true);
  const isRefused = report.failed_apply_patch === true;
  const output = asString(result.test_output);
  const verifier = output !== null || error || isRefused ? addVerifier(transcript, { error }) : null;
  if (verifier && isRefused) addTests(verifier.below, [patchRefusal(asString(result.apply_patch_output))]);
  const artifacts = fieldArtifact('test_result/test_output', 'verifier-output', output, verifier?.phase.id);
  if (error || (neverRan && resolved === undefined)) return { outcome: 'errored', score: null, artifacts };
  // Each benchmark writes a `test_result` of its own, and only a truth value says what a pass is.
  const scores = statedScores(result).concat(groupedScores(result, ['metrics']));
  if (resolved === undefined) return { ...namedGrade(scores, null), outcome: 'unknown', artifacts };
  return { outcome: resolved ? 'passed' : 'failed', score: Number(resolved), scores, artifacts };
}
