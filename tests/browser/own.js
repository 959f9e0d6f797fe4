// Helpers for the tests of collections that users open themselves.
import { readFileSync } from 'node:fs';
import axe from 'axe-core';
import { unzipSync, zipSync } from 'fflate';
import { expect, settled } from './page.js';

/** The template that the page offers: a table of tags, one of classes, and pictures. */
export const TEMPLATE = unzipSync(readFileSync('dist/toy.zip'));
export const PICTURES = Object.keys(TEMPLATE).filter((path) => path.startsWith('images/'));

export const file = (name, content) => ({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
export const zipped = (files = TEMPLATE) => file('mine.zip', zipSync(files));
export const loosePictures = () => PICTURES.map((path) => file(path.slice('images/'.length), TEMPLATE[path]));
export const openName = (page) => page.locator('body').getAttribute('data-collection');

export async function downloaded(page, name) {
  const button = page.getByRole('button', { name, exact: true });
  const [download] = await Promise.all([page.waitForEvent('download'), button.click()]);
  return file(download.suggestedFilename(), readFileSync(await download.path()));
}

export async function reload(page) {
  await page.reload();
  await settled(page);
}

export async function newTab(page, address = './') {
  const tab = await page.context().newPage();
  await tab.goto(address);
  await settled(tab);
  return tab;
}

export async function expectAccessible(page) {
  await page.evaluate(axe.source);
  expect(await page.evaluate(async () => (await axe.run('dialog[open]')).violations)).toEqual([]);
}

export async function expectThumbnails(page) {
  const picture = page.locator('[data-recommendation] img').first();
  await expect(picture).toHaveAttribute('src', /^blob:/);
  await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
}
