import { setTimeout as sleep } from 'node:timers/promises';
import { InvalidArgumentError, type Command } from 'commander';
import type { Problem } from '@/lib/import/importer';
import { filesWithProblems } from '@/lib/import/problems';
import { formatCount, plural } from '@/lib/words/figures';
import { ServerAway } from './exchange';
import { EXIT } from './exit-codes';
import { namingOf, requirePaths, withLabelOptions, type LabelOptions } from './read-runs';
import { printNotice, printProblem } from './remarks';
import { LOCAL_SERVER, serverOption } from './server-options';
import { print, printable } from './terminal';
import {
  BundleRefused,
  replaceTable,
  uploadParcel,
  type Destination,
  type Parcel,
  type UploadResult,
} from './upload-client';
import { FileChanged, parcelsOf } from './upload-parcels';
import { Watched } from './upload-watch';

interface Options extends LabelOptions {
  server: URL;
  project?: string;
  watch?: boolean;
  interval: number;
  replace?: boolean;
  json?: boolean;
}

/** Sends a bundle, prints what came of it, and gives the files that were refused. */
type Send = (parcel: Parcel) => Promise<Problem[]>;

const LONGEST_INTERVAL_SECONDS = 86_400;

export function addUploadCommand(program: Command): void {
  const command = program
    .command('upload')
    .description('send runs to a server, with FAULTLINE_API_KEY where it needs one')
    .argument('<path...>', 'files, folders or archives')
    .addOption(serverOption("the server's address").default(new URL(LOCAL_SERVER), LOCAL_SERVER))
    .option('--project <id>', 'the project that gets the runs')
    .option('--watch', 'keep sending the runs that change, until interrupted')
    .option('--interval <seconds>', 'how often --watch looks for changes', parseInterval, 5)
    .option('--replace', 'a table with no run ids corrects the last one of its name')
    .option('--json', 'print one JSON line a bundle');
  withLabelOptions(command).action(upload);
}

async function upload(paths: string[], options: Options): Promise<void> {
  requirePaths(paths);
  const { server, project } = options;
  const destination = { server, project, ...namingOf(options), key: process.env.FAULTLINE_API_KEY };
  const send: Send = (parcel) => sendAndReport(destination, parcel, options);
  const refused = options.watch
    ? await watch(paths, send, options.interval * 1000)
    : await sendOnce(paths, send);
  if (refused) process.exitCode = EXIT.refused;
}

async function sendOnce(paths: string[], send: Send): Promise<boolean> {
  let refused = false;
  const parcels = parcelsOf(paths, (problem) => {
    printProblem(problem);
    refused = true;
  });
  for (const parcel of parcels) refused = (await send(parcel)).length > 0 || refused;
  return refused;
}

/** Whether a file still stands refused at the end. One that was caught half written is forgiven once it comes in. */
async function watch(paths: string[], send: Send, intervalMs: number): Promise<boolean> {
  const stop = new AbortController();
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => stop.abort());
  const watched = paths.map((path) => ({ source: new Watched(path), refused: new Set<string>() }));
  console.error('Watching for changes. Ctrl+C sends the last of them, and stops.');

  for (let lastFailure = ''; ;) {
    const isLast = stop.signal.aborted;
    try {
      for (const { source, refused } of watched) await sendChanges(source, refused, send, !isLast);
      lastFailure = '';
    } catch (error) {
      if (isLast || !(error instanceof ServerAway || error instanceof FileChanged)) throw error;
      if (error.message !== lastFailure) console.error(`${printable(error.message)} Trying again.`);
      lastFailure = error.message;
    }
    if (isLast) return watched.some(({ refused }) => refused.size > 0);
    await sleep(intervalMs, undefined, { signal: stop.signal }).catch(() => undefined);
  }
}

async function sendChanges(
  source: Watched,
  refused: Set<string>,
  send: Send,
  mayWait: boolean,
): Promise<void> {
  const batch = source.look(mayWait);
  if (batch?.parcel) {
    const problems = await send(batch.parcel);
    for (const path of refused) {
      if (batch.paths.some((sent) => `${sent}/`.startsWith(`${path}/`) || path.startsWith(`${sent}/`)))
        refused.delete(path);
    }
    for (const { path } of problems) refused.add(path);
  }
  batch?.settle();
}

async function sendAndReport(
  destination: Destination,
  parcel: Parcel,
  { json, replace }: Options,
): Promise<Problem[]> {
  let result: UploadResult;
  try {
    result = await uploadParcel(destination, parcel);
  } catch (error) {
    if (!(error instanceof BundleRefused)) throw error;
    const problem = { path: parcel.name, message: error.message };
    printProblem(problem);
    return [problem];
  }
  result.problems.forEach(printProblem);
  for (const { path, message } of result.replaceable) {
    const replaced = replace && (await replaceTable(destination, result.id, path));
    result.notices.push({
      path,
      message: replaced
        ? `It replaced the earlier table: ${plural(replaced.merged, 'row')} in both, ${formatCount(replaced.removed)} removed.`
        : `${message} To replace the earlier table, send it again with --replace.`,
    });
    if (replaced) result.added = Math.max(0, result.added - replaced.merged);
  }
  if (replace) result.replaceable = [];
  result.notices.forEach(printNotice);
  await print(json ? JSON.stringify(result) : summaryOf(result));
  return result.problems;
}

function summaryOf({ name, runs, added, problems, notices }: UploadResult): string {
  const refused = problems.length > 0 ? `, ${filesWithProblems(problems)} not read in full` : '';
  const noted = notices.length > 0 ? `, ${plural(notices.length, 'notice')}` : '';
  return `${printable(name)}: ${plural(runs, 'run')}, ${formatCount(added)} new${refused}${noted}`;
}

function parseInterval(text: string): number {
  const seconds = Number(text);
  if (!(seconds > 0 && seconds <= LONGEST_INTERVAL_SECONDS)) {
    throw new InvalidArgumentError(`Expected more than 0, and at most ${LONGEST_INTERVAL_SECONDS}.`);
  }
  return seconds;
}
