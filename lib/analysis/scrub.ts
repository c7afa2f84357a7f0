// What an investigator writes is stored and shown, and so is redacted as a trace's text is.
import type { RuleProposal } from '@/lib/diagnose/rules/proposal';
import type { Analysis } from './analysis';

/** The fields of any body that hold its author's own words. A quote is the run's text, and must stay as it is. */
const WRITTEN_FIELDS = new Set([
  'why',
  'message',
  'summary',
  'repair',
  'title',
  'judge',
  'investigator',
  'by',
]);

export function scrubAnalysis<Given extends Analysis>(
  analysis: Given,
  scrub: (text: string) => string,
): Given {
  const revive = (field: string, value: unknown): unknown =>
    typeof value === 'string' && WRITTEN_FIELDS.has(field) ? scrub(value) : value;
  const scrubbed = JSON.parse(JSON.stringify(analysis), revive) as Given;
  if (scrubbed.kind === 'group' && scrubbed.body.membership)
    scrubbed.body.membership.name = scrub(scrubbed.body.membership.name);
  const author = scrub(analysis.author);
  return {
    ...scrubbed,
    author,
    name: analysis.kind === 'opinion' && analysis.name === analysis.author ? author : analysis.name,
  };
}

/** The pattern stays as it is, since a redacted one would be another. So does the group's name, as it was stored. */
export function scrubProposal(
  { rule, why, author }: RuleProposal,
  scrub: (text: string) => string,
): RuleProposal {
  return {
    rule: { ...rule, name: scrub(rule.name), repair: scrub(rule.repair) },
    why: scrub(why),
    author: scrub(author),
  };
}
