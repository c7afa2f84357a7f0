'use client';

// The pages by which people come in. Each ends by loading a whole page, since all around it changes with the person.
import { useSearchParams } from 'next/navigation';
import { useEffect, type ReactNode } from 'react';
import { useVisitor } from '@/components/shell/visitor';
import { Button } from '@/components/ui/button';
import { callApi, callDoor, here } from '@/components/ui/call-api';
import { Card } from '@/components/ui/card';
import { ErrorNote } from '@/components/ui/error-note';
import { Field, Form, type Fields } from '@/components/ui/form';
import { Anchor } from '@/components/ui/link';
import { PageHeader } from '@/components/ui/page';
import { useAction } from '@/components/ui/use-action';
import { useRouter } from '@/components/ui/use-router';
import { queryString } from '@/lib/review/run-filter';
import { PASSWORD_LENGTH, type AccountFields } from '@/lib/team/account-fields';
import { projectHome } from '@/lib/team/project-link';
import { ROLE_INFO, type Role } from '@/lib/team/roles';

export function Door({
  title,
  description,
  children,
}: {
  title: string;
  description?: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="mx-auto max-w-sm py-6 sm:py-16">
      <PageHeader title={title} description={description} />
      {children && <Card>{children}</Card>}
    </div>
  );
}

export function NewPassword({ label, name }: { label: string; name: string }): ReactNode {
  const { least, most } = PASSWORD_LENGTH;
  return (
    <Field
      label={label}
      name={name}
      type="password"
      autoComplete="new-password"
      minLength={least}
      maxLength={most}
      hint={`${least} characters or more`}
    />
  );
}

function AccountInputs(): ReactNode {
  return (
    <>
      <Field label="Name" name="name" autoComplete="name" maxLength={100} />
      <Field
        label="Email"
        name="email"
        type="email"
        autoComplete="username"
        hint="To sign in with. No mail is sent."
      />
      <NewPassword label="Password" name="password" />
    </>
  );
}

const accountOf = ({ text }: Fields): AccountFields => ({
  name: text('name'),
  email: text('email'),
  password: text('password'),
});

const failureText = (code: string): string =>
  code === 'account_not_linked'
    ? 'That address has an account with a password. Sign in with that.'
    : 'Single sign-on did not go through. The server’s log may have the cause.';

/** The provider sends the person back to this page, whether they got in or not. */
function SingleSignOn(): ReactNode {
  const { start, busy, error } = useAction();
  async function go(): Promise<void> {
    const back = new URL(location.href);
    back.searchParams.delete('error');
    back.hash = '';
    const request = { provider: 'oidc', callbackURL: back.href, errorCallbackURL: back.href };
    location.assign((await callDoor<{ url: string }>('/api/auth/sign-in/social', request)).url);
  }
  const failure = useSearchParams().get('error');
  return (
    <div className="mt-4 grid border-t pt-4">
      <Button disabled={busy} onClick={() => start(go)}>
        Use single sign-on
      </Button>
      <ErrorNote error={error ?? (failure && failureText(failure))} />
    </div>
  );
}

/** Only a stranger is shown this. Anyone else is sent on by the server, which knows what they may see. */
export function SignIn({ oidc }: { oidc: boolean }): ReactNode {
  const [router, visitor] = [useRouter(), useVisitor()];
  // Someone whose session ended comes here by a link, with the top bar of the page that they left.
  const isStale = visitor !== null;
  useEffect(() => void (isStale && router.refresh()), [isStale, router]);
  async function signIn({ text }: Fields): Promise<void> {
    await callDoor('/api/auth/sign-in/email', { email: text('email'), password: text('password') });
    location.reload();
  }
  return (
    <Door title="Sign in" description="No account yet? Ask an admin for an invitation.">
      <Form submit="Sign in" onSubmit={signIn}>
        <Field label="Email" name="email" type="email" autoComplete="username" />
        <Field label="Password" name="password" type="password" autoComplete="current-password" />
      </Form>
      {oidc && <SingleSignOn />}
    </Door>
  );
}

export function SetUp({ needsToken }: { needsToken: boolean }): ReactNode {
  async function claim(fields: Fields): Promise<void> {
    await callDoor('/api/v1/set-up', { ...accountOf(fields), token: fields.text('token') });
    location.assign(here('/team'));
  }
  return (
    <Door
      title="Make the first account"
      description="You become the admin, and keep the reviews made so far. From then on everyone signs in, and programs need an API key."
    >
      <Form submit="Make the account" onSubmit={claim}>
        {needsToken && (
          <Field
            label="Set-up token"
            name="token"
            autoComplete="off"
            hint="The server prints it when it starts."
          />
        )}
        <AccountInputs />
      </Form>
    </Door>
  );
}

export function Join({
  token,
  project,
  role,
  oidc,
}: {
  token: string;
  project: string;
  role: Role;
  oidc: boolean;
}): ReactNode {
  const person = useVisitor()?.person;
  const self = `/join/${token}`;
  async function join(fields: Fields): Promise<void> {
    const { projectId } = await callApi<{ projectId: string }>('POST', '/api/v1/join', {
      token,
      account: person ? undefined : accountOf(fields),
    });
    location.assign(projectHome(projectId));
  }
  return (
    <Door title={`Join ${project}`} description={`Your role will be: ${ROLE_INFO[role].name}.`}>
      <Form submit={person ? `Join as ${person.name}` : 'Make an account and join'} onSubmit={join}>
        {!person && <AccountInputs />}
      </Form>
      {!person && oidc && <SingleSignOn />}
      {!person && (
        <p className="mt-3 text-center">
          <Anchor href={`/sign-in${queryString({ next: self })}`} className="link">
            I have an account
          </Anchor>
        </p>
      )}
    </Door>
  );
}
