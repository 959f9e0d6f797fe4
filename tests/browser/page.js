// Helpers shared by the browser tests.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, dirname, resolve } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { csvParse } from 'd3';

/** Every test also checks that the page throws nothing, breaks no policy and asks no other origin for anything. */
export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const problems = [];
    page.on('pageerror', (error) => problems.push(error.message));
    page.on(
      'console',
      (message) => /Content Security Policy/.test(message.text()) && problems.push(message.text().slice(0, 200)),
    );
    page.on(
      'request',
      (request) => new URL(request.url()).origin === new URL(baseURL).origin || problems.push(request.url()),
    );
    await use(page);
    expect(problems).toEqual([]);
  },
});

/** Waits until the page is no longer busy, and checks the state that it ends in. */
export async function settled(page, state = 'ready') {
  await page.waitForFunction(() => document.body.dataset.state !== 'busy', undefined, { timeout: 150_000 });
  expect(await page.evaluate(() => document.body.dataset.state), await page.locator('.notices').innerText()).toBe(
    state,
  );
}

/** Without a fragment, it opens the workbench on the sample. */
export async function visit(page, fragment = 'data=sample') {
  await page.goto(`./#${fragment}`);
  await settled(page);
}

/** Changes the fragment of the open page. */
export async function setFragment(page, fragment, state = 'ready') {
  await page.evaluate((hash) => {
    location.hash = hash;
  }, fragment);
  await settled(page, state);
}

export async function openFiles(page, files, state = 'ready') {
  await page.getByTestId('open-files').setInputFiles(files);
  await settled(page, state);
}

/** Finds a button, and opens the menu that holds it, if one does. */
export async function button(page, name, exact = true) {
  const shown = page.getByRole('button', { name, exact });
  const inMenu = page.locator('[popover]').getByRole('button', { name, exact, includeHidden: true });
  await shown.or(inMenu).first().waitFor({ state: 'attached' });
  if ((await shown.count()) === 0 && (await inMenu.count()) > 0) {
    const menu = await inMenu.first().evaluate((element) => element.closest('[popover]').id);
    await page.locator(`[popovertarget="${menu}"]`).click();
  }
  return shown;
}

export async function press(page, name, state = 'ready') {
  await (await button(page, name)).click();
  await settled(page, state);
}

/** Types into a box, and ends with a key. */
export async function enter(page, box, text, key = 'Enter') {
  await box.fill(text);
  await box.press(key);
  await settled(page);
}

/** Asks a dial, in a page or a frame, for the box that takes an exact value. */
export async function exactBox(scope, label) {
  const box = scope.getByLabel(`${label}, exact value`, { exact: true });
  const slider = scope.getByRole('slider', { name: label, exact: true });
  await box.or(slider).first().waitFor();
  if ((await box.count()) === 0) await slider.press('Enter');
  return box;
}

export async function typeValue(page, label, text, state = 'ready') {
  const box = await exactBox(page, label);
  await box.fill(text);
  await box.press('Enter');
  await settled(page, state);
}

/** Clicks a button and returns the contents of the file that it downloads. */
export async function saved(page, name) {
  const found = await button(page, name, false);
  const [download] = await Promise.all([page.waitForEvent('download'), found.first().click()]);
  return readFileSync(await download.path());
}

export const fragmentOf = (page) => Object.fromEntries(new URLSearchParams(new URL(page.url()).hash.slice(1)));

export const recommended = (page) =>
  page.locator('[data-recommendation]').evaluateAll((items) => items.map((item) => item.dataset.recommendation));

/** The path of a real data set. Without it the test is skipped, or fails where TFC_REQUIRE_SHARED is set. */
export function sharedData(name) {
  const path = resolve('../shared/data', name);
  if (process.env.TFC_REQUIRE_SHARED) expect(existsSync(path), `${path} is required`).toBe(true);
  test.skip(!existsSync(path), `SKIPPED: ${path} is not there`);
  return path;
}

export { expect };

const PROGRAM = resolve(process.env.CARGO_TARGET_DIR ?? 'target', 'debug', 'tfc');

/** Runs the command line that the native tests built, and returns the rows that it prints. */
export const tfc = (...args) => csvParse(execFileSync(PROGRAM, args, { encoding: 'utf8', stdio: 'pipe' }));

/** Runs a `tfc` command through the shell, as if a user had pasted it, and returns the rows that it prints. */
export function shell(line, cwd) {
  const env = { ...process.env, PATH: dirname(PROGRAM) + delimiter + process.env.PATH };
  return csvParse(execFileSync('sh', ['-c', line], { encoding: 'utf8', stdio: 'pipe', cwd, env }));
}

/** 30 users in 3 groups, who each tag 12 of their group's 15 images. It has no pictures. */
export function smallRows() {
  const rows = [];
  for (let user = 0; user < 30; user += 1) {
    for (let row = 0; row < 12; row += 1) {
      const image = (user * 7 + row * 4) % 15;
      rows.push(`u${user},t${user % 3}x${(image + (user % 2)) % 6},i${user % 3}x${image}`);
    }
  }
  return rows;
}

export const tableOf = (name, rows) => ({
  name,
  mimeType: 'text/csv',
  buffer: Buffer.from(['user,tag,image', ...rows].join('\n')),
});

/** The stages that have run since the last call. */
export const stagesRun = (page) =>
  page.evaluate(() => {
    const names = performance.getEntriesByType('measure').map((measure) => measure.name.replace('tfc:', ''));
    performance.clearMeasures();
    return [...new Set(names)];
  });
