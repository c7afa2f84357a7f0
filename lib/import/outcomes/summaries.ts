// A runner's summary is a table, and a report that comes with it says more than its row. The report then takes the
// row's place, so that the table is known as the same, or as grown, with whichever reports it comes.
import type { PlacedDraft } from './join';

/** An instance's folder gives one outcome, from its report or else from its log. */
const folderOf = (path: string): string => path.split('/').slice(0, -1).join('/');

/** Takes the outcomes of each file, after `identifyRows`. */
export function putReportsForRows<Key>(outcomes: Map<Key, PlacedDraft[]>): void {
  const summaries = [...outcomes].filter(([, rows]) => rows.some(({ draft }) => draft.reportedIn));
  if (summaries.length === 0) return;
  const reports = [...outcomes.values()].flat().filter(({ draft }) => draft.pairing && draft.spans?.length);
  const reportIn = new Map(reports.map((report) => [folderOf(report.source.path), report]));

  for (const [file, rows] of summaries) {
    let job: string | null | undefined;
    for (const row of rows) {
      const report = row.draft.reportedIn ? reportIn.get(folderOf(row.draft.reportedIn)) : undefined;
      if (report) standIn(report, row);
      job ??= report?.draft.job;
    }
    // Only the reports name the job. It is no part of a row's id, as they may come one time and not the next.
    const rest = rows.filter(({ draft }) => !draft.reportedIn);
    outcomes.set(
      file,
      rest.map((row) => ({ ...row, draft: { ...row.draft, job } })),
    );
  }
}

/** It has its row now, so it looks for no other, and its run takes no other. */
function standIn(report: PlacedDraft, { draft: row, table }: PlacedDraft): void {
  const { draft } = report;
  if (!draft.pairing) return;
  const pairing = { kind: draft.pairing.kind, offers: row.pairing ? [row.pairing.kind] : [], seeks: [] };
  Object.assign(report, { draft: { ...draft, pairing, reported: row.reported }, table, standsFor: row.id });
}
