'use client';

// eslint-disable-next-line no-restricted-imports -- this is the one wrapper
import NextLink from 'next/link';
import type { ComponentProps, ReactNode } from 'react';
import { useProjectId } from '@/components/shell/visitor';
import { inProject } from '@/lib/team/project-link';

/** A link to a page of the project that is shown. Its address names the project, so it can be copied and sent. */
export function Link({ href, ...rest }: ComponentProps<typeof NextLink> & { href: string }): ReactNode {
  return <NextLink href={inProject(href, useProjectId())} {...rest} />;
}

/** The same for what the browser loads by itself: a download, a chart's mark, another project or another site. */
export function Anchor({ href, ...rest }: ComponentProps<'a'> & { href: string }): ReactNode {
  // eslint-disable-next-line no-restricted-syntax -- this is the one wrapper
  return <a href={inProject(href, useProjectId())} {...rest} />;
}
