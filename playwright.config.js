import { defineConfig } from '@playwright/test';
import { CHROMIUM_ARGS, findBrowser } from './scripts/tools/browsers.js';

const port = Number(process.env.TFC_TEST_PORT ?? 4319);

export default defineConfig({
  testDir: 'tests/browser',
  timeout: 180_000,
  expect: { timeout: 30_000 },
  workers: 2,
  fullyParallel: true,
  forbidOnly: true,
  reporter: 'list',
  use: {
    // A sub-path, and no special headers, as on a static host.
    baseURL: `http://127.0.0.1:${port}/course/tfc/`,
    viewport: { width: 1366, height: 768 },
    serviceWorkers: 'block',
    launchOptions: { executablePath: findBrowser('chromium'), args: CHROMIUM_ARGS },
  },
  webServer: { command: `node tests/browser/host.js ${port}`, port },
});
