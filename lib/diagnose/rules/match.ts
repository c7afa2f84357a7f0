import type { RE2JS } from 're2js';
import { digest } from '@/lib/trace/digest';
import type { Run } from '@/lib/trace/run';
import { groupCause } from '../cause-group';
import type { Finding } from '../diagnosis';
import { citeLine, type Citation, type Passage } from '@/lib/facts/text/passage';
import { PLACE_NAMES } from './place-names';
import { passagesAt } from './places';
import { compilePattern, type Rule } from './rule';

/** A longer line is searched in overlapping pieces, so that no single search takes long. */
const PIECE_LENGTH = 8000;
const OVERLAP = 1000;

/** Nobody has measured the rule, so it stays below a check's strong verdict. */
const DECLARED_CONFIDENCE = 0.85;

/** Awaited after each few thousand characters. It may let other work run, or throw to end the search. */
export type Pace = () => Promise<void>;

/** One report for each rule that matches the run, on its first match. */
export type RuleMatcher = (run: Run, pace?: Pace) => Promise<Finding[]>;

export type RuleInForce = Rule & {
  /** Stands for `name` in the cause's signature, so that a renamed rule keeps its cause. */
  causeName?: string;
};

export const ruleCheckId = ({ name }: Pick<Rule, 'name'>): string => `rule:${name}`;

const signatureOf = ({ name, causeName = name }: RuleInForce): string => ruleCheckId({ name: causeName });

/** The signature of the cause that the engine gives the runs which this rule explains. */
export function ruleCause(rule: RuleInForce): string {
  const { side, mode, group } = rule;
  return group ? groupCause({ name: group, side }).signature : digest([side, mode, signatureOf(rule)]);
}

export function ruleMatcher(rules: readonly RuleInForce[]): RuleMatcher {
  const compiled = rules.map((rule) => ({ rule, pattern: compilePattern(rule) }));
  return async (run, pace) => {
    const reports: Finding[] = [];
    for (const { rule, pattern } of compiled) {
      const citation = await firstMatch(passagesAt(run, rule.place), pattern, pace);
      if (citation) reports.push(reportOf(rule, citation));
    }
    return reports;
  };
}

async function firstMatch(
  passages: Iterable<Passage>,
  pattern: RE2JS,
  pace?: Pace,
): Promise<Citation | null> {
  let searched = 0;
  for (const passage of passages) {
    for (const [start, piece] of piecesOf(passage.text)) {
      const matcher = pattern.test(piece) ? pattern.matcher(piece) : null;
      const citation = matcher?.find() && citeLine(passage, start + matcher.start(), start + matcher.end());
      if (citation) return citation;
      searched += piece.length;
      if (searched < PIECE_LENGTH) continue;
      searched = 0;
      await pace?.();
    }
  }
  return null;
}

export function* piecesOf(text: string): Generator<[start: number, piece: string]> {
  for (const { 0: line, index } of text.matchAll(/[^\r\n]+/g)) {
    for (let from = 0; from === 0 || from + OVERLAP < line.length; from += PIECE_LENGTH - OVERLAP) {
      yield [index + from, line.slice(from, from + PIECE_LENGTH)];
    }
  }
}

function reportOf(rule: RuleInForce, citation: Citation): Finding {
  const { name, side, mode, explains, repair, place, group } = rule;
  const where =
    place === 'anywhere'
      ? 'the run'
      : `the ${PLACE_NAMES[place].replace(/^./, (first) => first.toLowerCase())}`;
  const message = `Your rule “${name}” matches in ${where}.`;
  const finding = { check: ruleCheckId(rule), side, mode, recovered: false, ...citation, message };
  // The ranking of steps passes over low findings, so a rule that only notes something changes no verdict.
  if (!explains) return { ...finding, severity: 'low' };
  return {
    ...finding,
    severity: 'high',
    explanation: {
      basis: 'declared',
      confidence: DECLARED_CONFIDENCE,
      summary: `${message} The rule says that this explains the failure.`,
      ...(repair && { repair }),
      ...(group ? { group } : { cause: { title: name, signature: signatureOf(rule) } }),
    },
  };
}
