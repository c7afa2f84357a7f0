'use client';

import { useState, type ReactNode } from 'react';
import { useCan, useVisitor } from '@/components/shell/visitor';
import { callApi } from '@/components/ui/call-api';
import { CallButton, DeleteRow } from '@/components/ui/call-button';
import { Card } from '@/components/ui/card';
import { ErrorNote } from '@/components/ui/error-note';
import { Choice, Field, Form, type Fields } from '@/components/ui/form';
import { SavingSelect } from '@/components/ui/saving-select';
import { Table } from '@/components/ui/table';
import { useAction } from '@/components/ui/use-action';
import { useRouter } from '@/components/ui/use-router';
import type { Invitation } from '@/lib/store/invitations';
import type { Member } from '@/lib/store/members';
import { ROLE_INFO } from '@/lib/team/roles';
import { formatTime } from '@/lib/words/figures';
import { NoAccounts, ROLE_OPTIONS, ShownOnce } from './parts';
import { TeamHeader } from './team-header';

export function PeoplePage({
  members,
  invitations,
}: {
  members: Member[];
  invitations: Invitation[];
}): ReactNode {
  const [person, admin] = [useVisitor()?.person, useCan('admin')];
  return (
    <>
      <TeamHeader current="People" />
      {person ? (
        <div className="grid gap-4">
          <Members members={members} admin={admin} />
          {admin && <Invitations invitations={invitations} />}
        </div>
      ) : (
        <NoAccounts />
      )}
    </>
  );
}

function Members({ members, admin }: { members: Member[]; admin: boolean }): ReactNode {
  const router = useRouter();
  const { start, error } = useAction();
  const roleOf = ({ id, name, role }: Member): ReactNode => (
    <SavingSelect
      aria-label={`Role of ${name}`}
      value={role}
      disabled={!admin}
      onChange={({ target: { value } }) =>
        start(() => callApi('PATCH', `/api/v1/members/${id}`, { role: value }).then(() => router.refresh()))
      }
      className="field w-28"
    >
      {ROLE_OPTIONS.map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </SavingSelect>
  );
  return (
    <Card flush title="Members">
      <Table
        label="Members"
        rows={members}
        columns={[
          { name: 'Name', cell: ({ name }) => <span className="font-medium">{name}</span> },
          { name: 'Email', cell: ({ email }) => email },
          { name: 'Role', cell: roleOf },
          {
            name: 'Can',
            cell: ({ role }) => <span className="block min-w-40 text-muted">{ROLE_INFO[role].can}</span>,
          },
          {
            name: 'Remove',
            kind: 'controls',
            cell: ({ id, name }) =>
              admin && (
                <DeleteRow key={id} path={`/api/v1/members/${id}`} label={`Remove ${name}`}>
                  Their API keys stop working. Their reviews stay.
                </DeleteRow>
              ),
          },
        ]}
      />
      <div className="px-4 pb-3 empty:hidden">
        <ErrorNote error={error} />
      </div>
    </Card>
  );
}

function Invitations({ invitations }: { invitations: Invitation[] }): ReactNode {
  const router = useRouter();
  const [link, setLink] = useState('');
  async function invite({ text }: Fields): Promise<void> {
    const { url } = await callApi<{ url: string }>('POST', '/api/v1/invitations', {
      role: text('role'),
      note: text('note'),
    });
    setLink(url);
    router.refresh();
  }
  return (
    <Card flush title="Invitations" description="A link lets one person in, within a week. Send it yourself.">
      <div className="px-4 pb-4">
        <Form inline submit="Make a link" onSubmit={invite}>
          <Field label="For whom" name="note" required={false} maxLength={100} />
          <Choice label="Role" name="role" options={ROLE_OPTIONS} defaultValue="reviewer" />
        </Form>
        {link && <ShownOnce key={link} label="The link" value={link} />}
      </div>
      {invitations.length > 0 && (
        <Table
          label="Invitations"
          rows={invitations}
          columns={[
            { name: 'For', cell: ({ note }) => note || 'Anyone with the link' },
            { name: 'Role', cell: ({ role }) => ROLE_INFO[role].name },
            { name: 'Expires', cell: ({ expiresAt }) => formatTime(expiresAt) },
            {
              name: 'Revoke',
              kind: 'controls',
              cell: ({ id }) => (
                <CallButton key={id} variant="quiet" call={['DELETE', `/api/v1/invitations/${id}`]}>
                  Revoke
                </CallButton>
              ),
            },
          ]}
        />
      )}
    </Card>
  );
}
