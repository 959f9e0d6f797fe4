/** Serves the page from its sources, and updates it in the browser whenever a file in www/ or src/ is saved. */
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { buildAssets } from './site/build.js';
import { main, ROOT, run, say } from './tools/shell.js';

/** Vite injects styles inline during development, which the page's content security policy forbids. @type {import('vite').Plugin} */
const allowInlineStyles = {
  name: 'allow-inline-styles',
  transformIndexHtml: (html) => html.replace("default-src 'self';", "$& style-src 'self' 'unsafe-inline';"),
};

/** Each rebuild gets its own process, because Node would keep the previous reader module in its import cache. */
const rebuild = () => run(process.execPath, [import.meta.filename, '--assets-only']);

await main(async () => {
  const { values } = parseArgs({ options: { port: { type: 'string' }, 'assets-only': { type: 'boolean' } } });
  await buildAssets('quick');
  if (values['assets-only']) return;
  const { createServer } = await import('vite');
  const server = await createServer({
    root: ROOT,
    appType: 'mpa',
    clearScreen: false,
    plugins: [allowInlineStyles],
    // Without these entries, Vite would find the workers' dependencies late and reload the page in mid-use.
    optimizeDeps: { entries: ['index.html', 'www/**/*.worker.ts'] },
    server: {
      host: '127.0.0.1',
      port: Number(values.port ?? 5173),
      watch: { ignored: ['target', 'dist', 'lib'].map((folder) => join(ROOT, folder, '**')) },
    },
  });
  let rebuilding = Promise.resolve();
  server.watcher.on('change', (path) => {
    if (!path.endsWith('.rs')) return;
    rebuilding = rebuilding.then(rebuild).then(
      () => server.ws.send({ type: 'full-reload' }),
      () => say('The build failed. It runs again when a Rust file is saved.'),
    );
  });
  (await server.listen()).printUrls();
});
