'use client';

import type { ReactNode } from 'react';
import { filterChips } from '@/components/runs/filter-chips';
import { Only } from '@/components/shell/visitor';
import { AutoRefresh } from '@/components/ui/auto-refresh';
import { callApi } from '@/components/ui/call-api';
import { DeleteButton } from '@/components/ui/delete-button';
import { Link } from '@/components/ui/link';
import { PageHeader } from '@/components/ui/page';
import { Pager, type Paging } from '@/components/ui/pager';
import { useRouter } from '@/components/ui/use-router';
import type { Standing } from '@/lib/analysis/standing';
import type { JudgeStatus } from '@/lib/http/judge';
import type { QuestionView } from '@/lib/http/questions';
import { runsHref } from '@/lib/review/run-filter';
import type { AnsweredRun } from '@/lib/store/answers';
import { formatTime, plural } from '@/lib/words/figures';
import { answeredOf } from '@/lib/words/rates';
import { AnswerList } from './answer-list';
import { LaterUploads } from './later-uploads';
import { ProgressCard } from './progress-card';
import { RatesCard } from './rates-card';

/** A coding agent may be answering, which nothing tells the server. */
const WAITING_REFRESH_MS = 8000;

interface QuestionPageProps {
  question: QuestionView;
  /** What to call the ids in its filter. */
  names: Record<string, string>;
  judge: JudgeStatus;
  /** One page of the runs that have this standing. */
  standing: Standing;
  runs: AnsweredRun[];
  paging: Paging;
}

export function QuestionPage({
  question,
  names,
  judge,
  standing,
  runs,
  paging,
}: QuestionPageProps): ReactNode {
  const router = useRouter();
  const { id, text, filter, asker, askedAt, rates, jobs } = question;
  const answered = answeredOf(rates.all);
  const isJudging = jobs.some(({ state }) => state === 'running');
  const conditions = [
    ...(filter.q ? [`the words “${filter.q}”`] : []),
    ...filterChips(filter, names).map((chip) => `${chip.name}: ${chip.text}`),
  ];

  async function remove(): Promise<void> {
    await callApi('DELETE', `/api/v1/questions/${id}`);
    router.push('/questions');
    router.refresh();
  }

  return (
    <>
      {(isJudging || rates.all.unanswered > 0) && (
        <AutoRefresh everyMs={isJudging ? undefined : WAITING_REFRESH_MS} />
      )}
      <PageHeader
        title={text}
        description={
          <span className="wrap-anywhere">
            Asked of{' '}
            <Link href={runsHref({ answer: id })} className="link">
              {plural(rates.all.runs, 'run')}
            </Link>
            {conditions.length > 0 && ` (${conditions.join('; ')})`} by {asker}, {formatTime(askedAt)}
          </span>
        }
        actions={
          <Only role="engineer">
            <DeleteButton label="Delete the question" remove={remove}>
              {answered > 0 && `Its ${plural(answered, 'answer goes', 'answers go')} with it. `}The runs stay.
            </DeleteButton>
          </Only>
        }
      />
      <div className="space-y-4">
        {rates.all.unanswered > 0 && <ProgressCard question={question} judge={judge} />}
        {answered > 0 && <RatesCard questionId={id} rates={rates} />}
        <LaterUploads question={question} judge={judge} />
        {rates.all.runs > 0 && (
          <AnswerList questionId={id} counts={rates.all} standing={standing} runs={runs} />
        )}
      </div>
      <Pager {...paging} />
    </>
  );
}
