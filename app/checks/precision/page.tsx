import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { PrecisionPage } from '@/components/checks/precision-page';
import { pageCaller } from '@/lib/http/page-caller';
import { findDiagnosisBacklog } from '@/lib/store/diagnosis-backlog';
import { loadCheckPrecision } from '@/lib/store/review-figures';

export const metadata: Metadata = { title: 'Precision' };

export default async function Page(): Promise<ReactNode> {
  const { project } = await pageCaller();
  const backlog = await findDiagnosisBacklog(project);
  return <PrecisionPage checks={await loadCheckPrecision(project)} backlog={backlog} />;
}
