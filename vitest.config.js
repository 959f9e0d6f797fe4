import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { dir: 'tests/unit', allowOnly: false, setupFiles: 'tests/unit/support/setup.js', testTimeout: 120_000 },
});
