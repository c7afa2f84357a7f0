import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/find-chromium.js';

export default defineConfig({
  testDir: 'e2e',
  // Each spec file has a server of its own, and two of those fill a small machine. CI has other work beside them.
  workers: process.env.CI ? 1 : 2,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    launchOptions: { executablePath: findChromium() },
    actionTimeout: 60_000,
    screenshot: 'only-on-failure',
  },
});
