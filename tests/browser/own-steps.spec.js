// Tables of one's own topics and neighbours, and tags that are moved between topics.
import { readFileSync, writeFileSync } from 'node:fs';
import { fit } from '../../lib/index.js';
import { downloaded, file, newTab, openName, reload } from './own.js';
import {
  expect,
  fragmentOf,
  openFiles,
  press,
  recommended,
  setFragment,
  settled,
  smallRows,
  tableOf,
  test,
  tfc,
  visit,
} from './page.js';

const TAGS = tableOf('tags.csv', smallRows());
const QUERY = 'user=u1&tag=t1x2&hide=none';
/** Six topics that cut across the data's three groups. */
const ACROSS = [0, 1, 2].flatMap((group) => [0, 1, 2, 3, 4, 5].map((index) => `t${group}x${index},kind ${index}`));
const topicsFile = (rows) => file('topics.csv', ['tag,topic', ...rows].join('\n'));

/** Changes some keys of the address, and keeps the others. */
const change = (page, keys) =>
  setFragment(
    page,
    String(new URLSearchParams({ ...fragmentOf(page), ...Object.fromEntries(new URLSearchParams(keys)) })),
  );

async function listOf(page) {
  await change(page, 'view=recommend');
  return recommended(page);
}

async function addStep(page, table) {
  await page.getByText(/^Use (topics|neighbours) of your own$/).click();
  await page.getByTestId('add-step').setInputFiles(table);
  await expect(page.locator('.notices')).toContainText('now uses');
  await settled(page);
}

test('own topics give the same list in the page, tfc and the API, and survive a reload', async ({ page }, info) => {
  await visit(page, 'data=toy');
  await openFiles(page, TAGS);
  await change(page, QUERY);
  const before = await listOf(page);
  await change(page, 'view=topics');
  const table = topicsFile([...ACROSS.slice(1), 'unheard,kind 1']);
  await addStep(page, table);
  await expect(page.locator('main')).toContainText('kind 3');
  await expect(page.locator('main .note').filter({ hasText: 'unheard' })).toBeVisible();
  await expect(page.locator('main .note').filter({ hasText: 't0x0' })).toBeVisible();
  await expect(page.locator('#gauge')).toContainText('seen the test rows');
  const own = await listOf(page);
  expect(own).not.toEqual(before);

  const paths = [TAGS, table].map(({ name, buffer }) => {
    writeFileSync(info.outputPath(name), buffer);
    return info.outputPath(name);
  });
  const asked = ['--user', 'u1', '--tag', 't1x2', '--hide', 'none', '--top', String(own.length)];
  expect(tfc('recommend', ...paths, '--set', 'clustering=own', ...asked).map(({ image }) => image)).toEqual(own);
  const model = await fit({ 'tags.csv': TAGS.buffer, 'topics.csv': table.buffer }, { clustering: 'own' });
  expect(model.recommend({ user: 'u1', tag: 't1x2', hide: 'none', top: own.length }).map(({ image }) => image)).toEqual(
    own,
  );

  await reload(page);
  expect(await recommended(page)).toEqual(own);
  expect(await recommended(await newTab(page, page.url()))).toEqual(own);
});

test('the sample is copied to take its own saved topics, which give the same list', async ({ page }) => {
  await visit(page, 'data=sample&user=u007&tag=animal');
  const before = await recommended(page);
  await openFiles(page, topicsFile([]), 'error');
  await expect(page.locator('.notices')).toContainText('No tag is given a topic');
  expect(await recommended(page)).toEqual(before);
  await change(page, 'view=topics');
  await page.getByText('Use topics of your own').click();
  await openFiles(page, { ...(await downloaded(page, 'Save these topics as CSV')), name: 'mine.csv' });
  await expect.poll(() => openName(page)).toContain('with your own steps');
  await settled(page);
  expect(fragmentOf(page).clustering).toBe('own');
  await change(page, 'user=u007&tag=animal');
  expect(await listOf(page)).toEqual(before);
});

test('a moved tag changes the silhouettes and the list, until it is undone', async ({ page }) => {
  await visit(page, 'data=sample&user=u007&tag=animal');
  const before = await recommended(page);
  await change(page, 'view=topics&word=animal');
  const caption = page.locator('.selected-tag').first();
  const silhouette = await caption.innerText();
  await page.getByRole('button', { name: 'Move', exact: true }).dblclick();
  await settled(page);
  expect(JSON.parse(fragmentOf(page).edits)).toEqual([['move', 'animal', expect.any(String)]]);
  await expect(caption).toContainText(/silhouette −/);
  expect(await listOf(page)).not.toEqual(before);
  await change(page, 'view=topics');
  await press(page, 'Undo the move');
  expect(await caption.innerText()).toBe(silhouette);
  expect(await listOf(page)).toEqual(before);
});

test('own neighbours spread tags without pictures, and Undo takes them out', async ({ page }) => {
  await visit(page, 'data=toy');
  await openFiles(page, TAGS);
  await change(page, QUERY);
  const before = await listOf(page);
  await change(page, 'view=propagation');
  const links = Array.from({ length: 15 }, (_, image) => `i1x${image},i2x${image},0.9`);
  await addStep(page, file('neighbours.csv', ['image,neighbour,similarity', ...links].join('\n')));
  expect((await listOf(page)).some((image) => image.startsWith('i2x'))).toBe(true);
  await page.locator('.notices').getByRole('button', { name: 'Undo' }).click();
  await expect.poll(() => recommended(page)).toEqual(before);
  expect(fragmentOf(page).propagation).toBeUndefined();
});

test('the topics that tfc wrote open with its data, and a table of distances is refused', async ({ page }, info) => {
  writeFileSync(info.outputPath('tags.csv'), TAGS.buffer);
  tfc('fit', info.outputPath('tags.csv'), '--out', info.outputPath('fitted'));
  await visit(page, 'data=toy');
  await openFiles(page, [TAGS, file('topics.csv', readFileSync(info.outputPath('fitted/topics.csv')))]);
  await change(page, QUERY);
  const before = await listOf(page);
  await change(page, 'clustering=own');
  expect(await recommended(page)).toEqual(before);
  await page.getByTestId('open-files').setInputFiles(file('neighbours.csv', 'image,neighbour,distance\ni0x1,i0x2,3'));
  await expect(page.locator('.notices')).toContainText('It has distances');
  await settled(page, 'error');
  expect(await recommended(page)).toEqual(before);
});

test('the button takes any headings, and shows its refusal where the reader is looking', async ({ page }) => {
  await visit(page, 'data=toy');
  await openFiles(page, TAGS);
  await change(page, 'view=topics');
  await addStep(page, file('groups.csv', ['Tag;Group', ...ACROSS].join('\n').replaceAll(',', ';')));
  await expect(page.locator('main')).toContainText('kind 3');
  for (const wrong of [file('list.csv', 'one\ntwo'), file('wide.csv', 'a,b,c,d\n1,2,3,4'), TAGS]) {
    await page.getByTestId('add-step').locator('..').scrollIntoViewIfNeeded();
    await page.getByTestId('add-step').setInputFiles(wrong);
    await settled(page, 'error');
    const refusal = page.getByText(new RegExp(`${wrong.name.split('.')[0]}.*needs the columns tag and topic`));
    await expect(refusal).toBeInViewport();
  }
  await page.getByRole('link', { name: 'Test them against k-means in the lab' }).click();
  await expect(page.getByTestId('command')).toContainText(
    /clustering=own.*clustering=kmeans|clustering=kmeans.*clustering=own/s,
  );
});
