import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { STANDING_NAMES, type Standing } from '@/lib/analysis/standing';

/** A yes may be good news or bad, so none is green or red. */
const TONES = { yes: 'accent', no: 'neutral', unclear: 'warn' } as const;

export function StandingBadge({ standing }: { standing: Standing }): ReactNode {
  if (standing === 'unanswered')
    return <span className="text-xs text-muted">{STANDING_NAMES[standing]}</span>;
  return <Badge tone={TONES[standing]}>{STANDING_NAMES[standing]}</Badge>;
}
