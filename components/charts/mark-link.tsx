import type { ReactNode } from 'react';
import { Anchor } from '@/components/ui/link';
import type { Mark } from '@/lib/scores/figures/figure';
import { plural } from '@/lib/words/figures';

/** Opens the runs behind a mark. A chart can have thousands, so the keyboard reaches them in the table view. */
export function MarkLink({ mark, children }: { mark: Mark; children: ReactNode }): ReactNode {
  return (
    <Anchor
      href={mark.href}
      aria-label={mark.title}
      data-runs={mark.runs}
      tabIndex={-1}
      className="hover:opacity-75"
    >
      <title>{`${mark.title}\nOpens ${plural(mark.runs, 'run')}`}</title>
      {children}
    </Anchor>
  );
}
