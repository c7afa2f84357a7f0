import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { JobPage } from '@/components/checks/job-page';
import { pageCaller } from '@/lib/http/page-caller';
import { pageQuery, type SearchParams } from '@/lib/http/page-query';
import { runQuerySchema } from '@/lib/review/run-filter';
import { findDiagnosisBacklog } from '@/lib/store/diagnosis-backlog';
import { findJudgeJob, judgeJobView } from '@/lib/store/judge-jobs';
import { listJudgedRuns } from '@/lib/store/judged-runs';

export const metadata: Metadata = { title: 'Judge' };

interface Props {
  params: Promise<{ id: string }>;
  searchParams: SearchParams;
}

export default async function Page({ params, searchParams }: Props): Promise<ReactNode> {
  const { project } = await pageCaller();
  const { cursor, limit } = await pageQuery(runQuerySchema, searchParams);
  const job = (await findJudgeJob(project.id, (await params).id)) ?? notFound();
  const diagnosing = (await findDiagnosisBacklog(project)) !== null;
  const view = judgeJobView(job);
  // A question's own page lists its answers.
  const judged = job.questionId === null ? job.doneIds : [];
  const ids = [...new Set([...view.rejections.map(({ runId }) => runId), ...judged])];
  const runs = await listJudgedRuns(project.id, ids.slice(cursor, cursor + limit));
  return (
    <JobPage job={view} runs={runs} paging={{ cursor, limit, total: ids.length }} diagnosing={diagnosing} />
  );
}
