import { download } from '@/lib/http/download';
import { route } from '@/lib/http/route';
import { comparableBoards } from '@/lib/scores/board';
import { boardOptions, boardQuerySchema } from '@/lib/scores/board-query';
import { suiteName } from '@/lib/scores/names';
import { htmlReport, quotedRunIds } from '@/lib/scores/reports/html-report';
import { narrowingPhrases } from '@/lib/store/board-scope';
import { loadScoredRuns } from '@/lib/store/boards';
import { readDefinitions } from '@/lib/store/definitions';
import { loadRepairStandings } from '@/lib/store/repair-standings';
import { findAttributions } from '@/lib/store/repairs';

export const GET = route(
  {
    summary: 'Download the project’s report',
    role: 'viewer',
    gives: ['text/html'],
    query: boardQuerySchema,
  },
  async ({ project, query }) => {
    const options = boardOptions(query);
    const boards = comparableBoards(await loadScoredRuns(project, options.filter), options);
    const standings = await loadRepairStandings(project);
    const suite = typeof options.scope === 'object' ? [`suite ${suiteName(options.scope.suite)}`] : [];
    const html = htmlReport({
      title: `Faultline report: ${project.name}`,
      madeAt: Date.now(),
      boards,
      filters: [...suite, ...(await narrowingPhrases(project.id, options.filter))],
      standings,
      attributions: await findAttributions(project.id, quotedRunIds(boards, standings)),
      definitions: await readDefinitions(),
    });
    return download('faultline-report.html', 'text/html', html);
  },
);
