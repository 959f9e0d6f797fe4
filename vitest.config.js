import { defineConfig } from 'vitest/config';

export default defineConfig({ test: { dir: 'tests/unit', allowOnly: false } });
