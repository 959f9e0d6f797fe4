// Where the page cannot run, it names the real cause.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { test } from './mockHost.js';
import { expect, openFiles, visit } from './page.js';

/** Opens a course page, on another origin than the site, that has the site in a sandboxed frame. */
async function framed(context, host, flags, fragment) {
  const frame = `<iframe sandbox="${flags}" src="${host.url}#${fragment}" width="1200" height="700"></iframe>`;
  host.intercept = (path, response) =>
    path === '/course' && response.writeHead(200, { 'content-type': 'text/html' }).end(frame);
  const course = await context.newPage();
  await course.goto(`${host.url.replace('127.0.0.1', 'localhost')}course`);
  return [course.frameLocator('iframe'), course];
}

async function expectCause(scope, cause) {
  const body = scope.locator('body');
  await expect(body).toHaveText(/^\s*TFC Workbench cannot run here\./, { useInnerText: true });
  await expect(body).toContainText(cause, { useInnerText: true });
  // The advice to check the connection would appear only after a delay.
  expect(await body.evaluate(() => document.querySelector('.unstarted')?.checkVisibility() ?? false)).toBe(false);
  await expect(scope.locator('main')).toHaveCount(0);
}

for (const [flags, cause] of [
  ['allow-scripts', 'a sandbox that lacks allow-same-origin'],
  ['allow-same-origin', 'needs allow-scripts'],
  ['', 'needs allow-scripts and allow-same-origin'],
]) {
  test(`a frame with sandbox="${flags}" is told what it lacks`, async ({ context, host }) => {
    const [frame] = await framed(context, host, flags, 'data=sample');
    await expectCause(frame, cause);
  });
}

test('two sandbox flags let an embedded figure run', async ({ context, host }) => {
  const [frame] = await framed(context, host, 'allow-scripts allow-same-origin', 'data=sample&stage=embed');
  await expect(frame.locator('[data-recommendation]')).toHaveCount(10);
});

test('three more flags let a frame use forms, save files and open a tab', async ({ context, host }) => {
  const flags = 'allow-scripts allow-same-origin allow-forms allow-downloads allow-popups';
  const [student] = await framed(context, host, flags, 'data=sample&view=class');
  await student.getByLabel('Your name').fill('Ana');
  await student.getByRole('button', { name: 'Start' }).click();
  await expect(student.getByLabel('Your own tag')).toBeVisible();

  const [workbench, course] = await framed(context, host, flags, 'data=sample');
  await expect(workbench.locator('[data-recommendation]')).toHaveCount(10);
  await workbench.getByRole('button', { name: 'Save figure' }).click();
  const [download] = await Promise.all([
    course.waitForEvent('download'),
    workbench.getByRole('button', { name: 'PNG of The recommendations' }).click(),
  ]);
  expect(await download.failure()).toBeNull();

  const [figure] = await framed(context, host, flags, 'data=sample&stage=embed');
  const [tab] = await Promise.all([context.waitForEvent('page'), figure.getByText('Open in TFC Workbench').click()]);
  await expect(tab.locator('[data-recommendation]')).toHaveCount(10);
});

for (const [feature, cause] of [
  ['URL.canParse', 'This browser is too old. It needs Chrome or Edge 120'],
  ['HTMLElement.prototype.popover', 'This browser is too old'],
  ['Element.prototype.checkVisibility', 'This browser is too old'],
  ['window.WebAssembly', 'It needs WebAssembly'],
]) {
  test(`a browser without ${feature} is told so`, async ({ page }) => {
    await page.addInitScript(`delete ${feature}`);
    await page.goto('./#data=sample');
    await expectCause(page, cause);
  });
}

const withPolicy = (policy) => (_, response) => void response.setHeader('content-security-policy', policy);
const SCRIPTS = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

test('a host whose policy forbids WebAssembly is named as a cause', async ({ context, host }) => {
  host.intercept = withPolicy("script-src 'self'");
  const page = await context.newPage();
  await page.goto('./');
  await expectCause(page, 'the content security policy of the host');
});

test('the policy in the manual lets opened pictures show', async ({ context, host }) => {
  host.intercept = withPolicy(`${SCRIPTS}; img-src 'self' blob:`);
  const page = await context.newPage();
  await visit(page);
  await openFiles(page, 'dist/example.zip');
  const picture = page.locator('main img[src^="blob:"]').first();
  await picture.scrollIntoViewIfNeeded();
  await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  await expect(page.getByText('content security policy')).toHaveCount(0);
});

test('a host whose policy forbids opened pictures is named as the cause', async ({ context, host }) => {
  host.intercept = withPolicy(SCRIPTS);
  const page = await context.newPage();
  await visit(page);
  await openFiles(page, 'dist/example.zip');
  await expect(page.getByText('It needs blob: in img-src')).toBeVisible();
});

test('a host whose policy forbids workers is named as the cause', async ({ context, host }) => {
  host.intercept = withPolicy(`${SCRIPTS}; worker-src 'none'`);
  const page = await context.newPage();
  await page.goto('./#data=sample');
  await expect(page.getByText("It needs 'self' in worker-src")).toBeVisible();
});

test('a wrong answer for the first script is named, and does not outlast the fault', async ({ context, host }) => {
  const headers = { 'content-type': 'text/html', 'cache-control': 'max-age=600' };
  host.intercept = (path, response) => /index-.*\.js$/.test(path) && response.writeHead(200, headers).end('Log in');
  const page = await context.newPage();
  await page.goto('./#data=sample');
  await expectCause(page, 'with status 200 and type text/html, instead of a script');
  host.intercept = () => false;
  // This is the visitor's reload. The browser has cached the login page, which the page then replaces.
  await expect(async () => {
    await page.reload();
    await expect(page.locator('main')).toBeVisible({ timeout: 3000 });
  }).toPass({ timeout: 20_000 });
});

test('a folder that is served without its slash says how the address must end', async ({ context, host }) => {
  const html = readFileSync(join(host.folder, 'index.html'));
  host.intercept = (path, response) =>
    path === '/course/tfc' && response.writeHead(200, { 'content-type': 'text/html' }).end(html);
  const page = await context.newPage();
  await page.goto('course/tfc');
  await expect(page.getByText('it must end in / or /index.html')).toBeVisible();
});

test('a page that was opened from a disk is told to use a web server', async ({ context, host }) => {
  const page = await context.newPage();
  await page.goto(pathToFileURL(join(host.folder, 'index.html')).href);
  await expectCause(page, 'It was opened as a file');
});
