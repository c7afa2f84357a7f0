import { found } from '@/lib/http/errors';
import { route } from '@/lib/http/route';
import { undoGroup } from '@/lib/jobs/record-analysis';
import { loadRepairs } from '@/lib/store/repairs';

export const DELETE = route(
  { summary: 'Undo a group, so that its runs have their own causes again', role: 'engineer' },
  async ({ project, acting, id }) => {
    const repair = (await loadRepairs(project)).find((listed) => listed.id === id && listed.grouping);
    return { runs: await undoGroup(acting, found(repair?.runs[0]?.cause ?? null, 'group')) };
  },
);
