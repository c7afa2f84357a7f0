import type { Metadata } from 'next';
import { notFound } from 'next/navigation';
import type { ReactNode } from 'react';
import { z } from 'zod';
import { QuestionPage } from '@/components/questions/question-page';
import { STANDINGS } from '@/lib/analysis/standing';
import { judgeStatus } from '@/lib/http/judge';
import { pageCaller } from '@/lib/http/page-caller';
import { pageQuery, type SearchParams } from '@/lib/http/page-query';
import { pagingSchema, questionView } from '@/lib/http/questions';
import { listAnsweredRuns } from '@/lib/store/answers';
import { findQuestion } from '@/lib/store/questions';
import { nameFilterValues } from '@/lib/store/run-facets';
import { storable } from '@/lib/trace/storable';

export const metadata: Metadata = { title: 'Question' };

const schema = pagingSchema.extend({ show: z.enum(STANDINGS).optional() });

interface Props {
  params: Promise<{ id: string }>;
  searchParams: SearchParams;
}

export default async function Page({ params, searchParams }: Props): Promise<ReactNode> {
  const { project } = await pageCaller();
  const { show, ...paging } = await pageQuery(schema, searchParams);
  const stored = (await findQuestion(project.id, storable((await params).id))) ?? notFound();
  const question = await questionView(project.id, stored);
  const standing = show ?? STANDINGS.find((each) => question.rates.all[each] > 0) ?? 'unanswered';
  return (
    <QuestionPage
      question={question}
      names={await nameFilterValues(project.id, question.filter)}
      judge={judgeStatus()}
      standing={standing}
      runs={await listAnsweredRuns(project.id, question.id, standing, paging)}
      paging={{ ...paging, total: question.rates.all[standing] }}
    />
  );
}
