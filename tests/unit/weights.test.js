// The build's download of MobileNet's weights, against a local hub and a local proxy that both refuse it.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';

const SCRIPT = "await (await import('./scripts/site/weights.js')).findWeights()";

/** Runs the download with an empty cache. Returns its messages, and the servers that it reached. */
async function download(variables) {
  const reached = [];
  const hub = createServer().on('connection', (socket) => {
    reached.push('hub');
    socket.end('This is not TLS.');
  });
  const proxy = createServer().on('connect', (request, socket) => {
    reached.push(request.url === `127.0.0.1:${hub.address().port}` ? 'proxy' : request.url);
    socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
  });
  const cache = mkdtempSync(join(tmpdir(), 'tfc-weights-'));
  onTestFinished(() => {
    for (const server of [hub, proxy]) server.close();
    rmSync(cache, { recursive: true });
  });
  for (const server of [hub, proxy]) await once(server.listen(0, '127.0.0.1'), 'listening');
  const env = {
    TFC_TOOLS: cache,
    HF_ENDPOINT: `https://127.0.0.1:${hub.address().port}`,
    HTTPS_PROXY: `http://127.0.0.1:${proxy.address().port}`,
    ...variables,
  };
  const { stderr } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', SCRIPT], { env });
  return { messages: stderr, reached };
}

test('the download goes through HTTPS_PROXY, and reports its refusal', async () => {
  const { messages, reached } = await download({ HF_HUB_OFFLINE: '0' });
  expect(reached).toEqual(['proxy']);
  expect(messages).toMatch(/could not be downloaded \(.*407.*\), so the site will lack/);
});

test('NO_PROXY exempts a host from the proxy', async () => {
  expect((await download({ NO_PROXY: '127.0.0.1' })).reached).toEqual(['hub']);
});

test.each(['1', 'TRUE', 'yes', 'On'])('with HF_HUB_OFFLINE=%s nothing is requested', async (value) => {
  const { messages, reached } = await download({ HF_HUB_OFFLINE: value });
  expect(reached).toEqual([]);
  expect(messages).toContain('(HF_HUB_OFFLINE is set), so the site will lack the descriptor mobilenet');
});
