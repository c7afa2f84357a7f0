import { useOptimistic, type ReactNode } from 'react';
import { useCan } from '@/components/shell/visitor';
import { callApi } from '@/components/ui/call-api';
import { Card } from '@/components/ui/card';
import { ErrorNote } from '@/components/ui/error-note';
import { useAction } from '@/components/ui/use-action';
import { useRouter } from '@/components/ui/use-router';
import type { JudgeStatus } from '@/lib/http/judge';
import type { QuestionView } from '@/lib/http/questions';
import { JobLine } from './job-line';
import { LaterChoices, type Later } from './later-choices';

export function LaterUploads({ question, judge }: { question: QuestionView; judge: JudgeStatus }): ReactNode {
  const router = useRouter();
  const canChange = useCan('engineer');
  const { start, error } = useAction();
  const [later, show] = useOptimistic<Later>(question);
  const job = question.jobs.find((each) => each.later);
  if (!canChange && !question.saved) return null;

  const change = (next: Later): void =>
    start(async () => {
      show(next);
      await callApi('PATCH', `/api/v1/questions/${question.id}`, next);
      router.refresh();
    });

  return (
    <Card title="Later uploads">
      <fieldset disabled={!canChange} className="space-y-2">
        <LaterChoices later={later} judge={judge.state === 'on' ? judge : null} onChange={change} />
      </fieldset>
      {job && (
        <div className="mt-3">
          <JobLine job={job} />
        </div>
      )}
      <ErrorNote error={error} />
    </Card>
  );
}
