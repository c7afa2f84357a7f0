// Files of rows, sent as the browser sends them: one file as it is, and several as a tar.
import { parquetWriteBuffer } from 'hyparquet-writer';
import { expect, it } from 'vitest';
import { db } from '@/lib/store/connection';
import { tarOf } from '@/test/archives';
import { jsonLines } from '@/test/import-files';
import { aRollout } from '@/test/rollout-rows';
import { onEachDatabase, uploadAndWork } from '@/test/store';

onEachDatabase((context) => {
  const send = (name: string, bytes: string | Uint8Array) =>
    uploadAndWork({ projectId: context.projectId, name }, bytes);
  const stored = () => db().run.count({ where: { projectId: context.projectId } });

  it('adds only the new rollouts of a file that has grown, and all of another file', async () => {
    const row = aRollout();
    await send('monday.jsonl', jsonLines([row, row]));
    await send('monday.jsonl', jsonLines([row, row, row]));
    expect(await stored()).toBe(3);
    await send('tuesday.jsonl', jsonLines([row]));
    expect(await stored()).toBe(4);
  });

  it('reads a Parquet table alone and in a folder, and names one that is cut off', async () => {
    const columns = { prompt: ['Tide?', 'Wind?'], completion: ['High', 'West'], reward: [1, 0.5] };
    const columnData = Object.entries(columns).map(([name, data]) => ({ name, data }));
    const table = new Uint8Array(parquetWriteBuffer({ columnData }));
    expect(await send('a.parquet', table)).toMatchObject({ status: 'done', runs: 2, problems: [] });
    const folder = await tarOf([
      ['data/a.parquet', table],
      ['data/b.parquet', table.subarray(0, 40)],
    ]);
    expect(await send('data', folder)).toMatchObject({
      status: 'done',
      problems: [{ path: 'data/b.parquet' }],
    });
    expect(await stored()).toBe(2);
  });
});
