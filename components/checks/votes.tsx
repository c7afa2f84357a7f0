import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { SideBadge } from '@/components/ui/side';
import type { Opinion } from '@/lib/analysis/analysis';

export function Votes({ opinion: { side, votes } }: { opinion: Pick<Opinion, 'side' | 'votes'> }): ReactNode {
  return (
    <ul aria-label="Votes" className="grid min-w-0 gap-1 wrap-anywhere">
      {side === null && votes.some((vote) => vote.side) && (
        <li className="font-medium">No side has a majority, so the judges abstain.</li>
      )}
      {votes.map((vote) => (
        <li key={vote.judge}>
          <span className="mr-1.5 inline-flex align-middle">
            {vote.side ? <SideBadge side={vote.side} /> : <Badge>Abstains</Badge>}
          </span>
          <span className="text-muted">{vote.judge}:</span> {vote.why}
        </li>
      ))}
    </ul>
  );
}
