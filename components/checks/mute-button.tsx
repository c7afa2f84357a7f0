'use client';

import { useState, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { ChangeDialog } from './change-dialog';

export function MuteButton({ check, muted }: { check: string; muted: boolean }): ReactNode {
  const [asking, setAsking] = useState(false);
  const verb = muted ? 'Unmute' : 'Mute';
  return (
    <>
      <Button small variant="quiet" aria-label={`${verb} ${check}`} onClick={() => setAsking(true)}>
        {verb}
      </Button>
      {asking && (
        <ChangeDialog
          title={`${verb} ${check}?`}
          call={['PATCH', `/api/v1/checks/${check}`]}
          previewPath={`/api/v1/checks/${check}/preview`}
          body={{ muted: !muted }}
          action={`${verb} the check`}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
