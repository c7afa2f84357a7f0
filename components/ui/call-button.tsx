'use client';

import type { ComponentProps, ReactNode } from 'react';
import { Button } from './button';
import { callApi } from './call-api';
import { DeleteButton } from './delete-button';
import { useAction } from './use-action';
import { useRouter } from './use-router';

type Call = [method: string, path: string, body?: unknown];

/** A small button that calls a route, and then shows the page again. */
export function CallButton({ call, ...rest }: { call: Call } & ComponentProps<typeof Button>): ReactNode {
  const router = useRouter();
  const { start, busy, error } = useAction();
  return (
    <>
      <Button
        small
        once
        disabled={busy}
        onClick={() => start(() => callApi(...call).then(() => router.refresh()))}
        {...rest}
      />
      {error && (
        <span role="alert" className="text-xs whitespace-normal text-bad">
          {error}
        </span>
      )}
    </>
  );
}

/** The same for a deletion, which asks first. */
export function DeleteRow({
  path,
  label,
  children,
}: {
  path: string;
  label: string;
  children: ReactNode;
}): ReactNode {
  const router = useRouter();
  return (
    <DeleteButton small label={label} remove={() => callApi('DELETE', path).then(() => router.refresh())}>
      {children}
    </DeleteButton>
  );
}
