import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/find-chromium.js';

/** From an upload to a reviewed run. With the other pages, `npm test` would take over ten minutes on two cores. */
const MAIN = ['main-job.spec.ts', 'run-page.spec.ts'];

export default defineConfig({
  testDir: 'e2e',
  // Each spec file has a server of its own, and two of those fill a small machine. CI has other work beside them.
  workers: process.env.CI ? 1 : 2,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  projects: [
    { name: 'main', testMatch: MAIN, grepInvert: /corpus/ },
    { name: 'pages', testIgnore: MAIN, grepInvert: /corpus/ },
    // `grep` reads the project's name too.
    { name: 'sweeps', grep: /corpus/ },
  ],
  use: {
    viewport: { width: 1440, height: 900 },
    launchOptions: { executablePath: findChromium() },
    actionTimeout: 60_000,
    screenshot: 'only-on-failure',
  },
});
