import { expect, it } from 'vitest';
import { crashedRuns } from '@/test/crashed-runs';
import { keepUploads, onEachDatabase, uploadAndWork, workAll } from '@/test/store';
import { readBlob } from './blobs/blobs';
import { db } from './connection';
import { LOCAL_REVIEWER } from './projects';
import { applyRetention } from './retention';
import { addReview } from './reviews';
import { listRunIds } from './run-list';

onEachDatabase((context) => {
  it('removes old runs and uploads, but no run that was reviewed or came again', async () => {
    const { projectId } = context;
    keepUploads();
    const old = await uploadAndWork({ projectId }, crashedRuns(4));
    await addReview({ projectId, actor: LOCAL_REVIEWER, admin: true }, 'crash-0', { decision: 'confirm' });
    await uploadAndWork({ projectId }, crashedRuns(1, 7));
    const limit = new Date();
    await uploadAndWork({ projectId }, crashedRuns(1, 7));
    const recent = await uploadAndWork({ projectId }, crashedRuns(2, 3));

    expect([await applyRetention(limit), await applyRetention(limit)]).toEqual([true, false]);
    await workAll();
    expect(await listRunIds(projectId, {})).toEqual(['crash-0', 'crash-3', 'crash-7', 'crash-4']);
    expect(await readBlob(old.id)).toBeNull();
    expect(await readBlob(recent.id)).not.toBeNull();
    expect(
      await db().auditEntry.findFirst({ where: { projectId, action: 'deletion.retention' } }),
    ).toMatchObject({
      detail: expect.stringContaining('2 runs and 1 upload'),
    });
  });
});
