import { prepareBlobFolders } from '@/lib/store/blobs/blobs';
import { exclusively } from '@/lib/store/connection';
import { requestOutdatedDiagnoses } from '@/lib/store/diagnoses';
import { requestOutdatedTraces } from '@/lib/store/live-traces';
import { migrate, type Migration } from '@/lib/store/migrate';
import { findEarlierOriginals } from '@/lib/store/originals';
import { prepareQueues, QUEUES } from '@/lib/store/queue';
import { requestRereading } from '@/lib/store/reread';

/** Makes the tables, the queues and the folders. Any number of processes may do so at once. */
export async function prepareSchema(migrations?: Migration[]): Promise<void> {
  await prepareBlobFolders();
  await exclusively('schema', () => migrate(migrations).then(() => prepareQueues(QUEUES)), { waits: true });
}

/** Brings an open store up to this version, ready for requests and jobs. */
export async function prepareStore(): Promise<void> {
  await prepareSchema();
  await findEarlierOriginals();
  await requestRereading();
  await requestOutdatedTraces();
  await requestOutdatedDiagnoses();
}
