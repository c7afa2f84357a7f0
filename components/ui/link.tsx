'use client';

// eslint-disable-next-line no-restricted-imports -- this is the one wrapper
import NextLink from 'next/link';
import type { ComponentProps, MouseEvent, ReactNode } from 'react';
import { useProjectId } from '@/components/shell/visitor';
import { inProject, projectIn } from '@/lib/team/project-link';
import { ensureSession } from './call-api';

type AnchorProps = ComponentProps<'a'> & { href: string };

/** A link to a page. Its address names the project that is shown, so it can be copied and sent. */
export function Link({ href, ...rest }: AnchorProps): ReactNode {
  const projectId = useProjectId();
  const address = inProject(href, projectId);
  // Next keeps the layout from page to page, and the layout belongs to one project.
  if (projectIn(address) !== projectId) return <Anchor href={href} {...rest} />;
  // Every page is made on request, so a prefetch would gain nothing, and Next sends it without the query.
  return <NextLink href={address} prefetch={false} {...rest} />;
}

/** The same for what the browser loads by itself: a download, a chart's mark, another project or another site. */
export function Anchor({ href, ...rest }: AnchorProps): ReactNode {
  const address = inProject(href, useProjectId());
  // eslint-disable-next-line no-restricted-syntax -- this is the one wrapper
  return <a href={address} onClick={rest.download ? downloadInSession : undefined} {...rest} />;
}

/** With an ended session a browser would only list the download as failed, so the session is tried first. */
function downloadInSession(event: MouseEvent<HTMLAnchorElement>): void {
  event.preventDefault();
  const copy = event.currentTarget.cloneNode() as HTMLAnchorElement;
  void ensureSession().then((signedIn) => signedIn && copy.click());
}
