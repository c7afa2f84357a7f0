import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { callApi } from '@/components/ui/call-api';
import { Card } from '@/components/ui/card';
import { ErrorNote } from '@/components/ui/error-note';
import { EmptyState } from '@/components/ui/page';
import { useAction } from '@/components/ui/use-action';
import type { Rule } from '@/lib/diagnose/rules/rule';
import type { WaitingRule } from '@/lib/store/rule-proposals';
import type { StoredRule } from '@/lib/store/rules';
import { PreviewResult } from './preview-result';
import { DeclineButton, ProposalReason } from './proposed-rules';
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

const PREVIEW = '/api/v1/rules/preview';

/** Edits `stored`, or a new rule where that is null. A proposal opens with its preview. */
export function RuleEditor({
  stored,
  proposal,
  onClose,
}: {
  stored: StoredRule | null;
  proposal: WaitingRule | null;
  onClose: () => void;
}): ReactNode {
  const [rule, setRule] = useState((stored ?? proposal)?.rule ?? BLANK);
  const [asked, setAsked] = useState<PreviewRequest | null>(proposal && { path: PREVIEW, body: rule });
  const request = asked?.body === rule ? asked : null;
  const { preview, error: refusal } = usePreview(request);
  const { start, busy, error } = useAction();

  async function save(): Promise<void> {
    if (stored) await callApi('PUT', `/api/v1/rules/${stored.id}`, rule);
    else
      await callApi(
        'POST',
        proposal ? `/api/v1/rules/proposals/${proposal.id}/accept` : '/api/v1/rules',
        rule,
      );
    onClose();
  }

  return (
    <div className="mb-4 grid gap-4 lg:grid-cols-[28rem_1fr]">
      <Card
        title={stored ? 'Edit the rule' : proposal ? 'Proposed rule' : 'New rule'}
        actions={proposal && <DeclineButton proposal={proposal} onDone={onClose} />}
      >
        {proposal && <ProposalReason proposal={proposal} className="mb-3" />}
        <form
          onSubmit={(event) => {
            event.preventDefault();
            setAsked({ path: PREVIEW, query: { replaces: stored?.id }, body: rule });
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
              {proposal ? 'Accept rule' : 'Save rule'}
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
