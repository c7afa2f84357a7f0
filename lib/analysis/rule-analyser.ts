// What a user's rules find in a run. It is one analysis for all of them, as a row for each would outweigh a small run.
import { ruleMatcher, type Pace, type RuleInForce } from '@/lib/diagnose/rules/match';
import { ENGINE_VERSION } from '@/lib/diagnose/version';
import { digest } from '@/lib/trace/digest';
import type { Run } from '@/lib/trace/run';
import { ofKind, searchesIn, type Analysis, type RuleSearch } from './analysis';

const NAME = 'rules';

/** Gives `known` with the analysis of exactly these rules, in their order. One that is current is the same object. */
export type RuleAnalyser = (run: Run, known: readonly Analysis[], pace?: Pace) => Promise<Analysis[]>;

export function ruleAnalyser(rules: readonly RuleInForce[]): RuleAnalyser {
  const matchers = rules.map((rule) => ({
    rule: rule.name,
    // The engine's code says where a rule looks, and words what it finds.
    version: digest([rule, ENGINE_VERSION]),
    match: ruleMatcher([rule]),
  }));
  const head = { name: NAME, author: NAME, version: digest(matchers.map(({ version }) => version)) };
  return async (run, known, pace) => {
    const others = known.filter(({ kind }) => kind !== 'rule');
    if (rules.length === 0) return others;
    const current = ofKind(known, 'rule').find(({ version }) => version === head.version);
    if (current) return [current, ...others];

    const found = new Map(searchesIn(known).map(({ version, reports }) => [version, reports]));
    const searches: RuleSearch[] = [];
    for (const { rule, version, match } of matchers)
      searches.push({ rule, version, reports: found.get(version) ?? (await match(run, pace)) });
    return [{ kind: 'rule', ...head, body: { searches } }, ...others];
  };
}
