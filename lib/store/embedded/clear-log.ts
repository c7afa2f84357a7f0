import { pool } from '../connection';

/**
 * Leaves no earlier state of a row in embedded Postgres's statistics or its write-ahead log. A server's are its
 * operator's to see to. Postgres reuses the log's files without wiping them, so each is passed through and deleted.
 */
export async function clearEmbeddedLog(): Promise<void> {
  const { rowCount } = await pool().query(`SELECT WHERE version() ~* 'emscripten|wasm'`);
  if (rowCount === 0) return;
  await pool().query('VACUUM FULL pg_statistic');
  await pool().query('SET wal_recycle = off');
  try {
    const { rows: files } = await pool().query('SELECT FROM pg_ls_waldir()');
    for (let left = files.length; left > 0; left--) {
      await pool().query('SELECT pg_switch_wal()');
      await pool().query('CHECKPOINT');
    }
  } finally {
    await pool().query('RESET wal_recycle');
  }
}
