// The two kinds of process: a server, which has a worker unless told not to, and a worker alone.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { setUpToken } from '@/lib/auth/set-up-token';
import { prepareStore } from '@/lib/jobs/prepare';
import { packageRoot } from '@/lib/settings/package-root';
import { readSettings, type Settings } from '@/lib/settings/settings';
import { sweepScratch } from '@/lib/store/blobs/scratch';
import { closeStore, openStore, pingStore, type StoreLocation } from '@/lib/store/connection';
import { lockDataDir } from '@/lib/store/data-lock';
import { endLeases, hastenJobs } from '@/lib/store/queue';
import { checkReadiness } from '@/lib/store/readiness';
import { errorMessage } from '@/lib/words/errors';
import { publishAddress } from './attach';
import { startMonitor } from './metrics';
import { startPostgresThread, startWorkerThread } from './threads';
import { startWebServer, type WebOptions } from './web';
import { openWorkerPort } from './worker-port';

type Stops = (() => unknown)[];

interface Stoppable {
  stop(): Promise<void>;
}

export interface ServeOptions extends WebOptions {
  dataDir: string;
  worker: boolean;
}

export async function serve({
  dataDir,
  worker,
  ...web
}: ServeOptions): Promise<Stoppable & { url: string; setUpToken: string | null }> {
  // The pages read their settings from the environment too.
  process.env.FAULTLINE_HOST = web.host;
  const settings = readSettings();
  if (!worker && !settings.databaseUrl)
    throw new Error('--no-worker needs DATABASE_URL: only this process can reach embedded Postgres.');
  if (!web.dev && !existsSync(path.join(packageRoot(), '.next', 'BUILD_ID'))) {
    throw new Error('The pages are not built. Run `npm run build` first.');
  }
  return startParts(async (stops) => {
    const location = await startStore(dataDir, settings, stops);
    const monitor = startMonitor();
    if (worker) stops.push(startWorkerThread(location, settings.workerMemoryMb, monitor.job));
    const server = await startWebServer(web, settings, monitor);
    stops.push(server.stop);
    return { url: server.url, setUpToken: await setUpToken() };
  });
}

export async function work(
  dataDir: string,
  host: string,
  port?: number,
): Promise<Stoppable & { url?: string }> {
  const settings = readSettings();
  if (!settings.databaseUrl)
    throw new Error('A worker needs DATABASE_URL. With embedded Postgres, `faultline serve` has its own.');
  return startParts(async (stops) => {
    const location = await startStore(dataDir, settings, stops);
    stops.push(startWorkerThread(location, settings.workerMemoryMb, startMonitor().job));
    const server = port === undefined ? undefined : await openWorkerPort(host, port);
    stops.push(() => server?.stop());
    return { url: server?.url };
  });
}

/** Parts stop in the reverse of their order, also when a later one cannot start. */
async function startParts<Started>(start: (stops: Stops) => Promise<Started>): Promise<Started & Stoppable> {
  const stops: Stops = [];
  async function stop(): Promise<void> {
    for (const step of stops.splice(0).reverse()) await step();
  }
  try {
    return { ...(await start(stops)), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function startStore(dataDir: string, settings: Settings, stops: Stops): Promise<StoreLocation> {
  let { databaseUrl } = settings;
  if (!databaseUrl) {
    stops.push(lockDataDir(dataDir));
    const database = await startPostgresThread(dataDir);
    stops.push(database.stop);
    await publishAddress(dataDir, (databaseUrl = database.url));
  }
  const location = { databaseUrl, dataDir };
  openStore(location);
  stops.push(closeStore);
  await pingStore().catch((error: unknown) => {
    throw new Error(`Cannot connect to the database in DATABASE_URL: ${errorMessage(error)}`);
  });
  await prepareStore();
  await checkReadiness();
  // No other process uses an embedded instance, so all that was in progress has lost its owner.
  if (!settings.databaseUrl) await Promise.all([endLeases(), sweepScratch(0), hastenJobs('discard')]);
  return location;
}
