// `faultline mcp PATH...`. Reading runs blocks a thread for as long as it takes, and a client that gets no answer gives
// up. So this thread only speaks the protocol, and another holds the runs, with a heap as large as the machine allows.
import { once } from 'node:events';
import { accessSync, appendFileSync, constants, existsSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { JUDGE_NAME } from '@/lib/analysis/analysis';
import { TOOLS } from '@/lib/investigate/tools/all';
import { investigatorName } from '@/lib/mcp/investigator-name';
import { failed, mcpServer, type Call, type Outcome } from '@/lib/mcp/server';
import { threadFile } from '@/lib/settings/package-root';
import { errorMessage } from '@/lib/words/errors';
import { gatherAnalyses } from './analyses';
import { EXIT, WrongCall } from './exit-codes';
import { largestHeapMb } from './heap';
import { DEFAULT_OUT, type FolderOptions } from './mcp';
import type { Order } from './mcp-session';
import type { Folder, Report } from './mcp-thread';
import { readOpinionsFile } from './opinions-file';
import { namingOf, requirePaths } from './read-runs';
import { printable } from './terminal';

/** Clients commonly give a call a minute. */
const LONGEST_WAIT_MS = 45_000;

const STILL_READING = { text: 'The runs are still being read. Make the same call again.', isError: true };

export async function serveFolder(paths: string[], options: FolderOptions): Promise<void> {
  await requireRightCall(paths, options);
  const runs = startThread({ paths, options: { ...options, out: path.resolve(options.out) } });
  const call = ({ tool, input, client }: Call): Promise<Outcome> =>
    runs.ask({
      tool: tool.name,
      input,
      investigator: investigatorName(options.name ?? client),
    });

  const transport = new StdioServerTransport();
  serveStdio(() => mcpServer({ tools: TOOLS, call }), { transport });
  const { onclose } = transport;
  await new Promise<void>((resolve) => (transport.onclose = resolve));
  onclose?.();
  await runs.end();
}

/** All that can be told without reading a run. A client shows why a server would not start. */
async function requireRightCall(paths: string[], options: FolderOptions): Promise<void> {
  const { out, rules, opinions = [], name } = options;
  requirePaths([...paths, ...opinions]);
  namingOf(options);
  if (name?.trim().toLowerCase() === JUDGE_NAME)
    throw new WrongCall(`--name ${JUDGE_NAME} is the built-in judge’s.`);
  await gatherAnalyses([], { rules });
  // A file that nobody asked for is made by the first diagnosis, so that an agent that only reads leaves nothing behind.
  // So is one among the runs, where other commands would refuse it for being empty.
  const file = path.resolve(out);
  const isAmongRuns = paths.some((each) => file.startsWith(path.resolve(each) + path.sep));
  if ((out === DEFAULT_OUT || isAmongRuns) && !existsSync(file) && existsSync(path.dirname(file)))
    return accessSync(path.dirname(file), constants.W_OK);
  appendFileSync(out, '');
  readOpinionsFile(out);
}

interface Runs {
  ask(order: Order): Promise<Outcome>;
  /** It lets a call that is under way finish what it writes. */
  end(): Promise<void>;
}

function startThread(folder: Folder): Runs {
  const thread = new Worker(threadFile('mcp-thread'), {
    workerData: folder,
    resourceLimits: { maxOldGenerationSizeMb: largestHeapMb() },
    stdout: true,
  });
  thread.stdout.pipe(process.stderr);
  const exited = new Promise((resolve) => thread.once('exit', resolve));
  const waiting: ((outcome: Outcome) => void)[] = [];
  let isRead = false;
  let failure: Outcome | undefined;

  // The server stays up to say why: an agent is shown a tool's reply, and never standard error.
  function fail(message: string, exitCode: number): void {
    console.error(`faultline: ${printable(message)}`);
    process.exitCode = exitCode;
    failure = failed(message, 'Faultline has no runs to show. Tell the user why.');
    for (const answer of waiting.splice(0)) answer(failure);
  }

  thread.on('error', (error) => fail(errorMessage(error), EXIT.refused));
  thread.on('message', (report: Report) => {
    if ('outcome' in report) return waiting.shift()?.(report.outcome);
    if (report.failure !== null) return fail(report.failure, report.exitCode);
    process.exitCode = report.exitCode;
    isRead = true;
  });
  const settled = once(thread, 'message').catch(() => undefined);

  return {
    async ask(order) {
      if (!isRead) await Promise.race([settled, sleep(LONGEST_WAIT_MS, undefined, { ref: false })]);
      if (failure || !isRead) return failure ?? STILL_READING;
      thread.postMessage(order);
      return new Promise((resolve) => waiting.push(resolve));
    },
    async end() {
      if (isRead) thread.postMessage(null);
      else await thread.terminate();
      await exited;
    },
  };
}
