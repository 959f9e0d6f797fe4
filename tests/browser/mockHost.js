// A static host with a copy of the built site, which a test can change and can make misbehave.
import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { createServer } from 'node:http';
import sirv from 'sirv';
import { test as base } from './page.js';

export const test = base.extend({
  /**
   * `intercept(path, response)` sees each request first, and returns a true value if it has answered it.
   * `stop()` takes the host off the network.
   */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
  host: async ({}, use, info) => {
    const folder = info.outputPath('site');
    cpSync('dist', folder, { recursive: true });
    const files = sirv(folder, { dev: true });
    const server = createServer((request, response) => {
      if (!host.intercept(request.url, response)) files(request, response);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const host = {
      folder,
      url: `http://127.0.0.1:${server.address().port}/`,
      intercept: () => false,
      stop() {
        server.close();
        server.closeAllConnections();
      },
    };
    await use(host);
    host.stop();
  },
  baseURL: ({ host }, use) => use(host.url),
});
