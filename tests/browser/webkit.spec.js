// WebKitGTK, through its own WebDriver. Playwright can drive only a WebKit that it has patched.
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { which } from '../../scripts/tools/shell.js';
import { tfc } from './page.js';

const PORT = Number(process.env.TFC_TEST_PORT ?? 4319) + 1;

async function send(path, body, method = 'POST') {
  const response = await fetch(`http://127.0.0.1:${PORT}/session${path}`, { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(value.message);
  return value;
}

test('the main path works in WebKit', async ({ baseURL }) => {
  test.skip(!which('WebKitWebDriver') || !which('xvfb-run'), 'SKIPPED: WebKitWebDriver or xvfb-run is not there');
  const driver = spawn('xvfb-run', ['-a', 'WebKitWebDriver', `--port=${PORT}`], { detached: true, stdio: 'ignore' });
  try {
    let session;
    await expect(async () => {
      session = `/${(await send('', { capabilities: {} })).sessionId}`;
    }).toPass({ timeout: 60_000 });
    const run = (work, ...args) => send(`${session}/execute/sync`, { script: `return (${work})(...arguments)`, args });
    const listed = async (collection) => {
      const state = () =>
        run(() => [
          document.body.dataset.state,
          document.body.dataset.collection,
          document.querySelector('[role=alert]')?.textContent ?? '',
        ]);
      await expect.poll(state, { timeout: 120_000 }).toEqual(['ready', collection, '']);
      return run(() =>
        [...document.querySelectorAll('[data-recommendation]')].map((item) => item.dataset.recommendation),
      );
    };
    const follow = (hash) =>
      run((hash) => location.assign(`#${hash}`) ?? document.body.setAttribute('data-state', 'busy'), hash);
    const expected = (...args) => tfc('recommend', ...args, '--set', 'topics=2').map((row) => row.image);

    await send(`${session}/url`, { url: `${baseURL}#user=u004&topics=2` });
    const first = expected('dist/sample.zip', '--user', 'u004');
    expect(await listed('sample')).toEqual(first);
    for (const view of ['data', 'propagation', 'topics', 'tensor']) {
      await follow(`user=u004&topics=2&view=${view}`);
      expect(await listed('sample')).toEqual(first);
    }
    await run(
      (bytes) => {
        const [input, chosen] = [document.querySelector('[data-testid=open-files]'), new DataTransfer()];
        chosen.items.add(new File([Uint8Array.from(bytes)], 'toy.zip'));
        input.files = chosen.files;
        input.dispatchEvent(new Event('change', { bubbles: true }));
      },
      [...readFileSync('dist/toy.zip')],
    );
    await listed('toy.zip');
    await follow('user=U2&topics=2');
    expect(await listed('toy.zip')).toEqual(expected('dist/toy.zip', '--user', 'U2'));

    // In a sandbox, WebKit lets no file of the site pass the content security policy.
    await run(() => {
      document.body.innerHTML = '<iframe sandbox="allow-scripts" src="index.html"></iframe>';
    });
    await send(`${session}/frame`, { id: 0 });
    await expect.poll(() => run(() => document.body?.textContent)).toContain('a sandbox that lacks allow-same-origin');
    await send(session, undefined, 'DELETE');
  } finally {
    process.kill(-driver.pid);
  }
});
