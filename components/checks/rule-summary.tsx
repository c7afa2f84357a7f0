import type { ReactNode } from 'react';
import { ModeLabel } from '@/components/run/mode-label';
import { SideBadge } from '@/components/ui/side';
import { PLACE_NAMES } from '@/lib/diagnose/rules/place-names';
import type { Rule } from '@/lib/diagnose/rules/rule';

/** The first two cells of a rule's row: what it matches, and whose fault that is. */
export function RuleSummary({ rule }: { rule: Rule }): ReactNode {
  return (
    <>
      <div className="min-w-0 wrap-anywhere">
        <h3 className="font-medium">{rule.name}</h3>
        <p className="text-muted">
          <code className="mr-1 rounded bg-sunken px-1.5 py-0.5 text-xs text-ink">{rule.pattern}</code>{' '}
          {PLACE_NAMES[rule.place]}
          {rule.ignoreCase && ', any case'}
          {rule.explains && rule.group && `, for the group “${rule.group}”`}
        </p>
      </div>
      <p className="flex flex-wrap items-center gap-2">
        <SideBadge side={rule.side} />
        <ModeLabel id={rule.mode} />
      </p>
    </>
  );
}
