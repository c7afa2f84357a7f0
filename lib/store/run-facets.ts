import { readPart, type RunFilter } from '@/lib/review/run-filter';
import { db } from './connection';
import { FILTER_COLUMNS } from './run-terms';
import { runWhere } from './run-where';

const FACETS = ['outcome', 'blame', 'mode', 'review', 'harness', 'model', 'suite', 'job', 'task'] as const;
export type FacetName = (typeof FACETS)[number];

/** The values of each facet, commonest first. The empty string stands for unknown. */
export type Facets = Record<FacetName, { value: string; count: number }[]>;

const MOST_FACET_VALUES = 300;

/** Each facet is counted under the other filters, so that its counts say what choosing a value would show. */
export async function countFacets(projectId: string, filter: RunFilter): Promise<Facets> {
  const counted = FACETS.map(async (name) => {
    const column = FILTER_COLUMNS[name];
    const groups = await db().run.groupBy({
      by: [column],
      where: await runWhere(projectId, { ...filter, [name]: undefined }),
      _count: true,
      orderBy: [{ _count: { key: 'desc' } }, { [column]: 'asc' } as Record<never, never>],
      take: MOST_FACET_VALUES,
    });
    return [name, groups.map((group) => ({ value: group[column] ?? '', count: group._count }))];
  });
  return Object.fromEntries(await Promise.all(counted)) as Facets;
}

/** What to call the bundles and causes in a filter, which names them by id. */
export async function nameFilterValues(
  projectId: string,
  filter: RunFilter,
): Promise<Record<string, string>> {
  const { any = [], not = [], shared = [] } = filter;
  const all = [filter, ...[...any, ...not, ...shared].map(readPart)];
  const [bundle, cause] = [
    all.flatMap((terms) => terms.bundle ?? []),
    all.flatMap((terms) => terms.cause ?? []),
  ];
  const [bundles, causes] = await Promise.all([
    db().bundle.findMany({ where: { projectId, id: { in: bundle } }, select: { id: true, name: true } }),
    db().run.groupBy({
      by: ['causeSignature'],
      where: { projectId, causeSignature: { in: cause } },
      _min: { causeTitle: true },
    }),
  ]);
  return Object.fromEntries([
    ...bundles.map(({ id, name }): [string, string] => [id, name]),
    ...causes.map(({ causeSignature, _min }): [string, string] => [
      causeSignature ?? '',
      _min.causeTitle ?? '',
    ]),
  ]);
}
