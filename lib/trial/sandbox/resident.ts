// The first program in a run's sandbox, which starts the others there. With one sandbox for the whole run, a server
// that the agent started is still up for the verifier. It is built into one file, as no package is in its reach.
import { writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { execute, type Launch } from '../capture/execute';
import type { Report } from './sandbox';

const STANDARD_OUTPUT = 1;

export type Order = Pick<Launch, 'name' | 'command' | 'cwd' | 'env' | 'timeoutSeconds'> | 'listen';

/** It blocks while the pipe is full, as `process.stdout` would not, and so holds back a program that prints without end. */
function report(message: Report): void {
  writeFileSync(STANDARD_OUTPUT, `${JSON.stringify(message)}\n`);
}

/** The socket is on the sandbox's own loopback. The proxy takes it over, so no relay stands between the two. */
function listen(): void {
  const server = createServer().listen(0, '127.0.0.1', () =>
    process.send?.('listening', server, {}, () => server.close()),
  );
}

// An agent's `pkill node` is meant for its own programs.
process.title = 'faultline-sandbox';
process.on('message', (order: Order) => {
  if (order === 'listen') return listen();
  const onOutput: Launch['onOutput'] = (stream, chunk) =>
    report({ stream, base64: chunk.toString('base64') });
  // Run by root, tar gives files to their first owners and fails, as the sandbox has no other user.
  const env = { TAR_OPTIONS: '--no-same-owner', ...order.env };
  void execute({ ...order, env, onOutput }).then(report);
});
process.send?.('ready');
