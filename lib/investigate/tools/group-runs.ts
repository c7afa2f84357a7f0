import { greatest, groups } from 'd3-array';
import { z } from 'zod';
import { groupingBy } from '@/lib/analysis/analysis';
import type { Membership } from '@/lib/diagnose/cause-group';
import { boundedText } from '@/lib/diagnose/rules/rule';
import { blameOf } from '@/lib/review/blame';
import { repairId } from '@/lib/scores/repairs';
import type { ScoredRun } from '@/lib/scores/scored-run';
import { isSide, type Side } from '@/lib/taxonomy/sides';
import { isLost } from '@/lib/trace/run';
import { plural } from '@/lib/words/figures';
import { plainLine } from '@/lib/words/plain-text';
import type { Casebook } from '../casebook';
import { findGroup, type KnownGroup } from '../known-group';
import { Refusal, runIdInput, tool } from '../tool';

const MOST_RUNS = 100;
const MOST_OBJECTIONS = 10;

const runIds = z.array(runIdInput).max(MOST_RUNS).nullish();

export const groupRuns = tool({
  name: 'group_runs',
  description:
    'Put diagnosed failures of one side that share a cause into a named group, which is ranked as one repair. Call it again with the name to add runs, take some out or change the repair. It changes no run’s side.',
  input: z.object({
    name: boundedText(100).trim().min(1).describe('The cause, as the title of a ticket'),
    repair: boundedText(500)
      .trim()
      .nullish()
      .describe('The one change that mends them all. A new group needs it'),
    runIds: runIds.describe('The runs to add. Each leaves any other group'),
    remove: runIds.describe('The runs to take out'),
  }),
  role: 'engineer',
  async run(input, { casebook, investigator }) {
    const [added, removed] = [input.runIds ?? [], input.remove ?? []];
    const runs = await casebook.runs();
    const known = findGroup(runs, input.name);
    const [name, repair] = [known?.name ?? plainLine(input.name), input.repair || known?.repair];
    if (!known && (!name || !repair || added.length === 0))
      throw new Refusal('No group has this name yet. A new one needs a name, a repair and runIds.');
    if (!repair) throw new Refusal('Only a rule’s runs are in this group so far. Give its repair too.');

    const byId = new Map(runs.map((run) => [run.id, run]));
    const joining = added.map((id) => byId.get(id));
    const side = known?.side ?? commonestSide(joining);
    const members = new Map(known?.runs.map(({ id, cause }) => [id, cause?.grouping]));
    const objections: string[] = [];
    for (const [index, run] of joining.entries()) {
      const objection = await objectionTo(run, side, casebook);
      if (objection) objections.push(`runIds[${index}]: ${objection}`);
    }
    for (const [index, id] of removed.entries()) {
      if (added.includes(id)) objections.push(`remove[${index}]: it is in runIds too.`);
      else if (!members.has(id)) objections.push(`remove[${index}]: it is not in this group.`);
      else if (!members.get(id))
        objections.push(`remove[${index}]: a rule put it there, which a person can edit.`);
    }
    if (!side || objections.length > 0) throw refusal(objections);

    const places = new Map<string, Membership | null>();
    for (const [id, said] of members)
      if (said && said.repair !== repair) places.set(id, { name, side, ...said, repair });
    for (const id of added) if (!members.get(id)) places.set(id, { name, side, repair, by: investigator });
    for (const id of removed) places.set(id, null);
    const missed = await recordPlaces(places, casebook, investigator);

    // The name may have been redacted as it was stored.
    const after = await casebook.runs();
    const joined = added.find((id) => !missed.includes(id));
    const group = findGroup(after, after.find(({ id }) => id === joined)?.cause?.title ?? name);
    return { note: `${storedText(places.size, missed)} ${groupText(group)}` };
  },
});

/** Gives the ids of the runs that changed or went meanwhile. The others are stored all the same. */
async function recordPlaces(
  places: ReadonlyMap<string, Membership | null>,
  casebook: Casebook,
  investigator: string,
): Promise<string[]> {
  const missed: string[] = [];
  for (const [id, place] of places) {
    await casebook.record(id, groupingBy(investigator, place)).catch((error: unknown) => {
      if (!(error instanceof Refusal)) throw error;
      missed.push(id);
    });
  }
  return missed;
}

function commonestSide(runs: readonly (ScoredRun | undefined)[]): Side | undefined {
  const sides = runs.flatMap((run) => (run && isLost(run.outcome) ? blameOf(run) : [])).filter(isSide);
  return greatest(
    groups(sides, (side) => side),
    ([, own]) => own.length,
  )?.[0];
}

async function objectionTo(
  run: ScoredRun | undefined,
  side: Side | undefined,
  casebook: Casebook,
): Promise<string | null> {
  if (!run) return 'no run that counts has this id. list_runs gives the ids.';
  if (!isLost(run.outcome)) return 'it did not fail.';
  const blame = blameOf(run);
  // Only a verdict that a person gave has no basis, and may differ from the attribution.
  const attribution = run.basis ? run : (await casebook.open(run.id))?.diagnosis.attribution;
  if (attribution && blameOf(attribution) !== blame)
    return `a review says ${blame}, and its attribution does not. Leave it out, or diagnose it first with submit_diagnosis.`;
  if (!isSide(blame)) return `it is ${blame}. Diagnose it first with submit_diagnosis.`;
  if (blame === side) return null;
  return `its side is ${blame}, and the group’s is ${side}. Leave it out, or diagnose it first with submit_diagnosis.`;
}

function refusal(objections: readonly string[]): Refusal {
  const more = objections.length - MOST_OBJECTIONS;
  const lines = [...objections.slice(0, MOST_OBJECTIONS), ...(more > 0 ? [`And ${more} more.`] : [])];
  return new Refusal(['Nothing was stored. Correct this, and call again:', ...lines].join('\n'));
}

function storedText(total: number, missed: readonly string[]): string {
  if (missed.length === 0) return 'Stored.';
  const more = missed.length - MOST_OBJECTIONS;
  const ids = missed.slice(0, MOST_OBJECTIONS).join(', ') + (more > 0 ? ` and ${more} more` : '');
  return `Stored for ${total - missed.length} of ${plural(total, 'run')}. These changed or went during the call, so read them again before you repeat it: ${ids}.`;
}

function groupText(group: KnownGroup | null): string {
  const first = group?.runs[0];
  if (!first) return 'The group has no run left.';
  return `The group has ${plural(group.runs.length, 'run')} of the ${group.side}, and is the repair ${repairId(first)}. If one line of text marks this cause, call propose_rule with the group’s name, so that later runs join it.`;
}
