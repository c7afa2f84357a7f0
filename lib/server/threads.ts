// Threads rather than child processes: when the server is killed, nothing is left holding its data folder.
import { once } from 'node:events';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import type { JobEvent } from '@/lib/jobs/worker';
import { log } from '@/lib/settings/log';
import { threadFile } from '@/lib/settings/package-root';
import type { StoreLocation } from '@/lib/store/connection';
import { requireWritable } from '@/lib/store/data-access';
import type { EmbeddedPostgres } from '@/lib/store/embedded/postgres';
import { endLeases, handBackJobs } from '@/lib/store/queue';

const RESTART_MS = 1000;

export async function startPostgresThread(dataDir: string): Promise<EmbeddedPostgres> {
  requireWritable(path.join(dataDir, 'postgres'), { deep: true });
  const thread = new Worker(threadFile('postgres-thread'), { workerData: dataDir });
  const [url] = (await once(thread, 'message')) as [string];
  // Nothing works without it, and a restart recovers it from its log.
  thread.on('error', (err) => {
    log().fatal({ err }, 'Embedded Postgres stopped. Is the disk full? The next start recovers it.');
    process.exit(1);
  });
  return {
    url,
    async stop() {
      thread.postMessage('stop');
      await once(thread, 'exit');
    },
  };
}

/**
 * Starts the worker, and again whenever it dies, as it does past its memory limit. Returns its stop, which waits for
 * no job: any can be repeated, so those in progress go back to their queues.
 */
export function startWorkerThread(
  location: StoreLocation,
  memoryMb: number,
  onJob: (event: JobEvent) => void,
): () => Promise<void> {
  const running = new Set<string>();
  let thread: Worker | undefined;
  let stopped = false;
  const report = (err: unknown): void =>
    log().error({ err }, 'The worker’s jobs wait until their leases run out.');

  function start(): void {
    if (stopped) return;
    thread = new Worker(threadFile('worker-thread'), {
      workerData: location,
      resourceLimits: { maxOldGenerationSizeMb: memoryMb },
    });
    thread.on('message', (event: JobEvent) => {
      running[event.end ? 'delete' : 'add'](event.id);
      onJob(event);
    });
    thread.on('error', (err) => log().error({ err }, 'The worker stopped, and starts again.'));
    thread.on('exit', () => {
      if (stopped) return;
      void endLeases([...running]).catch(report);
      running.clear();
      setTimeout(start, RESTART_MS);
    });
  }

  start();
  return async () => {
    stopped = true;
    await thread?.terminate();
    if (running.size > 0) await handBackJobs([...running]).catch(report);
  };
}
