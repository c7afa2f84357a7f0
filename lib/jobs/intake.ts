// Takes what is read of one upload into the store, a batch at a time.
import type { TracedAnalysis } from '@/lib/analysis/carried';
import { createScrubber, type Scrubber } from '@/lib/import/finish/scrub';
import type { Problem } from '@/lib/import/importer';
import type { RunRecord } from '@/lib/import/merge/record';
import { inTable, type PendingRecord, type Table } from '@/lib/import/outcomes/tables';
import type { RunEvent } from '@/lib/import/pipeline';
import { lostCharacters } from '@/lib/import/unread/file-findings';
import type { Review } from '@/lib/review/verdict';
import { importAnalyses } from '@/lib/store/analyses-import';
import type { Bundle } from '@/lib/store/bundles';
import { joinStoredOutcomes } from '@/lib/store/late-outcomes';
import { dropIdleOffers, registerTable } from '@/lib/store/outcome-tables';
import { adoptLeftovers, hasOldReading } from '@/lib/store/reread';
import { importReviews } from '@/lib/store/review-import';
import { saveRecords, type Arrival } from '@/lib/store/run-save';
import { settleRuns } from '@/lib/store/run-settle';
import type { Reread } from '@/lib/store/successors';
import { BATCH_WEIGHT, weightOf } from './batches';

export class Intake {
  private readonly scrub: Scrubber;
  private readonly tables = new Map<Table, { id: string; dropped: Set<string> }>();
  private readonly stored: Reread[] = [];
  /** For each file that could not be decoded, whether its old reading stays. */
  private readonly spared = new Map<string, boolean>();
  private readonly analyses: TracedAnalysis[] = [];
  private batch: (Arrival & { reviews: Review[] })[] = [];
  private weight = 0;

  constructor(
    private readonly bundle: Bundle,
    redactPatterns: RegExp[],
  ) {
    this.scrub = createScrubber(redactPatterns);
  }

  async add({ type, outcome, reviews = [], analyses = [], ...pending }: RunEvent): Promise<void> {
    if (await this.wouldGarble(pending, outcome)) return;
    const record = await this.placed(pending);
    if (!record) return;
    for (const analysis of analyses) this.analyses.push(analysis);
    this.batch.push({ record, outcome: outcome && (await this.placed(outcome)), reviews });
    this.weight += weightOf(record.run.spans.length);
    if (this.weight >= BATCH_WEIGHT) await this.store();
  }

  /** Stores the rest, and puts what has come together with what was there. */
  async finish(problems: readonly Problem[]): Promise<void> {
    const { id, name, projectId } = this.bundle;
    await this.store();
    const refused = problems.map(({ path }) => (path === name ? '.' : path));
    await adoptLeftovers(this.bundle, this.stored, [...refused, ...this.spared.keys()]);
    await settleRuns(projectId, this.scrub);
    await joinStoredOutcomes(projectId, id);
    await settleRuns(projectId, this.scrub);
    await importAnalyses(this.bundle, this.analyses);
    if (this.tables.size > 0) await dropIdleOffers(id);
  }

  /** The first release decoded Windows-1252. What it stored of such a file is kept, rather than read again with gaps. */
  private async wouldGarble({ run }: PendingRecord, outcome?: PendingRecord): Promise<boolean> {
    const { path } = run.source;
    if (!this.spared.has(path) && (lostCharacters(run) || (outcome && lostCharacters(outcome.run))))
      this.spared.set(path, await hasOldReading(this.bundle.id, path));
    return this.spared.get(path) ?? false;
  }

  /** Nothing for a row that a later table has done away with. */
  private async placed({ table, ...record }: PendingRecord): Promise<RunRecord | undefined> {
    if (!table) return record;
    let known = this.tables.get(table);
    if (!known) {
      const { id, dropped } = await registerTable(this.bundle, {
        ...table,
        path: this.scrub.text(table.path),
      });
      this.tables.set(table, (known = { id, dropped: new Set(dropped) }));
    }
    return known.dropped.has(record.run.id) ? undefined : inTable(record, known.id);
  }

  private async store(): Promise<void> {
    const { id: bundleId, name, projectId, labels, example } = this.bundle;
    const { batch, scrub } = this;
    [this.batch, this.weight] = [[], 0];
    await saveRecords(projectId, batch, {
      bundleId,
      labels,
      example,
      scrub,
      alongside: async (tx, saved) => {
        for (const { given, key, added: isNew } of saved) {
          for (const { run } of [given.record, given.outcome ?? []].flat()) {
            const { sourceId, task, harness, model, trial, outcome, source } = run;
            this.stored.push({
              key,
              isNew,
              sourceId,
              task,
              harness,
              model,
              trial,
              outcome,
              path: source.path,
            });
          }
        }
        const reviewed = saved.filter(({ given }) => given.reviews.length > 0);
        await importReviews(
          tx,
          { projectId, name },
          new Map(reviewed.map(({ key, given }) => [key, given.reviews])),
        );
      },
    });
  }
}
