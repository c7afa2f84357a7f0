import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { callApi } from '@/components/ui/call-api';
import { Card } from '@/components/ui/card';
import { ErrorNote } from '@/components/ui/error-note';
import { EmptyState } from '@/components/ui/page';
import { useAction } from '@/components/ui/use-action';
import type { Rule } from '@/lib/diagnose/rules/rule';
import type { StoredRule } from '@/lib/store/rules';
import { PreviewResult } from './preview-result';
import { RuleFields } from './rule-fields';
import { usePreview, type PreviewRequest } from './use-preview';

const BLANK: Rule = {
  name: '',
  pattern: '',
  ignoreCase: false,
  place: 'tool-result',
  side: 'environment',
  mode: 'service-failure',
  explains: true,
  repair: '',
};

/** Edits `stored`, or a new rule where that is null. */
export function RuleEditor({
  stored,
  onClose,
}: {
  stored: StoredRule | null;
  onClose: () => void;
}): ReactNode {
  const [rule, setRule] = useState(stored?.rule ?? BLANK);
  const [asked, setAsked] = useState<PreviewRequest | null>(null);
  const request = asked?.body === rule ? asked : null;
  const { preview, error: refusal } = usePreview(request);
  const { start, busy, error } = useAction();

  async function save(): Promise<void> {
    await callApi(stored ? 'PUT' : 'POST', stored ? `/api/v1/rules/${stored.id}` : '/api/v1/rules', rule);
    onClose();
  }

  return (
    <div className="mb-4 grid gap-4 lg:grid-cols-[28rem_1fr]">
      <Card title={stored ? 'Edit the rule' : 'New rule'}>
        <form
          onSubmit={(event) => {
            event.preventDefault();
            setAsked({ path: '/api/v1/rules/preview', query: { replaces: stored?.id }, body: rule });
          }}
        >
          <RuleFields rule={rule} onChange={(change) => setRule({ ...rule, ...change })} />
          <ErrorNote error={error ?? refusal} />
          <div className="mt-4 flex flex-wrap gap-2">
            <Button type="submit" variant={preview ? 'secondary' : 'primary'} disabled={busy}>
              Preview
            </Button>
            <Button
              variant={preview ? 'primary' : 'secondary'}
              disabled={busy}
              onClick={({ currentTarget }) => currentTarget.form?.reportValidity() && start(save)}
            >
              Save rule
            </Button>
            <Button variant="quiet" onClick={onClose}>
              Cancel
            </Button>
          </div>
        </form>
      </Card>
      <Card flush title="Preview">
        {preview ? (
          <PreviewResult preview={preview} ofRule />
        ) : (
          <EmptyState title={request && !refusal ? 'Trying it on the runs…' : 'See what it would do'}>
            A preview lists the stored runs that the rule matches, and each verdict that it would change. It
            saves nothing.
          </EmptyState>
        )}
      </Card>
    </div>
  );
}
