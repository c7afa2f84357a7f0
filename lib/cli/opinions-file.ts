// The opinions file (docs/opinions.md): JSON Lines, each an analysis of a run or a question. Later lines replace earlier ones.
import { readFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { z } from 'zod';
import type { Analysis } from '@/lib/analysis/analysis';
import { carriedSchema, type TracedAnalysis } from '@/lib/analysis/carried';
import { questionText } from '@/lib/analysis/question';
import type { Problem } from '@/lib/import/importer';
import { tryParseJson } from '@/lib/import/json';
import { decodeText } from '@/lib/import/source/decode';
import { at } from '@/lib/import/values';
import type { KeptQuestion } from '@/lib/investigate/memory-questions';
import { runFilterSchema } from '@/lib/review/run-filter';
import type { Run } from '@/lib/trace/run';
import { traceDigest } from '@/lib/trace/trace-digest';
import { WrongCall } from './exit-codes';

/** Every line states it, so that no process has to be the one that starts the file. */
const VERSION = 1;
const MARK = 'faultlineOpinions';

const analysisLine = z.object({ runId: z.string(), trace: z.string(), analysis: carriedSchema });

const questionLine = z.object({
  question: z.object({
    id: z.string(),
    text: questionText,
    filter: runFilterSchema,
    saved: z.boolean(),
    asker: z.string(),
    runIds: z.array(z.string()),
  }),
});

export interface AnalysisLine extends TracedAnalysis {
  number: number;
}

export interface OpinionsFile {
  path: string;
  lines: AnalysisLine[];
  questions: KeptQuestion[];
  /** One for each line that was left out. */
  problems: Problem[];
}

/** Throws where the file is of another kind altogether, or from a newer Faultline. */
export function readOpinionsFile(path: string): OpinionsFile {
  const file: OpinionsFile = { path, lines: [], questions: [], problems: [] };
  const text = decodeText(readFileSync(path));
  const opensAsOne = new RegExp(String.raw`^[ \t]*\{.*"${MARK}"`, 'm').test(text);
  if (!opensAsOne && text.trim() !== '')
    throw new WrongCall(
      `${path}: not a file of opinions, as \`faultline mcp\` writes it, with one JSON object a line.`,
    );

  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const fault = line.trim() === '' ? null : addLine(file, tryParseJson(line.trim()), index + 1);
    if (fault !== null) file.problems.push({ path, message: `Left out line ${index + 1}: ${fault}.` });
  }
  return file;
}

/** Gives what is wrong with the line, if anything. */
function addLine(file: OpinionsFile, value: unknown, number: number): string | null {
  if (value === undefined) return 'it is not JSON, or was cut short';
  const version = at(value, MARK);
  if (typeof version === 'number' && version > VERSION)
    throw new WrongCall(
      `${file.path}: line ${number} is of version ${version}, and this Faultline reads version ${VERSION}.`,
    );
  if (version !== VERSION) return `it has no "${MARK}": ${VERSION}`;
  const { data, error } = (at(value, 'question') === undefined ? analysisLine : questionLine).safeParse(
    value,
  );
  if (error) return `${error.issues[0]?.path.join('.')}: ${error.issues[0]?.message}`;
  if ('question' in data) file.questions.push(data.question);
  else file.lines.push({ ...data, number });
  return null;
}

export function appendAnalysis(path: string, run: Run, analysis: Analysis): Promise<void> {
  return append(path, {
    runId: run.id,
    trace: traceDigest(run),
    analysis: { ...analysis, outcome: run.outcome },
  });
}

export function appendQuestion(path: string, question: KeptQuestion): Promise<void> {
  return append(path, { question });
}

/** One write to a file that is open for appending, so that the lines of several processes never mix. */
async function append(path: string, line: object): Promise<void> {
  const file = await open(path, 'a+');
  try {
    const { size } = await file.stat();
    const bytesAt = async (position: number): Promise<Buffer> =>
      (await file.read(Buffer.alloc(2), 0, 2, position)).buffer;
    // Windows PowerShell saves a file as UTF-16.
    const encoding = (await bytesAt(0)).toString('utf16le') === '\uFEFF' ? 'utf16le' : 'utf8';
    // A line that a crash or an editor left open must not take this one with it.
    const lead = size > 1 && !(await bytesAt(size - 2)).toString(encoding).endsWith('\n') ? '\n' : '';
    const bytes = Buffer.from(`${lead}${JSON.stringify({ [MARK]: VERSION, ...line })}\n`, encoding);
    const { bytesWritten } = await file.write(bytes);
    if (bytesWritten < bytes.length)
      throw new Error(`Cannot write all of a line to ${path}. Is the disk full?`);
    await file.datasync();
  } finally {
    await file.close();
  }
}
