// `faultline ask` for people: each run's answer, and then the rates.
import { STANDINGS } from '@/lib/analysis/standing';
import { clipLine } from '@/lib/investigate/listing';
import type { AskedRun } from '@/lib/investigate/question-book';
import type { Rate, Rates } from '@/lib/scores/answer-rates';
import { configurationName } from '@/lib/scores/names';
import type { ScoredRun } from '@/lib/scores/scored-run';
import { formatCount, formatPercent, UNKNOWN } from '@/lib/words/figures';
import { formatRange } from '@/lib/words/rates';
import { columns, printable, styled } from './terminal';

type ReportedRun = AskedRun & Pick<ScoredRun, 'task' | 'harness' | 'model' | 'outcome'> & { path: string };

export interface AskReport {
  id: string;
  text: string;
  rates: Rates;
  runs: ReportedRun[];
}

const LONGEST_QUOTE = 200;

export function askLines({ text, rates, runs }: AskReport): string[] {
  const named = rates.configurations.map((each) => rateRow(printable(configurationName(each)), each));
  const rows = [
    ['harness · model', 'rate of yes', '95% interval', ...STANDINGS],
    ...named,
    ...(named.length > 1 ? [rateRow('all', rates.all)] : []),
  ];
  return [...runs.flatMap(runLines), '', styled('bold', printable(text)), ...columns(rows, [1, 3, 4, 5, 6])];
}

function runLines(run: ReportedRun): string[] {
  const { runId, answer, task, path } = run;
  const head = `${styled('bold', answer?.answer ?? 'unanswered')}  ${printable(`${task ?? path}  ${configurationName(run)}  ${runId}`)}`;
  if (!answer) return [head];
  const { quote, why } = answer;
  const cited =
    quote && `${printable(quote.artifact ?? quote.spanId ?? '')}: “${clipLine(quote.text, LONGEST_QUOTE)}”`;
  return [head, `  ${printable(why)}`, ...(cited ? [styled('dim', `  ${cited}`)] : [])];
}

function rateRow(name: string, counts: Rate): string[] {
  const { rate } = counts;
  const figures = STANDINGS.map((standing) => formatCount(counts[standing]));
  return [name, formatPercent(rate?.value ?? null), rate ? formatRange(rate) : UNKNOWN, ...figures];
}
