import { defineConfig } from 'vite';

/**
 * A sandboxed frame has no origin, so it could not load a style sheet marked `crossorigin` to show its message.
 * @type {import('vite').Plugin}
 */
const plainStyleSheet = {
  name: 'plain-style-sheet',
  transformIndexHtml: (html) => html.replace('rel="stylesheet" crossorigin', 'rel="stylesheet"'),
};

export default defineConfig({
  base: './',
  publicDir: 'www/public',
  plugins: [plainStyleSheet],
  worker: { format: 'es' },
  // The content security policy allows no data: URLs.
  build: { assetsInlineLimit: 0, target: 'es2023' },
});
