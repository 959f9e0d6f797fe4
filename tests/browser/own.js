// Helpers for the tests of collections that users open themselves.
import { readFileSync } from 'node:fs';
import axe from 'axe-core';
import { unzipSync, zipSync } from 'fflate';
import { button, expect, settled } from './page.js';

/** The template that the page offers: a table of tags, one of classes, and pictures. */
export const TEMPLATE = unzipSync(readFileSync('dist/toy.zip'));
export const PICTURES = Object.keys(TEMPLATE).filter((path) => path.startsWith('images/'));

export const file = (name, content) => ({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
export const zipped = (files = TEMPLATE) => file('mine.zip', zipSync(files));
export const loosePictures = () => PICTURES.map((path) => file(path.slice('images/'.length), TEMPLATE[path]));
export const openName = (page) => page.locator('body').getAttribute('data-collection');

export async function downloaded(page, name) {
  const found = await button(page, name);
  const [download] = await Promise.all([page.waitForEvent('download'), found.click()]);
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

/** Fills the store of versions 0.1.0 and 0.2.0. A value `{ base64 }` stands for a buffer. */
export function writeOldStore(page, entries, local = {}) {
  const write = async ([entries, local]) => {
    const site = `tfc ${location.pathname}`;
    const done = (target, event) => new Promise((resolve) => target.addEventListener(event, resolve));
    const request = indexedDB.open(site);
    request.onupgradeneeded = () => request.result.createObjectStore('own');
    await done(request, 'success');
    const store = request.result.transaction('own', 'readwrite').objectStore('own');
    const decode = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0)).buffer;
    for (const [key, value] of entries) store.put(value.base64 ? decode(value.base64) : value, key);
    await done(store.transaction, 'complete');
    for (const [name, value] of Object.entries(local)) localStorage.setItem(`${site} ${name}`, value);
  };
  return page.evaluate(write, [entries, local]);
}
