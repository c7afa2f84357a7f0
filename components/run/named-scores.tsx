import type { ReactNode } from 'react';
import { useCan } from '@/components/shell/visitor';
import { Badge } from '@/components/ui/badge';
import { Link } from '@/components/ui/link';
import { gradingHref } from '@/lib/scores/board-query';
import type { NamedScore } from '@/lib/trace/run';
import { plural } from '@/lib/words/figures';
import { formatScore } from '@/lib/words/grading';
import { useRun } from './run-context';
import { whyItCounts } from './score-words';

/** Some graders give a figure for each test. */
const MOST_UNFOLDED = 12;

export function NamedScores(): ReactNode {
  const { run } = useRun();
  const canChoose = useCan('engineer');
  const why = whyItCounts(run);
  if (why === null) return null;
  const counted = run.outcome === 'passed' || run.outcome === 'failed' ? run.scoreName : null;
  const scores = run.scores.toSorted((a, b) => Number(b.name === counted) - Number(a.name === counted));
  const folded = scores.slice(MOST_UNFOLDED);
  return (
    <section aria-label="Scores" className="space-y-1 rounded-lg border bg-surface px-4 py-2.5 wrap-anywhere">
      <ScoreList scores={scores.slice(0, MOST_UNFOLDED)} counted={counted} />
      {folded.length > 0 && (
        <details>
          <summary className="text-muted">{plural(folded.length, 'more score')}</summary>
          <ScoreList scores={folded} counted={counted} />
        </details>
      )}
      <p className="text-muted">
        {why}{' '}
        <Link className="link" href={gradingHref({ suite: run.suite })}>
          {canChoose ? 'Choose the suite’s score' : 'See the suite’s scores'}
        </Link>
      </p>
    </section>
  );
}

function ScoreList({ scores, counted }: { scores: NamedScore[]; counted: string | null }): ReactNode {
  if (scores.length === 0) return null;
  return (
    <dl className="flex flex-wrap gap-x-5 gap-y-1">
      {scores.map(({ name, value }, index) => (
        <div key={index} className="flex items-center gap-1.5">
          <dt className="text-muted">{name}</dt>
          <dd className="flex shrink-0 items-center gap-1.5 font-medium tabular-nums">
            {value === null ? 'no value' : formatScore(value)}
            {name === counted && <Badge tone="accent">Counts</Badge>}
          </dd>
        </div>
      ))}
    </dl>
  );
}
