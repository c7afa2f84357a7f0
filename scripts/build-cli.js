// Bundles the command line, its and the server's threads and the library into dist/. Packages stay outside the bundle.
import { rmSync } from 'node:fs';
import { build } from 'esbuild';
import './engine-version.js';

rmSync('dist', { recursive: true, force: true });
await build({
  entryPoints: [
    'lib/cli/main.ts',
    'lib/cli/mcp-thread.ts',
    'lib/server/postgres-thread.ts',
    'lib/server/worker-thread.ts',
    'lib/library/index.ts',
  ],
  entryNames: '[name]',
  outdir: 'dist',
  bundle: true,
  splitting: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  target: 'node20.19',
  logLevel: 'warning',
});
// This one runs inside a trial's sandbox, where no package can be reached.
await build({
  entryPoints: ['lib/trial/sandbox/resident.ts'],
  outfile: 'dist/sandbox.cjs',
  bundle: true,
  platform: 'node',
  target: 'node20.19',
  logLevel: 'warning',
});
