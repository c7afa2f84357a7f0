// Storing records, each under the run of its attempt. The caller queues the runs' diagnosis.
import { isDeepStrictEqual } from 'node:util';
import { createScrubber, type Scrubber } from '@/lib/import/finish/scrub';
import { foldRecords } from '@/lib/import/merge/fold';
import { namingAfter } from '@/lib/import/merge/naming';
import {
  displaced,
  findHome,
  hasSameSteps,
  idsOf,
  idsToFind,
  speaksOf,
  type RunRecord,
} from '@/lib/import/merge/record';
import { currentSettings } from '@/lib/settings/settings';
import { joinNamings, type Naming } from '@/lib/trace/names';
import type { RunLabels } from '@/lib/trace/run';
import { db, transaction, type Transaction } from './connection';
import { touchProject } from './projects';
import { requireBundle } from './removed';
import { contentOf, hashContent, replaceContent, writeContents, type Content } from './run-content';
import { mergeRuns } from './run-merge';
import { writeNamings } from './run-names';
import { splitRun } from './run-parts';
import {
  findHolders,
  hashOf,
  linkRuns,
  loadRecords,
  releaseRecords,
  rowOf,
  unsettle,
  type RecordRow,
  type StoredHolder,
} from './run-records';
import { settleRuns } from './run-settle';

/** A record, with the outcome that came with it. */
export interface Arrival {
  record: RunRecord;
  outcome?: RunRecord;
}

export interface SaveOptions<Given = Arrival> {
  /** The upload that holds the records. */
  bundleId?: string;
  /** The upload's names, for what the source leaves out. */
  labels?: RunLabels;
  example?: boolean;
  /** Each record is the next state of a live trace, and takes the place of the last. */
  isLive?: boolean;
  scrub?: Scrubber;
  /** Further writes, which commit with these records. */
  alongside?: (tx: Transaction, saved: Saved<Given>[]) => Promise<void>;
}

export interface Saved<Given> {
  given: Given;
  key: number;
  added: boolean;
}

interface Candidate<Given> extends Arrival {
  given: Given;
}

/** What to write for a record, decided on the runs in `found` as they were then. */
interface Plan<Given> extends Candidate<Given> {
  found: StoredHolder[];
  home: StoredHolder | null;
  absorbed: StoredHolder[];
  hashes: string[];
  /** The records that the run does not have yet. */
  rows: RecordRow[];
  /** Where the run is made of these records alone, and so can be written at once. */
  content: Content | null;
  naming: Naming;
}

type Context<Given> = SaveOptions<Given> & { projectId: string; scrub: Scrubber };

/**
 * A turn compares and packs outside its transaction. It leaves to the next turn any record whose runs have changed
 * meanwhile, or that an earlier record of the turn may change.
 */
export async function saveRecords<Given extends Arrival>(
  projectId: string,
  arrivals: readonly Given[],
  options: SaveOptions<Given> = {},
): Promise<void> {
  const context = {
    ...options,
    projectId,
    scrub: options.scrub ?? createScrubber(currentSettings().redactPatterns),
  };
  let waiting: Candidate<Given>[] = arrivals.map((given) => ({
    given,
    record: given.record,
    outcome: given.outcome,
  }));
  while (waiting.length > 0) {
    const findFor = await lookUp(db(), projectId, waiting);
    const plans: Plan<Given>[] = [];
    const later: Candidate<Given>[] = [];
    const busy = new Set<string | number>();
    for (const candidate of waiting) {
      const found = findFor(candidate);
      const ids = [...idsIn(candidate), ...idsToFind(candidate.record, candidate.outcome)];
      const touched = [...ids, ...found.map(({ key }) => key)];
      const isFree = touched.every((one) => !busy.has(one));
      for (const one of touched) busy.add(one);
      const planned = isFree ? await plan(candidate, found, context) : 'later';
      if (planned === 'later') later.push(candidate);
      else if (planned === 'displaced') later.push({ ...candidate, record: displaced(candidate.record) });
      else plans.push(planned);
    }
    const outdated = plans.length > 0 ? await transaction((tx) => write(tx, plans, context)) : [];
    waiting = [...outdated.map(({ given, record, outcome }) => ({ given, record, outcome })), ...later];
  }
  await settleRuns(projectId, context.scrub);
}

/** Gives a function that lists the stored runs to which a candidate may belong. */
async function lookUp(
  tx: Transaction,
  projectId: string,
  candidates: readonly Arrival[],
): Promise<(candidate: Arrival) => StoredHolder[]> {
  const wantedBy = ({ record, outcome }: Arrival): string[] => idsToFind(record, outcome);
  const byId = new Map<string, StoredHolder[]>();
  for (const holder of await findHolders(tx, projectId, [...new Set(candidates.flatMap(wantedBy))])) {
    for (const id of holder.knownAs) byId.set(id, [...(byId.get(id) ?? []), holder]);
  }
  return (candidate) =>
    [...new Set(wantedBy(candidate).flatMap((id) => byId.get(id) ?? []))].sort((a, b) => a.key - b.key);
}

async function plan<Given>(
  candidate: Candidate<Given>,
  found: StoredHolder[],
  context: Context<Given>,
): Promise<Plan<Given> | 'displaced'> {
  const { record, outcome } = candidate;
  const { isLive = false, scrub } = context;
  const ownHash = hashOf(record);
  const same: StoredHolder[] = [];
  for (const holder of found) {
    const isSame = isKnownAs(record, ownHash, holder, context) || speaksOf(record, holder);
    if (isSame ?? hasSameSteps(record, await loadRecords(context.projectId, holder.key))) same.push(holder);
  }
  const place = findHome(record, outcome, found, same);
  if (place === 'displaced') return place;

  const { home } = place;
  const records = outcome ? [record, outcome] : [record];
  const hashes = outcome ? [ownHash, hashOf(outcome)] : [ownHash];
  const isKept = (hash: string): boolean =>
    home !== null && !linkOf(home, context)?.outdated && home.records.some((kept) => kept.hash === hash);
  const isAll = !home || (isLive && home.bundles.length === 0 && home.records.every((kept) => kept.isLive));
  const rows = records.flatMap((one, at) => {
    const hash = hashes[at] ?? '';
    if (isKept(hash)) return [];
    return [{ ...rowOf(one, hash, isLive, scrub), parts: isAll && !outcome ? [] : splitRun(one.run) }];
  });
  // An upload has its say on a run's names once, so reading it again undoes nothing that was done since.
  const link = home && linkOf(home, context);
  const naming = link?.outdated
    ? joinNamings(home)
    : namingAfter(home, record, outcome, link ? {} : context.labels);
  let content: Content | null = null;
  if (isAll && rows.length > 0) {
    const run = outcome ? foldRecords(record.run.id, records, scrub) : record.run;
    content = contentOf(run, naming, outcome || record.isCopy ? hashContent(run) : ownHash);
  }
  return { ...candidate, ...place, found, hashes, rows, content, naming };
}

/** Whether the run is this record's own: its live trace's, what its file gave before, or one that has this very record. */
function isKnownAs<Given>(
  record: RunRecord,
  ownHash: string,
  holder: StoredHolder,
  context: Context<Given>,
): boolean {
  const { id, source } = record.run;
  if (!holder.knownAs.includes(id)) return false;
  if (context.isLive && holder.records.some(({ isLive }) => isLive)) return true;
  if (linkOf(holder, context)?.outdated && holder.path === source.path) return true;
  return holder.records.some(({ hash }) => hash === ownHash);
}

function linkOf(
  holder: StoredHolder,
  { bundleId }: { bundleId?: string },
): StoredHolder['bundles'][number] | undefined {
  return holder.bundles.find((link) => link.bundleId === bundleId);
}

/** Carries out the plans that still hold, and returns the others. */
async function write<Given>(
  tx: Transaction,
  plans: Plan<Given>[],
  context: Context<Given>,
): Promise<Plan<Given>[]> {
  const { projectId, bundleId } = context;
  await touchProject(tx, projectId);
  if (bundleId) await requireBundle(tx, bundleId);
  const findFor = await lookUp(tx, projectId, plans);
  const holds = (plan: Plan<Given>): boolean => JSON.stringify(findFor(plan)) === JSON.stringify(plan.found);
  const [current, outdated] = [plans.filter(holds), plans.filter((plan) => !holds(plan))];
  if (current.length === 0) return outdated;

  const keys = await createRuns(tx, current, context);
  const saved = current.map((plan) => ({
    ...plan,
    key: plan.home?.key ?? keys.get(plan.record.run.id) ?? 0,
    added: !plan.home,
  }));
  await prepareHomes(tx, current, context);
  await tx.runRecord.createMany({
    data: saved.flatMap(({ key, rows }) => rows.map((row) => ({ ...row, runKey: key }))),
    skipDuplicates: true,
  });
  if (bundleId) {
    const links = saved.map(({ key, added, hashes, record: { run } }) => {
      const folder = run.source.path.slice(0, Math.max(0, run.source.path.lastIndexOf('/')));
      return { runKey: key, folder, added, hashes };
    });
    await linkRuns(tx, bundleId, links);
  }
  await mergeRuns(
    tx,
    saved.flatMap(({ key, absorbed }) => absorbed.map((other) => ({ from: other.key, into: key }))),
  );
  await context.alongside?.(tx, saved);
  return outdated;
}

const idsIn = ({ record, outcome }: Arrival): string[] => [record, outcome ?? []].flat().flatMap(idsOf);

/** Gives the new runs' keys, by their ids. */
async function createRuns<Given>(
  tx: Transaction,
  plans: readonly Plan<Given>[],
  { projectId, example = false }: Context<Given>,
): Promise<Map<string, number>> {
  const fresh = plans.flatMap(({ home, content, ...plan }) =>
    !home && content ? [{ id: plan.record.run.id, knownAs: idsIn(plan), content }] : [],
  );
  const rows = await tx.run.createManyAndReturn({
    data: fresh.map(({ id, knownAs, content }) => ({ projectId, id, knownAs, example, ...content.columns })),
    select: { key: true, id: true },
  });
  const keys = new Map(rows.map(({ id, key }) => [id, key]));
  await writeContents(tx, new Map(fresh.map(({ id, content }) => [keys.get(id) ?? 0, content])));
  return keys;
}

/** Makes the runs that are there ready for their new records. */
async function prepareHomes<Given>(
  tx: Transaction,
  plans: readonly Plan<Given>[],
  context: Context<Given>,
): Promise<void> {
  const { bundleId } = context;
  const reread: number[] = [];
  const changed: number[] = [];
  const renamed: (Naming & { key: number })[] = [];
  for (const plan of plans) {
    const { home, content, rows, hashes, naming } = plan;
    if (!home) continue;
    const link = linkOf(home, context);
    if (link?.outdated) reread.push(home.key);
    if (context.isLive && rows.length > 0)
      await tx.runRecord.deleteMany({ where: { runKey: home.key, isLive: true } });
    // A record that comes again, in a later upload, may now outrank another.
    const isLater =
      bundleId && home.records.length > 1 && hashes.some((hash) => !link?.hashes.includes(hash));
    if (content) await replaceContent(tx, home.key, content);
    else if (rows.length > 0 || isLater) changed.push(home.key);
    const knownAs = [...new Set([...home.knownAs, ...idsIn(plan)])];
    if (knownAs.length > home.knownAs.length)
      await tx.run.updateMany({ where: { key: home.key }, data: { knownAs } });
    if (!content && !isDeepStrictEqual(naming, joinNamings(home))) renamed.push({ key: home.key, ...naming });
  }
  if (bundleId) await releaseRecords(tx, bundleId, reread);
  await unsettle(tx, changed);
  await writeNamings(tx, renamed);
}
