import { CircleUser } from 'lucide-react';
import type { ReactNode } from 'react';
import { callDoor } from '@/components/ui/call-api';
import { Dropdown } from '@/components/ui/dropdown';
import { ErrorNote } from '@/components/ui/error-note';
import { Anchor } from '@/components/ui/link';
import { useAction } from '@/components/ui/use-action';
import type { Visitor } from '@/lib/http/page-caller';
import { projectHome } from '@/lib/team/project-link';
import { ROLE_INFO } from '@/lib/team/roles';

const ITEM = 'flex w-full justify-between gap-3 rounded-md px-2 py-1.5 text-left hover:bg-sunken';

/** Its links load a whole page, since all that surrounds one changes with the project or the person. */
export function AccountMenu({ visitor: { person, projects, project } }: { visitor: Visitor }): ReactNode {
  const { start, busy, error } = useAction();
  const signOut = (): Promise<void> =>
    callDoor('/api/auth/sign-out', {}).then(() => location.assign('/sign-in'));
  return (
    <Dropdown
      label={
        <>
          <CircleUser aria-hidden />
          <span className="max-w-28 truncate max-sm:sr-only">
            {project?.name ?? person?.name ?? 'Projects'}
          </span>
        </>
      }
    >
      {person && (
        <p className="truncate border-b px-2 py-1.5 text-muted">
          {person.name} · {person.email}
        </p>
      )}
      <nav aria-label="Projects" className="max-h-64 overflow-y-auto border-b py-1">
        {projects.map(({ id, name, role }) => (
          <Anchor
            key={id}
            href={projectHome(id)}
            aria-current={id === project?.id}
            className={`${ITEM} aria-[current=true]:font-semibold`}
          >
            <span className="truncate">{name}</span>
            {person && <span className="font-normal text-muted">{ROLE_INFO[role].name}</span>}
          </Anchor>
        ))}
      </nav>
      {project && (
        <Anchor href="/team" className={ITEM}>
          Team, keys and projects
        </Anchor>
      )}
      {person && (
        <button type="button" disabled={busy} onClick={() => start(signOut)} className={ITEM}>
          Sign out
        </button>
      )}
      <ErrorNote error={error && `You are still signed in. ${error}`} />
    </Dropdown>
  );
}
