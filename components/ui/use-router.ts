// eslint-disable-next-line no-restricted-imports -- this is the one wrapper
import { useRouter as useNextRouter } from 'next/navigation';
import { useMemo } from 'react';
import { useProjectId } from '@/components/shell/visitor';
import { inProject } from '@/lib/team/project-link';

type Router = Pick<ReturnType<typeof useNextRouter>, 'push' | 'replace' | 'refresh'>;

/** Next's router, which stays in the project that is shown. */
export function useRouter(): Router {
  const [router, projectId] = [useNextRouter(), useProjectId()];
  return useMemo(
    () => ({
      push: (href, options) => router.push(inProject(href, projectId), options),
      replace: (href, options) => router.replace(inProject(href, projectId), options),
      refresh: () => router.refresh(),
    }),
    [router, projectId],
  );
}
