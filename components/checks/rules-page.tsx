'use client';

import { Download, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Only } from '@/components/shell/visitor';
import { AutoRefresh } from '@/components/ui/auto-refresh';
import { Button, buttonClass } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { Anchor } from '@/components/ui/link';
import { EmptyState } from '@/components/ui/page';
import { useRouter } from '@/components/ui/use-router';
import type { StoredRule } from '@/lib/store/rules';
import { plural } from '@/lib/words/figures';
import { ChecksHeader } from './checks-header';
import { RuleEditor } from './rule-editor';
import { RuleItem, type ListedRule } from './rule-item';

interface RulesPageProps {
  rules: ListedRule[];
  /** How many runs wait for a new diagnosis. */
  waiting: number;
}

export function RulesPage({ rules, waiting }: RulesPageProps): ReactNode {
  const router = useRouter();
  const [editing, setEditing] = useState<StoredRule | 'new' | null>(null);
  const stored = editing === 'new' ? null : editing;
  return (
    <>
      {waiting > 0 && <AutoRefresh />}
      <ChecksHeader current="Your rules" />
      {editing && (
        <RuleEditor
          key={stored?.id}
          stored={stored}
          onClose={() => {
            setEditing(null);
            router.refresh();
          }}
        />
      )}
      <Card
        flush
        title="Your rules"
        description={
          <span role="status">
            {waiting > 0
              ? `Diagnosing ${plural(waiting, 'run')} again…`
              : 'A change diagnoses every run again. Reviews stay as they are.'}
          </span>
        }
        actions={
          <>
            {rules.length > 0 && (
              <Anchor
                href="/api/v1/rules/file"
                download
                title="For faultline diagnose --rules"
                className={buttonClass()}
              >
                <Download aria-hidden />
                Download
              </Anchor>
            )}
            <Only role="engineer">
              <Button
                variant={editing ? 'secondary' : 'primary'}
                disabled={editing === 'new'}
                onClick={() => setEditing('new')}
              >
                <Plus aria-hidden />
                New rule
              </Button>
            </Only>
          </>
        }
      >
        {rules.length > 0 ? (
          <ul>
            {rules.map((listed) => (
              <RuleItem key={listed.id} listed={listed} onEdit={() => setEditing(listed)} />
            ))}
          </ul>
        ) : (
          <div className="border-t">
            <EmptyState title="No rules yet">
              You know errors of your own set-up that no built-in check does. A rule says whose fault such a
              line is.
            </EmptyState>
          </div>
        )}
      </Card>
    </>
  );
}
