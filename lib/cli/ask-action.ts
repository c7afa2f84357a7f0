import { existsSync } from 'node:fs';
import { LONGEST_QUESTION, questionText, type Question } from '@/lib/analysis/question';
import { STANDINGS } from '@/lib/analysis/standing';
import type { Casebook } from '@/lib/investigate/casebook';
import { answering } from '@/lib/judge/goals';
import type { JudgeOptions } from './analyses';
import { askLines, type AskReport } from './ask-text';
import { WrongCall } from './exit-codes';
import { folderCasebook } from './folder-casebook';
import { judgeOption, judgeRuns } from './judge-action';
import { readRuns, type ReadingOptions } from './read-runs';
import { print } from './terminal';

export interface AskOptions extends ReadingOptions, JudgeOptions {
  json?: boolean;
  out?: string;
}

export async function askOfPaths(text: string, paths: string[], options: AskOptions): Promise<void> {
  if (!questionText.safeParse(text).success)
    throw new WrongCall(`Give a question of ${LONGEST_QUESTION} characters at most.`);
  if (existsSync(text)) throw new WrongCall(`${text} is a path. Give the question first, in quotes.`);
  if (options.judge === undefined)
    throw new WrongCall('ask needs --judge. To have a coding agent answer, use `faultline mcp`.');
  const config = judgeOption(options.judge);

  const imported = await readRuns(paths, options);
  const { out } = options;
  // An estimate reads the file, so as to leave out what is answered, and writes nothing.
  const casebook = await folderCasebook(
    imported,
    options.estimate ? { opinions: out && existsSync(out) ? [out] : [] } : { out },
  );
  const question = await casebook.questions.ask({ text, filter: {}, saved: false, asker: 'faultline ask' });
  if (!question) throw new Error('There are no runs to ask it of.');
  await judgeRuns(
    casebook,
    imported.runs.map(({ id }) => id),
    config,
    options,
    answering(question),
  );
  if (options.estimate) return;

  const report = await reportOf(casebook, question);
  for (const line of options.json ? [JSON.stringify(report)] : askLines(report)) await print(line);
}

async function reportOf(casebook: Casebook, question: Question): Promise<AskReport> {
  const all = { cursor: 0, limit: Infinity };
  const asked = (
    await Promise.all(STANDINGS.map((each) => casebook.questions.runs(question, each, all)))
  ).flat();
  const answers = new Map(asked.map(({ runId, answer }) => [runId, answer]));
  const captions = await casebook.captions([...answers.keys()]);
  const runs = (await casebook.runs()).map(({ id, task, harness, model, outcome }) => ({
    ...{ runId: id, path: captions.get(id)?.path ?? '', task, harness, model, outcome },
    answer: answers.get(id) ?? null,
  }));
  return { id: question.id, text: question.text, rates: await casebook.questions.rates(question), runs };
}
