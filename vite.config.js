import { defineConfig } from 'vite';

export default defineConfig({
  base: './',
  publicDir: 'www/public',
  worker: { format: 'es' },
  // The content security policy allows no data: URLs.
  build: { assetsInlineLimit: 0, target: 'es2023' },
});
