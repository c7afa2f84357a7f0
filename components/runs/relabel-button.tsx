'use client';

import { Tag } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { callApi } from '@/components/ui/call-api';
import { Dialog } from '@/components/ui/dialog';
import { ErrorNote } from '@/components/ui/error-note';
import { useAction } from '@/components/ui/use-action';
import { useRouter } from '@/components/ui/use-router';
import { queryString, type RunFilter } from '@/lib/review/run-filter';
import type { RunLabels } from '@/lib/trace/run';
import { plural } from '@/lib/words/figures';
import { filledLabels, LabelFields } from './label-fields';

/** Sets suite, harness or model on the `count` runs that match `filter`. */
export function RelabelButton({ filter, count }: { filter: RunFilter; count: number }): ReactNode {
  const router = useRouter();
  const [labels, setLabels] = useState<RunLabels | null>(null);
  const { start, busy, error } = useAction();
  const filled = filledLabels(labels ?? {});

  async function save(): Promise<void> {
    await callApi('PATCH', `/api/v1/runs${queryString(filter)}`, filled);
    setLabels(null);
    router.refresh();
  }

  return (
    <>
      <Button onClick={() => setLabels({})}>
        <Tag aria-hidden />
        Correct names
      </Button>
      {labels && (
        <Dialog title={`Correct the names of ${plural(count, 'run')}`} onClose={() => setLabels(null)}>
          <form
            onSubmit={(event) => {
              event.preventDefault();
              start(save);
            }}
          >
            <p className="mb-3 text-muted">
              To merge two spellings of one model, filter the runs by one and enter the other.
            </p>
            <LabelFields labels={labels} placeholder="Leave as it is" onChange={setLabels} />
            <ErrorNote error={error} />
            <div className="mt-5 flex justify-end">
              <Button type="submit" variant="primary" disabled={busy || Object.keys(filled).length === 0}>
                Change {plural(count, 'run')}
              </Button>
            </div>
          </form>
        </Dialog>
      )}
    </>
  );
}
