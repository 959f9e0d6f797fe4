// The cases in which the store and the tabs disagree.
import { expect, test, vi } from 'vitest';
import { forget } from '../../www/import/collections.ts';
import { figureScene } from '../../www/state/scene.ts';
import { addEdits } from '../../www/workspace/edits.ts';
import { keepAgain, library, titleOf } from '../../www/workspace/library.ts';
import { experimentFrom } from '../../www/workspace/notebook.ts';
import { type } from '../../www/workspace/typed.ts';
import { Browser } from './support/browser.js';

vi.mock('../../www/engine/files.ts', () => import('./support/reader.js'));

const typeIn = ({ tab, scene }, user, text) =>
  tab.dispatch((workspace) => type(workspace, scene.collection, { user, image: 'a.jpg', text }));
const textsIn = ({ scene }) => scene.typed.map(({ text }) => text);

async function twoTabs() {
  const browser = new Browser();
  const first = await browser.newTab();
  const id = await first.open('photos', ['a.jpg']);
  typeIn(first, 'u1', 'old');
  await first.idle();
  return { browser, id, first, second: await browser.newTab() };
}

test('keeping a collection again, before hearing of another tab’s Undo, erases none of its newer tags', async () => {
  const { browser, id, first, second } = await twoTabs();
  const undo = await forget(first.tab, id);
  await browser.settle();
  undo();
  typeIn(await first.idle(), 'u1', 'new');
  await first.idle();
  second.tab.dispatch((workspace) => keepAgain(workspace, id));
  await browser.settle();
  for (const window of [first, second, await browser.newTab()]) expect(textsIn(window)).toEqual(['new']);
});

test('a forgotten collection leaves nothing but its id, even if another tab goes on typing', async () => {
  const { browser, id, first, second } = await twoTabs();
  await forget(first.tab, id);
  await first.idle();
  typeIn(second, 'u2', 'late');
  await browser.settle();
  const database = await first.tab.store.database();
  expect(JSON.stringify(await database.getAll('rows'))).not.toMatch(/photos|old|late/);
  expect(await database.count('files')).toBe(0);
});

test('after the store is cleared, a tab knows that, and its next change stores everything again', async () => {
  const { browser, id, first } = await twoTabs();
  await browser.clearStore();
  expect(first.tab.store.unsaved.value.has(id)).toBe(true);
  typeIn(first, 'u2', 'new');
  await first.idle();
  expect(first.tab.store.unsaved.value.has(id)).toBe(false);
  expect(textsIn(await browser.newTab())).toEqual(['old', 'new']);
});

test('opening the same files after adding to them returns to their collection, and other files make a copy', async () => {
  const { id, first } = await twoTabs();
  await first.add(id, ['b.jpg']);
  expect(await first.open('photos', ['a.jpg'])).toBe(id);
  expect([textsIn(first), first.scene.collection.content.pictures.length]).toEqual([['old'], 2]);
  await first.open('photos', ['z.jpg']);
  await forget(first.tab, id);
  expect(library(first.workspace).map(titleOf)).toEqual(['photos (2)']);
});

test('an addition can be undone until other data has been added', async () => {
  const { browser, id, first, second } = await twoTabs();
  (await first.add(id, ['b.jpg'])).undo();
  await browser.settle();
  expect((await browser.newTab()).scene.collection.content.fingerprint).toBe('a.jpg');
  const { undo } = await first.add(id, ['b.jpg']);
  await second.add(id, ['c.jpg']);
  await browser.settle();
  expect(undo).toThrow('has changed since');
});

test('figures have states of their own', () => {
  const toy = { id: 'toy', name: 'toy', bytes: new Uint8Array() };
  const [first, second] = [figureScene({ data: 'toy', top: '3' }, toy), figureScene({ data: 'toy', top: '3' }, toy)];
  first.update({ top: 5 });
  first.dispatch((workspace) => addEdits(workspace, [{ kind: 'add', user: 'u', tag: 't', image: 'i' }]));
  expect([first.route.top, first.edits.length, second.route.top, second.edits.length]).toEqual([5, 1, 3, 0]);
});

test('experiments whose edits differ by one emoji have different ids', () => {
  const idOf = (tag) => experimentFrom(JSON.stringify({ request: { experiment: {} }, edits: [{ tag }] }), 0).id;
  expect(idOf('😀')).not.toBe(idOf('😁'));
});
