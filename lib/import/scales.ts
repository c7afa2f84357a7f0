// Many sources give a run a figure and no scale. A 1 is then a pass only until a run beside it has more.
import { isShare, withoutPassMark } from './grading';
import type { RunDraft } from './importer';

/** The scores of a bundle that go beyond 1, each known by its format, its suite and its name. */
export class Scales {
  private readonly open = new Set<string>();

  /** Notes the draft's score, and takes away an outcome that the scores noted so far speak against. */
  apply(draft: RunDraft, format: string): RunDraft {
    const { outcome, score = null, warnings = [] } = draft;
    if (score === null) return draft;
    const [key, isBeyond] = [keyOf(draft, format), score > 0 && !isShare(score)];
    if (outcome === 'unknown' && isBeyond) this.open.add(key);
    const isDecided = outcome === 'passed' || outcome === 'failed';
    if (!isDecided || isBeyond || !this.open.has(key)) return draft;
    const grade = withoutPassMark(score);
    return { ...draft, ...grade, warnings: warnings.concat(grade.warnings) };
  }
}

const keyOf = ({ suite, scoreName }: RunDraft, format: string): string =>
  JSON.stringify([format, suite, scoreName]);
