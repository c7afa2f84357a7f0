// Where a run's grade came from, and the grades that it replaced.
import type { ReactNode } from 'react';
import { OutcomeLabel } from '@/components/ui/outcome';
import { gradedBySource } from '@/lib/trace/grading';
import type { EarlierGrade } from '@/lib/trace/run';
import { formatTime, plural } from '@/lib/words/figures';
import { useRun } from './run-context';

export function GradeHistory(): ReactNode {
  const { run } = useRun();
  const { outcome, score, gradedAt, gradedBy, earlierGrades, source } = gradedBySource(run);
  if (!gradedBy && earlierGrades.length === 0) return null;
  // A regrade with no trace of its own leaves the run with the file that gave the earlier grade.
  const ownFile = earlierGrades.some(({ path }) => path === source.path) ? null : source.path;
  return (
    <section aria-label="Grade history" className="rounded-lg border bg-surface px-4 py-2">
      <p>
        {earlierGrades.length > 0
          ? `This run was graded again. Its grade replaces ${plural(earlierGrades.length, 'earlier one')}.`
          : 'This run’s grade comes from another file than its trace.'}
        {run.grading && ' These are the source’s grades, before the suite’s choice of score.'}
      </p>
      <ol>
        <Grade name="Now" grade={{ outcome, score, gradedAt, path: gradedBy?.path ?? ownFile }} />
        {earlierGrades.toReversed().map((grade, index) => (
          <Grade key={index} name="Before" grade={grade} />
        ))}
      </ol>
    </section>
  );
}

function Grade({ name, grade }: { name: string; grade: EarlierGrade }): ReactNode {
  const { outcome, score, gradedAt, path } = grade;
  return (
    <li className="mt-1 flex flex-wrap items-center gap-x-3">
      <span className="w-11 text-muted">{name}</span>
      <OutcomeLabel outcome={outcome} />
      {score !== null && <span className="tabular-nums">Score {Number(score.toFixed(3))}</span>}
      {gradedAt !== null && <span className="text-muted">Graded {formatTime(gradedAt)}</span>}
      {path !== null && <span className="font-mono text-xs wrap-anywhere text-muted">{path}</span>}
    </li>
  );
}
