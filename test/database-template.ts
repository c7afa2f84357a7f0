// Making an empty embedded database takes seconds, so the tests that are not about a first start copy one.
import { cpSync, existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { PGlite } from '@electric-sql/pglite';

/** Among the packages, so that it goes when they are installed again. */
const TEMPLATE = path.resolve(import.meta.dirname, '../node_modules/.cache/faultline/postgres');

export async function putEmptyDatabase(dataDir: string) {
  if (!existsSync(TEMPLATE)) {
    mkdirSync(path.dirname(TEMPLATE), { recursive: true });
    const draft = mkdtempSync(`${TEMPLATE}-`);
    await (await PGlite.create(draft)).close();
    // Another worker may have made it meanwhile.
    if (existsSync(TEMPLATE)) rmSync(draft, { recursive: true });
    else renameSync(draft, TEMPLATE);
  }
  cpSync(TEMPLATE, path.join(dataDir, 'postgres'), { recursive: true });
}
