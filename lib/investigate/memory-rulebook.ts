import { sort } from 'd3-array';
import { findingsIn, searchesIn, type Analysis } from '@/lib/analysis/analysis';
import { ruleAnalyser } from '@/lib/analysis/rule-analyser';
import type { Diagnosis } from '@/lib/diagnose/diagnosis';
import { OutOfTime, paceUntil } from '@/lib/diagnose/rules/pace';
import { hasRoomFor } from '@/lib/diagnose/rules/proposal';
import type { Rule } from '@/lib/diagnose/rules/rule';
import { blameOf } from '@/lib/review/blame';
import type { Run } from '@/lib/trace/run';
import { TRIAL_MS, type Rulebook, type RuleMatch } from './rulebook';

/** Where proposed rules wait. It is read for each proposal, as a person may edit it meanwhile. */
export interface ProposalFile {
  read(): Rule[];
  write(rules: Rule[]): void;
  /** A sentence for the investigator. */
  where: string;
}

interface Folder {
  runs: readonly Run[];
  analysesOf: (run: Run) => Analysis[];
  diagnosisOf: (run: Run) => Diagnosis;
  /** With these analyses in place of the run's own. Nothing is kept. */
  diagnosisUnder: (run: Run, heeded: readonly Analysis[]) => Diagnosis;
}

/** The rulebook of runs that were read from files. */
export function memoryRulebook(
  { runs, analysesOf, diagnosisOf, diagnosisUnder }: Folder,
  proposals = unkept(),
): Rulebook {
  return {
    // Every run has been searched by each rule, whether or not it matched.
    ruleNames: () =>
      Promise.resolve(searchesIn(runs.slice(0, 1).flatMap(analysesOf)).map(({ rule }) => rule)),
    async tryOut(rule, first) {
      const [analyse, pace, wanted] = [
        ruleAnalyser([rule]),
        paceUntil(Date.now() + TRIAL_MS),
        new Set(first),
      ];
      const matches: RuleMatch[] = [];
      let searched = 0;
      try {
        for (const run of sort(runs, ({ id }) => !wanted.has(id))) {
          await pace();
          const added = await analyse(run, [], pace);
          searched += 1;
          const [report] = findingsIn(added);
          if (!report) continue;
          const effect = effectOf(diagnosisOf(run), diagnosisUnder(run, [...analysesOf(run), ...added]));
          matches.push({ runId: run.id, line: report.quote.text, ...effect });
        }
      } catch (error) {
        if (!(error instanceof OutOfTime)) throw error;
      }
      return { searched, total: runs.length, matches };
    },
    propose({ rule }) {
      const waiting = proposals.read();
      if (!hasRoomFor(rule, waiting)) return Promise.resolve(null);
      proposals.write([...waiting.filter(({ name }) => name !== rule.name), rule]);
      return Promise.resolve(proposals.where);
    },
  };
}

function unkept(): ProposalFile {
  let waiting: Rule[] = [];
  return {
    read: () => waiting,
    write: (rules) => (waiting = rules),
    where: 'It is kept for this session only.',
  };
}

function effectOf(before: Diagnosis, after: Diagnosis): Pick<RuleMatch, 'lost' | 'change'> {
  const verdictOf = ({ attribution, unearnedPass }: Diagnosis): string =>
    [attribution?.mode, attribution?.cause?.signature, unearnedPass].join(' ');
  const [from = null, to = null] = [before, after].map(
    ({ attribution }) => attribution && blameOf(attribution),
  );
  return {
    lost: from !== null,
    change: verdictOf(before) === verdictOf(after) ? null : { before: from, after: to },
  };
}
