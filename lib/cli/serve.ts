import { InvalidArgumentError, Option, type Command } from 'commander';
import { dataOption } from './data-option';
import { interruption } from './interruption';

interface Options {
  port: number;
  host: string;
  data: string;
  worker: boolean;
  dev?: boolean;
}

const hostOption = (help: string): Option =>
  new Option('--host <address>', help).env('FAULTLINE_HOST').default('127.0.0.1').argParser(parseHost);

export function addServeCommand(program: Command): void {
  program
    .command('serve')
    .description('start the dashboard, its worker and, unless DATABASE_URL is set, an embedded Postgres')
    .addOption(
      new Option('--port <number>', '0 takes any free port').env('PORT').default(3000).argParser(parsePort),
    )
    .addOption(hostOption('on any but loopback, everyone must sign in'))
    .addOption(dataOption())
    .option('--no-worker', 'leave the jobs to `faultline worker`')
    .addOption(new Option('--dev', 'serve the pages from source').hideHelp())
    .action(startServer);
}

export function addWorkerCommand(program: Command): void {
  program
    .command('worker')
    .description('read and diagnose what the servers on DATABASE_URL take in')
    .option('--port <number>', 'serve /api/ready and /metrics there, to anyone', parsePort)
    .addOption(hostOption('the address for --port'))
    .addOption(dataOption())
    .action(startWorker);
}

async function startServer({ port, host, data: dataDir, worker, dev = false }: Options): Promise<void> {
  // Loaded here, so that the other commands start without the database and Next.
  const { serve } = await import('@/lib/server/serve');
  const server = await serve({ port, host, dataDir, worker, dev });
  stopOnSignal(server);
  if (server.setUpToken)
    console.log(`To make the first account, open /set-up and enter the token ${server.setUpToken}`);
  console.log(`Faultline is at ${server.url}\nIts data is in ${dataDir}`);
}

async function startWorker({
  port,
  host,
  data,
}: Pick<Options, 'host' | 'data'> & { port?: number }): Promise<void> {
  const { work } = await import('@/lib/server/serve');
  const worker = await work(data, host, port);
  stopOnSignal(worker);
  console.log(worker.url ? `The worker is at ${worker.url}` : 'The worker is running');
}

function stopOnSignal({ stop }: { stop(): Promise<void> }): void {
  interruption().addEventListener('abort', () => void stop().then(() => process.exit()));
}

/** Node takes an empty host for every address, and the settings take it for loopback, where nobody signs in. */
function parseHost(text: string): string {
  if (text === '') throw new InvalidArgumentError('Expected an address, such as 127.0.0.1.');
  return text;
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError('Expected 0 to 65535.');
  return Number(text);
}
