import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { QuestionsPage } from '@/components/questions/questions-page';
import { pageCaller } from '@/lib/http/page-caller';
import { pageQuery, type SearchParams } from '@/lib/http/page-query';
import { pagingSchema, questionList } from '@/lib/http/questions';
import { countOnce } from '@/lib/store/counts';
import { selectRuns } from '@/lib/store/run-selection';

export const metadata: Metadata = { title: 'Questions' };

export default async function Page({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { project } = await pageCaller();
  const paging = await pageQuery(pagingSchema, searchParams);
  const { questions, total } = await questionList(project.id, paging);
  const allRuns = await countOnce(project, ['total', {}], () => selectRuns(project.id, {}));
  return <QuestionsPage questions={questions} paging={{ ...paging, total }} allRuns={allRuns} />;
}
