import type { Metadata } from 'next';
import type { ReactNode } from 'react';
import { RepairList } from '@/components/repairs/repair-list';
import { pageCaller } from '@/lib/http/page-caller';
import { pageQuery, type SearchParams } from '@/lib/http/page-query';
import { boardOptions, scopeParameter } from '@/lib/scores/board-query';
import { openElsewhere, repairPage, repairQuerySchema } from '@/lib/scores/repair-page';
import { listedRepair, repairAdvice } from '@/lib/scores/repairs';
import { scopeText } from '@/lib/store/board-scope';
import { loadBoard } from '@/lib/store/boards';
import { loadRepairStandings } from '@/lib/store/repair-standings';
import { findAttributions, findUnexplained, loadRepairs } from '@/lib/store/repairs';

export const metadata: Metadata = { title: 'Repairs' };

export default async function Page({ searchParams }: { searchParams: SearchParams }): Promise<ReactNode> {
  const { project } = await pageCaller();
  const { side, status, cursor, ...asked } = await pageQuery(repairQuerySchema, searchParams);
  // The scoreboard's own board, so that the two take the same scope where none is asked for.
  const board = await loadBoard(project, boardOptions(asked));
  const within = { ...asked, suite: scopeParameter(board.scope) };
  const standings = await loadRepairStandings(project);
  const all = await loadRepairs(project, within);
  const { repairs, ...page } = repairPage(all, standings, { side, status, cursor });
  const attributions = await findAttributions(
    project.id,
    repairs.flatMap(({ runs }) => runs[0]?.id ?? []),
  );
  const rows = repairs.map((repair) => ({
    ...listedRepair(repair, standings),
    advice: repairAdvice(repair, attributions.get(repair.runs[0]?.id ?? ''), repair.runs.length),
  }));
  const unexplained = await findUnexplained(project, within);
  return (
    <RepairList
      query={{ ...within, side, status, cursor }}
      within={within}
      scope={await scopeText(project.id, board)}
      board={{ scope: board.scope, suites: board.suites }}
      rows={rows}
      unexplained={unexplained && listedRepair(unexplained, standings)}
      elsewhere={openElsewhere(await loadRepairs(project), all, standings)}
      {...page}
    />
  );
}
