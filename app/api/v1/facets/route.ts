import { z } from 'zod';
import { route } from '@/lib/http/route';
import { runFilterSchema } from '@/lib/review/run-filter';
import { countFacet, FACETS } from '@/lib/store/run-facets';

const schema = runFilterSchema.extend({ facet: z.enum(FACETS), find: runFilterSchema.shape.q });

export const GET = route(
  { summary: 'Find the values of a filter, with their counts of runs', role: 'viewer', query: schema },
  async ({ project, query: { facet, find, ...filter } }) => countFacet(project.id, filter, facet, find),
);
