import { defineConfig } from '@playwright/test';
import { CHROMIUM_ARGS, findBrowser, HEADLESS_SHELL } from './scripts/tools/browsers.js';
import { which } from './scripts/tools/shell.js';

const port = Number(process.env.TFC_TEST_PORT ?? 4319);
const executablePath = process.env.CHROME_PATH ?? which(HEADLESS_SHELL) ?? findBrowser('chromium');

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
    launchOptions: { executablePath, args: CHROMIUM_ARGS },
  },
  webServer: { command: `node tests/browser/host.js ${port}`, port },
});
