'use client';

import { createContext, use, type ReactNode } from 'react';
import type { Visitor } from '@/lib/http/page-caller';
import { covers, type Role } from '@/lib/team/roles';

const VisitorContext = createContext<Visitor | null>(null);

export function VisitorProvider({
  visitor,
  children,
}: {
  visitor: Visitor | null;
  children: ReactNode;
}): ReactNode {
  return <VisitorContext value={visitor}>{children}</VisitorContext>;
}

/** Null for a stranger. */
export function useVisitor(): Visitor | null {
  return use(VisitorContext);
}

/** The project that the page shows. */
export function useProjectId(): string | undefined {
  return useVisitor()?.project?.id;
}

/** For leaving out controls that the server would refuse. */
export function useCan(role: Role): boolean {
  return covers(useVisitor()?.project?.role ?? null, role);
}

export function Only({ role, children }: { role: Role; children: ReactNode }): ReactNode {
  return useCan(role) && children;
}
