// Redacts in place what earlier releases wrote to the database as it came, and clears out the copies that Postgres
// keeps of a changed row. It can be repeated from any point.
import { createScrubber } from '@/lib/import/finish/scrub';
import { KnownSecrets } from '@/lib/import/redact/known';
import { redactRawSpans } from '@/lib/import/tracing/redact-raw';
import { redacted } from '@/lib/settings/redaction';
import { currentSettings } from '@/lib/settings/settings';
import { db, pool, transaction } from './connection';
import { clearEmbeddedLog } from './embedded/clear-log';
import { rewriteBatches } from './live-batches';
import { storableJson } from './packing';
import { touchProject } from './projects';

const TRACES_AT_ONCE = 200;

const OF_PROJECT = '"projectId" = $1';

/** What people typed, and what quotes an upload: each table's key, its columns, and which rows are the project's. */
const TEXTS = [
  { table: 'Bundle', key: 'id', columns: ['name', 'problems', 'notices'], own: OF_PROJECT },
  { table: 'AuditEntry', key: 'sequence', columns: ['detail'], own: OF_PROJECT },
  {
    table: 'Review',
    key: 'sequence',
    columns: ['note', 'edits'],
    own: `"runKey" IN (SELECT key FROM "Run" WHERE ${OF_PROJECT})`,
  },
];

export async function purgeProject(projectId: string): Promise<void> {
  while (await redactSomeTraces(projectId));
  for (const texts of TEXTS) await redactTexts(projectId, texts);
  await transaction((tx) => touchProject(tx, projectId));
  // The planner's statistics hold samples of the rows.
  for (const table of ['LiveBatch', ...TEXTS.map(({ table }) => table)])
    await pool().query(`VACUUM (FULL, ANALYZE) "${table}"`);
  await clearEmbeddedLog();
}

async function redactSomeTraces(projectId: string): Promise<boolean> {
  const traces = await db().liveTrace.findMany({
    where: { projectId, original: true },
    take: TRACES_AT_ONCE,
  });
  const keys = traces.map(({ key }) => key);
  const scrub = createScrubber(currentSettings().redactPatterns);
  const known = new Map(keys.map((key) => [key, new KnownSecrets()]));
  const redact = (some: number[]): Promise<void> =>
    rewriteBatches(some, (spans, key) => redactRawSpans(spans, scrub, known.get(key)));
  await redact(keys);
  // A later batch may have given away a secret that stands in an earlier one.
  await redact(keys.filter((key) => known.get(key)?.size));
  await db().liveTrace.updateMany({ where: { key: { in: keys } }, data: { original: false } });
  return keys.length > 0;
}

async function redactTexts(
  projectId: string,
  { table, key, columns, own }: (typeof TEXTS)[number],
): Promise<void> {
  for (const column of columns) {
    const { rows } = await pool().query<{ key: unknown; value: unknown }>(
      `SELECT ${key} AS key, ${column} AS value FROM "${table}" WHERE ${own} AND ${column}::text NOT IN ('', '[]')`,
      [projectId],
    );
    for (const row of rows) {
      const before = typeof row.value === 'string' ? row.value : storableJson(row.value);
      const after = redacted(before);
      if (after !== before)
        await pool().query(`UPDATE "${table}" SET ${column} = $2 WHERE ${key} = $1`, [row.key, after]);
    }
  }
}
