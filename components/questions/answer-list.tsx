import type { ReactNode } from 'react';
import { QuoteText } from '@/components/chain/quote-text';
import { TabLinks } from '@/components/scoreboard/tab-links';
import { Card } from '@/components/ui/card';
import { Link } from '@/components/ui/link';
import { STANDING_NAMES, STANDINGS, type Standing } from '@/lib/analysis/standing';
import { answerHref, queryString, questionHref, runHref } from '@/lib/review/run-filter';
import type { Counts } from '@/lib/scores/answer-rates';
import { configurationName } from '@/lib/scores/names';
import type { AnsweredRun } from '@/lib/store/answers';

interface AnswerListProps {
  questionId: string;
  counts: Counts;
  standing: Standing;
  runs: AnsweredRun[];
}

export function AnswerList({ questionId, counts, standing, runs }: AnswerListProps): ReactNode {
  const tabs = STANDINGS.filter((each) => counts[each] > 0 || each === standing).map((each) => ({
    name: STANDING_NAMES[each],
    href: questionHref(questionId) + queryString({ show: each }),
    current: each === standing,
    count: counts[each],
  }));
  return (
    <div>
      <TabLinks label="Answers" tabs={tabs} />
      {runs.length > 0 && (
        <Card flush>
          <ul aria-label={STANDING_NAMES[standing]} className="divide-y">
            {runs.map((run) => (
              <Item key={run.runId} run={run} questionId={questionId} />
            ))}
          </ul>
        </Card>
      )}
    </div>
  );
}

function Item({ run, questionId }: { run: AnsweredRun; questionId: string }): ReactNode {
  const { runId, title, answer } = run;
  return (
    <li className="grid items-start gap-x-6 gap-y-1 px-4 py-2.5 wrap-anywhere md:grid-cols-[18rem_minmax(0,1fr)]">
      <div>
        <Link href={runHref(runId)} className="link">
          {title}
        </Link>
        <p className="text-xs text-muted">{configurationName(run)}</p>
      </div>
      {answer && (
        <div>
          <p>
            {answer.why} <span className="text-xs text-muted">by {answer.author}</span>
          </p>
          {answer.quote && (
            <Link
              href={answerHref(runId, questionId)}
              title="Open the quote in its run"
              className="block min-h-6 rounded hover:bg-sunken"
            >
              <QuoteText quote={answer.quote} />
            </Link>
          )}
        </div>
      )}
    </li>
  );
}
