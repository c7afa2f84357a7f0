// The thread of `faultline mcp PATH...` that holds the runs, and carries out the calls one at a time.
import { parentPort, workerData } from 'node:worker_threads';
import { errorMessage } from '@/lib/words/errors';
import type { Outcome } from '@/lib/mcp/server';
import { EXIT, WrongCall } from './exit-codes';
import type { FolderOptions } from './mcp';
import { openSession, type Order } from './mcp-session';

export interface Folder {
  paths: string[];
  options: FolderOptions;
}

/** The first says how the reading went. Each other answers the oldest order. */
export type Report = { failure: string | null; exitCode: number } | { outcome: Outcome };

const report = (message: Report): void => parentPort?.postMessage(message);

try {
  const { paths, options } = workerData as Folder;
  const carryOut = await openSession(paths, options);
  report({ failure: null, exitCode: Number(process.exitCode ?? EXIT.ok) });
  let turn = Promise.resolve();
  parentPort?.on('message', (order: Order | null) => {
    turn = turn.then(async () => (order ? report({ outcome: await carryOut(order) }) : parentPort?.close()));
  });
} catch (error) {
  report({
    failure: errorMessage(error),
    exitCode: error instanceof WrongCall ? EXIT.wrongCall : EXIT.refused,
  });
}
