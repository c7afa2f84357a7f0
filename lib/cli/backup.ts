import type { Command } from 'commander';
import type { Manifest } from '@/lib/store/backup/manifest';
import { plural } from '@/lib/words/figures';
import { dataOption } from './data-option';

export function addBackupCommands(program: Command): void {
  program
    .command('backup')
    .description('write all that an instance holds to a new folder; the server may be running')
    .argument('<folder>')
    .addOption(dataOption())
    .action(backUp);
  program
    .command('restore')
    .description('fill an empty instance, embedded or on DATABASE_URL, from a backup')
    .argument('<folder>')
    .addOption(dataOption())
    .action(restore);
}

async function backUp(folder: string, { data }: { data: string }): Promise<void> {
  const { withStore } = await import('@/lib/server/attach');
  const { writeBackup } = await import('@/lib/store/backup/write');
  const { manifest, missing } = await withStore(data, () => writeBackup(folder));
  console.log(`Wrote ${contents(manifest)} to ${folder}`);
  if (missing > 0) {
    console.error(
      `The bytes of ${plural(missing, 'upload')} were not found. Check --data and the S3 settings.`,
    );
  }
}

async function restore(folder: string, { data }: { data: string }): Promise<void> {
  const { withStore } = await import('@/lib/server/attach');
  const { restoreInstance } = await import('@/lib/jobs/restore');
  const { readManifest } = await import('@/lib/store/backup/manifest');
  const manifest = await readManifest(folder);
  await withStore(data, () => restoreInstance(folder, manifest), { create: true });
  console.log(`Restored ${contents(manifest)}`);
}

function rowsOf({ tables }: Manifest, table: string): number {
  return tables.find(({ name }) => name === table)?.rows ?? 0;
}

function contents(manifest: Manifest): string {
  return `${plural(rowsOf(manifest, 'Run'), 'run')}, ${plural(rowsOf(manifest, 'Review'), 'review')} and ${plural(manifest.blobs.length, 'kept upload')}`;
}
