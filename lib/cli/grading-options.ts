import { InvalidArgumentError, type Command } from 'commander';
import type { Imported } from '@/lib/import/settle';
import { gradeImported, UnfitGrading } from '@/lib/scores/score-choice';
import { awaitsChoice } from '@/lib/trace/grading';
import { plural } from '@/lib/words/figures';
import { WrongCall } from './exit-codes';

export interface GradingOptions {
  score?: string;
  passMark?: number;
  lowerIsBetter?: boolean;
}

export function withGradingOptions(command: Command): Command {
  return command
    .option('--score <name>', 'the named score that counts (default: the source’s own)')
    .option('--pass-mark <number>', 'the score that passes (default: the best end of 0–1)', parsePassMark)
    .option('--lower-is-better', 'pass at the mark or below it');
}

function parsePassMark(text: string): number {
  const mark = Number(text);
  if (text.trim() === '' || !Number.isFinite(mark)) throw new InvalidArgumentError('Give a number.');
  return mark;
}

/** With none of the options the source's grades stand, and a notice counts the runs that need one. */
export function gradeAsAsked(read: Imported, { score, passMark, lowerIsBetter }: GradingOptions): Imported {
  if ((score ?? passMark ?? lowerIsBetter) === undefined) {
    const waiting = read.runs.filter(awaitsChoice).length;
    if (waiting > 0) {
      console.error(
        `Notice: the grader does not say what passes in ${plural(waiting, 'run')}. Choose with --score and --pass-mark.`,
      );
    }
    return read;
  }
  try {
    return gradeImported(read, { scoreName: score, passMark, lowerIsBetter });
  } catch (error) {
    throw error instanceof UnfitGrading ? new WrongCall(error.message) : error;
  }
}
