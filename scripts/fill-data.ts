// Fills a new data folder, so that a later release can be tested on this one's data.
// Usage: npx tsx scripts/fill-data.ts FOLDER. It also writes FOLDER/filled.json: a key, and what the routes answered.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { startServer } from '@/test/server';
import { fillInstance } from './fill-instance';

const dataDir = process.argv[2];
if (!dataDir) throw new Error('Name the folder to fill.');
const server = await startServer({ dataDir, env: { FAULTLINE_KEEP_UPLOADS: 'true' } });
const filled = await fillInstance(server.url).finally(() => server.stop());
writeFileSync(path.join(dataDir, 'filled.json'), JSON.stringify(filled, null, 2));
console.log(`Filled ${dataDir}`);
