// The site works on any static host, also offline, whatever the host does to its files.
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { writeServiceWorker } from '../../scripts/site/bundle.js';
import { test } from './mockHost.js';
import { expect, openFiles, press, recommended, saved, setFragment, settled, visit } from './page.js';

/** The site's extensions that every version of IIS serves as it is installed. */
const KNOWN_TO_IIS = ['', '.html', '.js', '.css', '.svg', '.txt', '.zip', '.bin'];
const LOGIN_PAGE = '<title>Log in to the network</title>';

const redirect = (from, to) => (path, response) => path === from && response.writeHead(302, { location: to }).end();
const refuseUnknown = (path, response) => !KNOWN_TO_IIS.includes(extname(path)) && response.writeHead(404).end();
const pageOf = (host) => readFileSync(join(host.folder, 'index.html'), 'utf8');
const answerPage = (response, html) => response.writeHead(200, { 'content-type': 'text/html' }).end(html);

const HOSTS = {
  'does nothing special': () => () => false,
  'redirects the folder to index.html': () => redirect('/', '/index.html'),
  'redirects index.html to the folder': () => redirect('/index.html', '/'),
  'refuses to list the folder': () => (path, response) => path === '/' && response.writeHead(403).end(),
  'refuses unknown extensions': () => refuseUnknown,
  'adds a line to the page': (host) => (path, response) =>
    /^\/(index\.html)?$/.test(path) && answerPage(response, `${pageOf(host)}<!-- Served at ${performance.now()} -->`),
};

async function saveOfflineCopy(page, outcome = 'The offline copy is ready.') {
  await page.goto('index.html#data=sample');
  await expect(page.getByText(outcome)).toBeVisible({ timeout: 120_000 });
}

async function comeBack(page, address) {
  await page.goto('about:blank');
  await page.goto(address);
  await settled(page);
}

test.describe('with its service worker', () => {
  test.use({ serviceWorkers: 'allow' });

  for (const [habit, intercept] of Object.entries(HOSTS)) {
    test(`after one visit to a host that ${habit}, the site works with the host gone`, async ({ page, host }) => {
      host.intercept = intercept(host);
      await saveOfflineCopy(page);
      host.stop();
      await comeBack(page, './#view=propagation&image=violin.webp');
      await expect
        .poll(() => page.locator('.subject > .picture img').evaluate((image) => image.naturalWidth))
        .toBeGreaterThan(0);
      await comeBack(page, 'index.html#story=rank');
      expect(await recommended(page)).toHaveLength(3);
      await openFiles(page, 'dist/toy.zip');
      expect((await recommended(page)).length).toBeGreaterThan(0);
    });
  }

  test('a page of another version is not kept as the offline copy', async ({ page, host }) => {
    const other = pageOf(host).replace(/assets\/[\w-]+\.css/, 'assets/other.css');
    host.intercept = (path, response) => path === '/index.html' && answerPage(response, other);
    await visit(page);
    await expect(page.getByText('The offline copy failed.')).toBeVisible();
  });

  for (const firstTab of ['closed', 'still open']) {
    test(`a visitor whom version 0.2.0 locked out recovers, with the first tab ${firstTab}`, async ({
      context,
      page,
      host,
    }) => {
      host.intercept = redirect('/', '/index.html');
      copyFileSync('tests/fixtures/service-worker-0.2.0.js', join(host.folder, 'service-worker.js'));
      const first = await context.newPage();
      await saveOfflineCopy(first);
      if (firstTab === 'closed') await first.close();
      await expect(page.goto('./')).rejects.toThrow('ERR_FAILED');
      await writeServiceWorker(host.folder);
      // A visit that fails makes the browser look for a new worker.
      await expect(() => comeBack(page, './#data=sample')).toPass({ intervals: [3000], timeout: 120_000 });
      expect(await recommended(page)).toHaveLength(10);
    });
  }

  test('an update waits until no page of the old version is open', async ({ page, host }) => {
    await saveOfflineCopy(page);
    writeFileSync(join(host.folder, 'index.html'), pageOf(host).replace('<title>', '<title>New '));
    await writeServiceWorker(host.folder);
    await page.reload();
    await expect(page.getByText('A newer version is ready')).toBeVisible({ timeout: 120_000 });
    await page.reload();
    await expect(page).toHaveTitle('TFC Workbench');
    await expect(async () => {
      await page.goto('about:blank');
      await page.waitForTimeout(1000);
      await page.goto('./');
      expect(await page.title()).toBe('New TFC Workbench');
    }).toPass();
  });

  test('after a release has replaced MobileNet, an open tab says so', async ({ page, host }) => {
    await saveOfflineCopy(page);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    writeFileSync(join(host.folder, 'index.html'), pageOf(host).replace('<title>', '<title>New '));
    await writeServiceWorker(host.folder);
    host.intercept = (path, response) => path.includes('mobilenet-') && response.writeHead(404).end();
    await setFragment(page, 'view=propagation&descriptor=mobilenet', 'error');
    await expect(page.getByRole('alert')).toContainText('with status 404');
    await expect(page.getByText('A newer version is ready')).toBeVisible({ timeout: 120_000 });
  });

  test('the worker does not keep a wrong copy of MobileNet’s weights', async ({ page, host }) => {
    await saveOfflineCopy(page);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await expectRecovery(page, host, 'mobilenet-weights', () => LOGIN_PAGE);
  });
});

test('on a host that refuses unknown extensions, MobileNet runs and a renamed project file opens', async ({
  page,
  host,
}) => {
  host.intercept = refuseUnknown;
  await visit(page, 'descriptor=mobilenet');
  await openFiles(page, 'dist/toy.zip');
  await setFragment(page, 'view=propagation&descriptor=mobilenet');
  await expect(page.locator('.barcode')).toContainText('576 features');
  const project = await saved(page, 'Save project');
  for (const name of ['week.tfc', 'week.zip']) writeFileSync(join(host.folder, name), project);
  await setFragment(page, 'project=week.tfc', 'error');
  await expect(page.getByRole('alert')).toContainText('rename it to end in .zip');
  await comeBack(page, './#project=week.zip');
  await expect(page.locator('body')).toHaveAttribute('data-collection', 'week.zip');
  await expect(page.locator('.barcode')).toContainText('576 features');
});

for (const [answer, respond, cause] of [
  ['an error', (response) => response.writeHead(403).end(), /the request for \S+\.bin with status 403/],
  ['a login page', (response) => answerPage(response, LOGIN_PAGE), /a web page instead of \S+\.bin.*sign in/],
]) {
  for (const asset of ['model', 'brotli', 'sample']) {
    test(`a host that answers for ${asset}.bin with ${answer} is named as the cause`, async ({ page, host }) => {
      host.intercept = (path, response) => path.match(`^/assets/${asset}-.*\\.bin$`) && respond(response);
      await page.goto('./#data=sample');
      await expect(page.getByRole('alert')).toContainText(cause);
    });
  }
}

/** The host answers for one asset with status 200 and wrong content, which the browser may cache for a year. */
async function expectRecovery(page, host, asset, spoil) {
  host.intercept = (path, response) =>
    path.match(`^/assets/${asset}-.*\\.bin$`) &&
    response.writeHead(200, { 'cache-control': 'max-age=31536000' }).end(spoil(readFileSync(join(host.folder, path))));
  if (asset === 'mobilenet-weights') {
    await visit(page);
    await openFiles(page, 'dist/toy.zip');
  }
  await page.goto('index.html#view=propagation&descriptor=mobilenet');
  await expect(page.getByRole('alert')).toContainText('could not be downloaded');
  host.intercept = () => false;
  await press(page, 'Try again');
  await expect(page.locator('.barcode')).toContainText('576 features');
}

for (const asset of ['model', 'brotli', 'sample', 'mobilenet-sample', 'mobilenet-weights']) {
  test(`after a login page came in place of ${asset}.bin, Try again gets the real file`, ({ page, host }) =>
    expectRecovery(page, host, asset, () => LOGIN_PAGE));
}

for (const [damage, spoil] of Object.entries({
  empty: () => '',
  'cut short': (file) => file.subarray(0, -1000),
  'wrong in one byte': (file) => file.with(file.length >> 1, ~file[file.length >> 1]),
})) {
  test(`after MobileNet’s weights came ${damage}, Try again gets the real file`, ({ page, host }) =>
    expectRecovery(page, host, 'mobilenet-weights', spoil));
}
