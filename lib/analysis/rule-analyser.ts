// What a user's rules find in a run, as analyses: one for each rule, with no report where it does not match.
import { ruleMatcher, type Pace, type RuleInForce } from '@/lib/diagnose/rules/match';
import { ENGINE_VERSION } from '@/lib/diagnose/version';
import { digest } from '@/lib/trace/digest';
import type { Run } from '@/lib/trace/run';
import { ofKind, type Analysis } from './analysis';

const AUTHOR = 'rule';

/** Gives `known` with exactly these rules' analyses, in the rules' order. Those that are current are the same objects. */
export type RuleAnalyser = (run: Run, known: readonly Analysis[], pace?: Pace) => Promise<Analysis[]>;

export function ruleAnalyser(rules: readonly RuleInForce[]): RuleAnalyser {
  const searches = rules.map((rule) => ({
    name: rule.name,
    // The engine's code says where a rule looks, and words what it finds.
    version: digest([rule, ENGINE_VERSION]),
    match: ruleMatcher([rule]),
  }));
  return async (run, known, pace) => {
    const byVersion = new Map(ofKind(known, 'rule').map((analysis) => [analysis.version, analysis]));
    const analyses: Analysis[] = [];
    for (const { name, version, match } of searches) {
      analyses.push(
        byVersion.get(version) ?? {
          kind: 'rule',
          name,
          version,
          author: AUTHOR,
          body: { reports: await match(run, pace) },
        },
      );
    }
    return analyses.concat(known.filter(({ kind }) => kind !== 'rule'));
  };
}
