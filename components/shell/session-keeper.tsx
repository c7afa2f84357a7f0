'use client';

import { useEffect, useLayoutEffect, useRef, useState, type FormEvent, type ReactNode } from 'react';
import { Button } from '@/components/ui/button';
import { callDoor, setSession } from '@/components/ui/call-api';
import { Dialog } from '@/components/ui/dialog';
import { ErrorNote } from '@/components/ui/error-note';
import { Field } from '@/components/ui/form';
import { Anchor } from '@/components/ui/link';
import { errorMessage } from '@/lib/words/errors';
import { useVisitor } from './visitor';

type Answer = (signedIn: boolean) => void;

/** When a call finds the session ended, this signs the person in again over the page, which keeps all that they typed. */
export function SessionKeeper({ oidc }: { oidc: boolean }): ReactNode {
  const person = useVisitor()?.person;
  const personId = person?.id;
  const [asking, setAsking] = useState<{ answer: Answer } | null>(null);
  useLayoutEffect(() => {
    // Calls that are refused together wait for the same answer.
    let answered: Promise<boolean> | null = null;
    const ask = async (): Promise<boolean> => {
      const signedIn = await new Promise<boolean>((answer) => setAsking({ answer }));
      answered = null;
      setAsking(null);
      return signedIn;
    };
    setSession({ personId, renew: () => (answered ??= ask()) });
    return () => setSession(null);
  }, [personId]);
  return asking && <SignInAgain email={person?.email} oidc={oidc} answer={asking.answer} />;
}

function SignInAgain({ email, oidc, answer }: { email?: string; oidc: boolean; answer: Answer }): ReactNode {
  // Not `Form`: React would keep its action pending for as long as the one that waits for this dialog.
  const [{ busy, error }, setAttempt] = useState({ busy: false, error: '' });
  const password = useRef<HTMLInputElement>(null);
  // The dialog has just put the focus on its first field, which is filled in.
  useEffect(() => void (email && password.current?.focus()), [email]);
  function signIn(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    setAttempt({ busy: true, error: '' });
    callDoor('/api/auth/sign-in/email', Object.fromEntries(new FormData(event.currentTarget))).then(
      () => answer(true),
      (failure: unknown) => setAttempt({ busy: false, error: errorMessage(failure) }),
    );
  }
  return (
    <Dialog title="Sign in again" onClose={() => answer(false)}>
      <p className="mb-3 text-muted">
        You are signed out. Once you are back in, the page goes on where it was.
      </p>
      <form onSubmit={signIn} className="grid gap-3">
        <Field
          label="Email"
          name="email"
          type="email"
          autoComplete="username"
          defaultValue={email}
          readOnly={email !== undefined}
        />
        <Field
          ref={password}
          label="Password"
          name="password"
          type="password"
          autoComplete="current-password"
        />
        <Button type="submit" variant="primary" disabled={busy}>
          Sign in
        </Button>
      </form>
      <ErrorNote error={error} />
      {oidc && (
        <p className="mt-4 flex flex-wrap items-center justify-between gap-2 border-t pt-4">
          <Anchor href="/sign-in" target="_blank" className="link">
            Use single sign-on in a new tab
          </Anchor>
          <Button onClick={() => answer(true)}>I have signed in there</Button>
        </p>
      )}
      <p className="mt-4">
        <Anchor href="/sign-in" className="link">
          Leave this page, and go on as someone else
        </Anchor>
      </p>
    </Dialog>
  );
}
