import { z } from 'zod';
import type { Question } from '@/lib/analysis/question';
import { STANDINGS, type Standing } from '@/lib/analysis/standing';
import { queryString } from '@/lib/review/run-filter';
import type { Rates } from '@/lib/scores/answer-rates';
import { configurationName } from '@/lib/scores/names';
import { formatCount, plural } from '@/lib/words/figures';
import { rateText } from '@/lib/words/rates';
import { HOW_TO_ANSWER } from '../answering';
import { clipLine, cursorInput, goOn, leadingLines, offsetOf, row } from '../listing';
import type { AskedRun } from '../question-book';
import { sizeOf, type Reply, type Section } from '../reply';
import { tool, type Context } from '../tool';
import { questionIdInput, requireQuestion } from './answer-question';

/** Each costs a count of all its runs. */
const MOST_QUESTIONS = 10;
const MOST_RUNS = 100;

const input = z.object({
  questionId: questionIdInput.nullish(),
  show: z
    .enum([...STANDINGS, 'rates'])
    .nullish()
    .describe('With questionId: which runs to list (default `unanswered`), or the rates alone'),
  cursor: cursorInput,
});

export const listQuestions = tool({
  name: 'list_questions',
  description:
    'List the questions that are asked across runs. With questionId: its rate of yes for each harness and model, and the runs that wait for an answer.',
  input,
  role: 'viewer',
  async run({ questionId, show, cursor }, context) {
    if (!questionId) return allQuestions(cursor, context);
    const question = await requireQuestion(context.casebook, questionId);
    const rates = await context.casebook.questions.rates(question);
    const asked = { heading: `question ${question.id}`, text: question.text };
    const within = { ...context, room: context.room - sizeOf(asked) };
    const { data = [], note } =
      show === 'rates'
        ? ratePage(rates, cursor, within.room)
        : await runPage(question, rates, show ?? 'unanswered', cursor, within);
    return {
      data: [asked, ...data],
      note: `${plural(rates.all.runs, 'run')}, ${rateText(rates.all)}. ${note ?? ''}`.trim(),
    };
  },
});

type Cursor = z.output<typeof cursorInput>;

const rest = (next: number, total: number): string =>
  next < total ? `${formatCount(total - next)} more. ${goOn('list_questions', next)}` : '';

async function allQuestions(cursor: Cursor, { casebook: { questions }, room }: Context): Promise<Reply> {
  const all = await questions.list();
  if (all.length === 0) return { note: 'No question has been asked. ask_question asks one.' };
  const offset = offsetOf(cursor, all.length);
  const each: string[] = [];
  for (const question of all.slice(offset, offset + MOST_QUESTIONS)) {
    const filter = clipLine(queryString(question.filter).slice(1), 200) || 'all runs';
    const rate = rateText((await questions.rates(question)).all);
    each.push(row(question.id, question.text, filter + (question.saved ? ', saved' : ''), rate));
  }
  const heading = 'id | question | filter | answers';
  const lines = leadingLines(each, room - sizeOf({ heading, text: '' }));
  const note = `${plural(all.length, 'question')}. Give a questionId for its rates and runs.`;
  return {
    data: [{ heading, text: lines.join('\n') }],
    note: `${note} ${rest(offset + lines.length, all.length)}`.trim(),
  };
}

function rateSection({ configurations }: Rates, offset: number, room: number): Section & { count: number } {
  const heading = 'harness · model | answers (the rate is of yes among yes and no)';
  const lines = leadingLines(
    configurations.slice(offset).map((each) => row(clipLine(configurationName(each), 200), rateText(each))),
    room - sizeOf({ heading, text: '' }),
  );
  return { heading, text: lines.join('\n'), count: lines.length };
}

function ratePage(rates: Rates, cursor: Cursor, room: number): Reply {
  const { length } = rates.configurations;
  const offset = offsetOf(cursor, length);
  const section = rateSection(rates, offset, room);
  return { data: [section], note: rest(offset + section.count, length) };
}

async function runPage(
  question: Question,
  rates: Rates,
  standing: Standing,
  cursor: Cursor,
  { casebook, room }: Context,
): Promise<Reply> {
  const total = rates.all[standing];
  const offset = offsetOf(cursor, total);
  const hasRates = offset === 0 && rates.all.unanswered < rates.all.runs;
  const rated = hasRates ? [rateSection(rates, 0, total === 0 ? room : room / 4)] : [];
  const notes: string[] = rated.flatMap(({ count }) =>
    count < rates.configurations.length ? '"show": "rates" gives the other rates.' : [],
  );
  if (total === 0) return { data: rated, note: [`No run is listed as ${standing}.`, ...notes].join(' ') };

  const heading =
    standing === 'unanswered' ? 'ids of runs that wait' : `${standing}: run id | place | quote | why | by`;
  const runs = await casebook.questions.runs(question, standing, { cursor: offset, limit: MOST_RUNS });
  const left = room - [...rated, { heading, text: '' }].reduce((used, each) => used + sizeOf(each), 0);
  const lines = leadingLines(runs.map(lineOf), left);
  const next = offset + lines.length;
  if (standing !== 'unanswered') notes.push(rest(next, total));
  else {
    notes.push(HOW_TO_ANSWER);
    // An answered run leaves this list, so a cursor would then skip as many.
    if (next < total)
      notes.push(
        `${formatCount(total - next)} more: answer these and call again with no cursor, or pass them by with "cursor": "${next}".`,
      );
  }
  return { data: [...rated, { heading, text: lines.join('\n') }], note: notes.join(' ') };
}

function lineOf({ runId, answer }: AskedRun): string {
  if (!answer) return runId;
  const { quote, why, author } = answer;
  const cited = quote
    ? [clipLine(quote.artifact ?? quote.spanId ?? ''), clipLine(quote.text, 200)]
    : ['-', '-'];
  return row(runId, ...cited, clipLine(why, 200), clipLine(author, 60));
}
