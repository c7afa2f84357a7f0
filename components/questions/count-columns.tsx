import type { ReactNode } from 'react';
import { Link } from '@/components/ui/link';
import type { Column } from '@/components/ui/table';
import { answerTerm, STANDING_NAMES, STANDINGS } from '@/lib/analysis/standing';
import { runsHref, type RunFilter, type Spelled } from '@/lib/review/run-filter';
import type { Counts } from '@/lib/scores/answer-rates';
import { formatCount } from '@/lib/words/figures';

interface Counted {
  questionId: string;
  counts: Counts;
  /** Which of the question's runs were counted. */
  among?: Spelled<RunFilter>;
}

/** A column for each standing, whose counts open their runs. */
export function countColumns<Row>(countedOf: (row: Row) => Counted): Column<Row>[] {
  return STANDINGS.map((standing) => ({
    name: STANDING_NAMES[standing],
    kind: 'figure',
    cell(row): ReactNode {
      const { questionId, counts, among } = countedOf(row);
      if (counts[standing] === 0) return <span className="text-muted">0</span>;
      return (
        <Link
          href={runsHref({ ...among, answer: answerTerm(questionId, standing) })}
          className="inline-block min-h-6 min-w-6 content-center link"
        >
          {formatCount(counts[standing])}
        </Link>
      );
    },
  }));
}
