// What a panel of judges can be asked of a run.
import { z } from 'zod';
import { JUDGE_NAME, opinionBy, type Analysis } from '@/lib/analysis/analysis';
import { answerAnalysis, answerTo, type Question } from '@/lib/analysis/question';
import { BEYOND_THE_JUDGE } from '@/lib/diagnose/coverage';
import { ANSWERING } from '@/lib/investigate/answering';
import type { Case } from '@/lib/investigate/casebook';
import { INSTRUCTIONS } from '@/lib/investigate/instructions';
import type { Section } from '@/lib/investigate/reply';
import { Refusal, type Tool } from '@/lib/investigate/tool';
import { answerQuestion } from '@/lib/investigate/tools/answer-question';
import { submitDiagnosis } from '@/lib/investigate/tools/submit-diagnosis';
import { MODES } from '@/lib/taxonomy/modes';
import { countAnswers, countVotes, type Ballot } from './vote';

export interface Goal {
  instructions: string;
  /** Given before the brief. */
  preface: Section[];
  /** The one tool that stores anything. A call that it takes ends the investigation. */
  finish: Tool;
  /** Its inputs that the judge cannot choose, beside the run. */
  pins: Record<string, string>;
  /** Its inputs that a judge is told of more strictly than they are checked. A small model leaves out all that is optional. */
  demands: z.ZodRawShape;
  takes(opened: Case): boolean;
  /** Null where the ballots leave nothing to store. */
  count(ballots: readonly Ballot[]): Analysis | null;
}

const authorOf = (ballots: readonly Ballot[]): string => ballots.map(({ judge }) => judge).join(', ');

const OPEN_MODES = MODES.map(({ id }) => id).filter((id) => !(id in BEYOND_THE_JUDGE));

const chain = submitDiagnosis.input.shape.chain as z.ZodDefault<z.ZodArray>;

export const DIAGNOSING: Goal = {
  instructions: INSTRUCTIONS,
  preface: [],
  finish: {
    ...submitDiagnosis,
    run(input, context) {
      const beyond = Object.entries(BEYOND_THE_JUDGE).find(([mode]) => mode === input.mode);
      if (beyond) throw new Refusal(`Nothing was stored. Only a reviewer may name this mode. ${beyond[1]}`);
      return submitDiagnosis.run(input, context);
    },
  },
  pins: {},
  demands: {
    mode: z.enum(OPEN_MODES).describe('One of that side’s modes. Ignored for `undetermined`'),
    chain: chain.unwrap().describe(chain.description ?? ''),
  },
  takes({ view: { run }, diagnosis: { attribution } }) {
    if (!attribution || run.ending.kind === 'cancelled' || run.ending.kind === 'open') return false;
    // These would outrank the judge, so asking would be waste.
    return attribution.basis !== 'recorded' && attribution.basis !== 'proved';
  },
  count: (ballots) => ({ ...opinionBy(JUDGE_NAME, countVotes(ballots)), author: authorOf(ballots) }),
};

export function answering(question: Pick<Question, 'id' | 'text'>): Goal {
  return {
    instructions: ANSWERING,
    preface: [{ heading: 'the question', text: question.text }],
    finish: answerQuestion,
    pins: { questionId: question.id },
    demands: {},
    takes: ({ analyses }) => !answerTo(analyses, question),
    count(ballots) {
      const body = countAnswers(ballots);
      return body && answerAnalysis(question, authorOf(ballots), body);
    },
  };
}
