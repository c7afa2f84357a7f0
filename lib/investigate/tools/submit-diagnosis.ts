import { z } from 'zod';
import { JUDGE_CHECK, OPINION_VERSION, type Opinion } from '@/lib/analysis/analysis';
import { LIKELY, TENTATIVE } from '@/lib/diagnose/confidence';
import { LINK_ROLES, type Attribution, type ChainLink, type Finding } from '@/lib/diagnose/diagnosis';
import type { RunView } from '@/lib/facts/view';
import { findMode, modesOf, type Mode } from '@/lib/taxonomy/modes';
import { VERDICT_SIDES, type Side } from '@/lib/taxonomy/sides';
import { evidenceFields, verifyQuote } from '../evidence';
import { leading } from '../listing';
import { sizeOf, type Section } from '../reply';
import { findSpan } from '../span-ids';
import { Refusal, requireCase, runIdInput, tool } from '../tool';

const MOST_LINKS = 8;

const prose = (most: number): z.ZodString => z.string().trim().max(most);

const input = z.object({
  runId: runIdInput,
  side: z.enum(VERDICT_SIDES).describe('Who has to fix it; `undetermined` where the record does not show'),
  mode: z.string().max(100).nullish().describe('The id of one of that side’s modes'),
  summary: prose(1000).min(1).describe('What went wrong in this run, in a sentence or two fit for a ticket'),
  chain: z
    .array(
      z.object({
        role: z.enum(LINK_ROLES),
        ...evidenceFields,
        why: prose(500).min(1).describe('What the quote shows'),
      }),
    )
    .max(MOST_LINKS)
    .default([])
    .describe('The evidence, in order. One link is the `root`: the earliest fault that was never repaired'),
  rootSpanId: evidenceFields.spanId.describe(
    'The step at fault, if it has no text, as an empty reply has none. The `root` link then quotes what best shows it',
  ),
  repair: prose(500).nullish().describe('What to change'),
  sure: z.boolean().nullish().describe('True only where no other side is defensible'),
});

type Submission = z.output<typeof input>;

export const submitDiagnosis = tool({
  name: 'submit_diagnosis',
  description:
    'Record who has to fix a failed run, and what went wrong. Every quote is checked against the run. It replaces your earlier diagnosis of that run, and is never a review.',
  input,
  role: 'engineer',
  async run(submission, { casebook, investigator, room }) {
    const { view } = await requireCase(casebook, submission.runId);
    if (!view.lost && view.run.outcome === 'unknown')
      throw new Refusal('Only a failed run takes a diagnosis, and this one’s outcome is not recorded.');
    if (!view.lost) throw new Refusal('Only a failed run takes a diagnosis, and this one did not fail.');
    const body = opinionOf(view, submission, investigator, room);
    const attribution = await casebook.record(view.run.id, {
      kind: 'opinion',
      name: investigator,
      version: OPINION_VERSION,
      author: investigator,
      body,
    });
    return { note: receipt(body, attribution) };
  },
});

function opinionOf(view: RunView, submission: Submission, judge: string, room: number): Opinion {
  const { side, summary: why } = submission;
  if (side === 'undetermined')
    return { side: null, votes: [{ judge, side: null, mode: null, why }], reports: [] };

  const mode = findMode(submission.mode ?? null);
  const { links, objections, hints } = verifyChain(view, submission.chain);
  const root = links.find(({ role }) => role === 'root');
  const atFault = submission.rootSpanId ? findSpan(view, submission.rootSpanId) : null;
  if (atFault === undefined) objections.push('rootSpanId: no span has this id.');
  if (mode?.side !== side) objections.unshift(modeObjection(side, mode));
  if (!mode || !root || objections.length > 0) {
    const message = ['Nothing was stored. Correct this, and submit again:', ...objections].join('\n');
    throw new Refusal(message, leading(hints, sizeOf, room - message.length));
  }
  const report = reportOf(view, { ...submission, judge, mode, root, links });
  const reports = [{ ...report, spanId: atFault?.id ?? report.spanId }];
  return { side, votes: [{ judge, side, mode: mode.id, why }], reports };
}

function modeObjection(side: Side, mode: Mode | undefined): string {
  const ids = modesOf(side).map(({ id }) => id);
  const what = mode ? `${mode.id} is a mode of the ${mode.side}` : 'no mode has this id';
  return `mode: ${what}. The ${side}’s modes are ${ids.join(', ')}.`;
}

function verifyChain(
  view: RunView,
  chain: Submission['chain'],
): { links: ChainLink[]; objections: string[]; hints: Section[] } {
  const links: ChainLink[] = [];
  const objections: string[] = [];
  const hints: Section[] = [];
  if (chain.filter(({ role }) => role === 'root').length !== 1)
    objections.push('chain: exactly one link must have the role root, also beside a rootSpanId.');
  for (const [index, { role, why, ...evidence }] of chain.entries()) {
    const verified = verifyQuote(view, evidence);
    if ('citation' in verified) {
      links.push({ role, ...verified.citation, why });
      continue;
    }
    objections.push(`chain[${index}]: ${verified.objection}`);
    if (verified.hint) hints.push({ ...verified.hint, heading: `chain[${index}]: ${verified.hint.heading}` });
  }
  return { links, objections, hints };
}

interface Accepted extends Pick<Submission, 'summary' | 'repair' | 'sure'> {
  judge: string;
  mode: Mode;
  root: ChainLink;
  links: ChainLink[];
}

function reportOf({ run }: RunView, { judge, mode, root, links, summary, repair, sure }: Accepted): Finding {
  // All tasks share a harness and an environment. Any other fault is its task's own, until someone groups it.
  const task = mode.side === 'harness' || mode.side === 'environment' ? null : run.task;
  return {
    check: JUDGE_CHECK,
    side: mode.side,
    mode: mode.id,
    severity: 'high',
    recovered: false,
    spanId: root.spanId,
    quote: root.quote,
    message: root.why,
    explanation: {
      basis: 'judged',
      investigator: judge,
      // Any model may be reading, so its word is never strong.
      confidence: sure ? LIKELY : TENTATIVE,
      summary,
      ...(repair && { repair }),
      cause: {
        title: task === null ? `${mode.name}, by an investigator` : `${mode.name} in ${task}`,
        signature: task === null ? JUDGE_CHECK : `${JUDGE_CHECK} ${task}`,
      },
      chain: links,
    },
  };
}

function receipt({ side }: Opinion, attribution: Attribution | null): string {
  if (side === null) return 'Stored as an abstention. It changes no attribution.';
  if (!attribution || attribution.basis === 'judged') return 'Stored. It is the run’s attribution.';
  if (attribution.side === side)
    return 'Stored. The checks name the same side, on evidence that outranks a reading. Their attribution stays, with yours beside it.';
  return `Stored, but the attribution stays with the ${attribution.side}: its evidence (basis ${attribution.basis}) is of a kind that outranks a reading. A reviewer sees both.`;
}
