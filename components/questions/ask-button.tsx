'use client';

import { MessageCircleQuestionMark } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { useVisitor } from '@/components/shell/visitor';
import { Button } from '@/components/ui/button';
import { callApi } from '@/components/ui/call-api';
import { Dialog } from '@/components/ui/dialog';
import { ErrorNote } from '@/components/ui/error-note';
import { Field } from '@/components/ui/form';
import { useAction } from '@/components/ui/use-action';
import { useRouter } from '@/components/ui/use-router';
import { LONGEST_QUESTION } from '@/lib/analysis/question';
import type { QuestionView } from '@/lib/http/questions';
import { questionHref } from '@/lib/review/run-filter';
import type { SelectedRuns } from '@/lib/review/selection';
import { plural } from '@/lib/words/figures';
import { AnswersEstimate, useEstimate } from './answers-estimate';
import { LaterChoices, type Later } from './later-choices';

interface Asking {
  runs: SelectedRuns;
  count: number;
}

export function AskButton(shown: Asking): ReactNode {
  // The page may move on to another filter while the dialog is open.
  const [asking, setAsking] = useState<Asking | null>(null);
  return (
    <>
      <Button onClick={() => setAsking(shown)}>
        <MessageCircleQuestionMark aria-hidden />
        Ask a question
      </Button>
      {asking && (
        <Dialog title={`Ask a question of ${plural(asking.count, 'run')}`} onClose={() => setAsking(null)}>
          <AskForm runs={asking.runs} />
        </Dialog>
      )}
    </>
  );
}

function AskForm({ runs }: Pick<Asking, 'runs'>): ReactNode {
  const router = useRouter();
  const form = useRef<HTMLFormElement>(null);
  const hasJudge = useVisitor()?.hasJudge === true;
  const estimated = useEstimate(hasJudge ? runs : null);
  const [text, setText] = useState('');
  const [later, setLater] = useState<Later>({ saved: false, judgesLater: false });
  const { start, busy, error } = useAction();

  function ask(judge: boolean): void {
    if (!form.current?.reportValidity()) return;
    start(async () => {
      const body = { text, filter: runs, ...later, judge };
      const { id } = await callApi<QuestionView>('POST', '/api/v1/questions', body).catch(
        (failure: unknown) => {
          router.refresh();
          throw failure;
        },
      );
      router.push(questionHref(id));
    });
  }

  return (
    <form
      ref={form}
      onSubmit={(event) => {
        event.preventDefault();
        // With a judge there are two ways to ask, and Enter must not choose the one that spends money.
        if (!hasJudge) ask(false);
      }}
    >
      <div className="space-y-3">
        <Field
          label="Question"
          hint="About one run, to be answered with yes or no."
          placeholder="Did the agent run the tests before it finished?"
          maxLength={LONGEST_QUESTION}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <LaterChoices later={later} judge={estimated.value} onChange={setLater} />
        <div className="border-t pt-3">
          {hasJudge ? (
            <AnswersEstimate estimated={estimated} />
          ) : (
            <p className="text-muted">
              No judge is set up, so nothing is sent anywhere. The question’s page gives a prompt that has
              your coding agent answer it.
            </p>
          )}
        </div>
      </div>
      <ErrorNote error={error} />
      <div className="mt-5 flex flex-wrap justify-end gap-2">
        <Button variant={hasJudge ? 'secondary' : 'primary'} disabled={busy} onClick={() => ask(false)}>
          {hasJudge ? 'Leave it to a coding agent' : 'Ask'}
        </Button>
        {hasJudge && (
          <Button variant="primary" disabled={busy || !estimated.value} onClick={() => ask(true)}>
            Send and start
          </Button>
        )}
      </div>
    </form>
  );
}
