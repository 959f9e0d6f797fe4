// Every collection is kept, with its own edits and parameters, until its owner forgets it.
import { downloaded, newTab, openName, reload } from './own.js';
import { expect, fragmentOf, openFiles, press, setFragment, settled, smallRows, tableOf, test, visit } from './page.js';

const [FIRST, SECOND] = [smallRows(), smallRows().slice(0, 240)].map((rows) => tableOf('tags.csv', rows));
const added = (...tags) => JSON.stringify(tags.map((tag) => ['+', 'u0', tag, 'i0x0']));
const change = (page, changes) => setFragment(page, `${new URLSearchParams({ ...fragmentOf(page), ...changes })}`);
const listed = (page) => page.locator('.site-header optgroup option');
const report = (page) => page.locator('.read-report > p');

async function choose(page, place) {
  await page
    .getByLabel('Collection', { exact: true })
    .selectOption(await listed(page).nth(place).getAttribute('value'));
  await settled(page);
}

async function add(page, files) {
  await page.getByTestId('add-files').setInputFiles(files);
  await settled(page);
}

async function shared(page) {
  await press(page, 'Share');
  const link = await page.getByLabel('Link').inputValue();
  await page.keyboard.press('Escape');
  return link;
}

test.beforeEach(({ page }) => visit(page, 'data=toy'));

test('a second collection leaves the first, which the menu brings back as it was', async ({ page }) => {
  await openFiles(page, FIRST);
  await change(page, { topics: '3', edits: added('one') });
  await openFiles(page, SECOND);
  expect(fragmentOf(page).edits).toBeUndefined();
  await change(page, { topics: '4' });
  const tab = await newTab(page);
  await expect(listed(tab)).toHaveText([/^tags.csv · 360 taggings, \d kB$/, /^tags.csv \(2\) · 240 taggings/]);
  expect(fragmentOf(tab).topics).toBe('4');
  await choose(tab, 0);
  expect(fragmentOf(tab)).toMatchObject({ topics: '3', edits: added('one') });

  await openFiles(page, FIRST);
  await expect(listed(page)).toHaveCount(2);
  expect(fragmentOf(page)).toMatchObject({ topics: '3', edits: added('one') });
});

test('two tabs that each opened a tags.csv each reload their own', async ({ page }) => {
  const tab = await newTab(page, './#data=toy');
  await openFiles(page, FIRST);
  await openFiles(tab, SECOND);
  await change(page, { view: 'data', edits: added('one') });
  await change(tab, { view: 'data', edits: added('two') });
  for (const [one, rows, tag] of [
    [page, 360, 'one'],
    [tab, 240, 'two'],
  ]) {
    await reload(one);
    await expect(report(one)).toContainText(`${rows} taggings`);
    expect(fragmentOf(one).edits).toBe(added(tag));
  }
});

test('two tabs on one collection show each other’s edits, and Back takes back only its own', async ({ page }) => {
  await openFiles(page, FIRST);
  const tab = await newTab(page);
  await change(page, { topics: '3', edits: added('one') });
  await expect.poll(() => fragmentOf(tab).edits).toBe(added('one'));
  await change(tab, { seed: '5', edits: added('two') });
  await expect.poll(() => fragmentOf(page).edits).toBe(added('one', 'two'));
  expect(fragmentOf(await newTab(page))).toMatchObject({ topics: '3', seed: '5', edits: added('one', 'two') });
  await page.goBack();
  await settled(page);
  expect(fragmentOf(await newTab(page)).edits).toBe(added('two'));
});

test('a link that leaves out the edits and parameters does not wipe them', async ({ page }) => {
  await openFiles(page, FIRST);
  await change(page, { topics: '3', edits: added('one') });
  await setFragment(page, 'view=data');
  expect(fragmentOf(page).edits).toBe(added('one'));
  for (const address of ['./#view=data', './'])
    expect(fragmentOf(await newTab(page, address))).toMatchObject({ topics: '3', edits: added('one') });
});

test('the parameters of one link do not pile up on those of the last', async ({ page }) => {
  await openFiles(page, FIRST);
  for (const fragment of ['user_rank=1', 'image_rank=1']) await setFragment(page, fragment);
  const { user_rank, image_rank } = fragmentOf(await newTab(page));
  expect([user_rank, image_rank]).toEqual([undefined, '1']);
});

test('a collection is kept by the time that it is shown', async ({ page }) => {
  await page.getByTestId('open-files').setInputFiles(FIRST);
  await page.waitForFunction(() => document.body.dataset.collection === 'tags.csv');
  await reload(page);
  await expect(page.locator('[data-recommendation]').first()).toHaveAttribute('data-recommendation', /^i\dx/);
});

test('a link names its collection by content', async ({ page }) => {
  await openFiles(page, FIRST);
  await change(page, { view: 'data' });
  const link = await shared(page);
  await openFiles(page, SECOND);
  await expect(report(await newTab(page, link))).toContainText('360 taggings');

  await choose(page, 0);
  await press(page, 'Forget');
  const tab = await newTab(page, link);
  await expect(tab.locator('.needed')).toContainText(/needs “tags.csv”.*content is different/);
  await openFiles(tab, tableOf('other.csv', ['u1,sky,a']));
  await expect(tab.locator('.needed')).toContainText(/needs “tags.csv”.*has other.csv/);
  await openFiles(tab, tableOf('renamed.csv', smallRows().reverse()));
  await expect(tab.locator('.notices')).not.toContainText('may differ');
  await press(tab, 'Forget');
  await tab.goto(link);
  await press(tab, 'Use it anyway');
  await expect(tab.locator('.notices')).toContainText('made with other data');
});

test('a project that a link asks for keeps its own edits and parameters', async ({ page }) => {
  await openFiles(page, FIRST);
  await change(page, { topics: '3', seed: '4', edits: added('one') });
  const project = await downloaded(page, 'Save project');
  await press(page, 'Forget');
  await setFragment(page, 'data=file:tags.tfc&seed=9&view=topics');
  await openFiles(page, project);
  expect(fragmentOf(page)).toMatchObject({ topics: '3', seed: '9', view: 'topics', edits: added('one') });
});

test('a project file adds to a collection, and Undo takes it out again', async ({ page }) => {
  await openFiles(page, tableOf('more.csv', ['x1,sky,i0x0', 'x2,sky,new']));
  await change(page, { edits: added('theirs') });
  const project = await downloaded(page, 'Save project');
  await openFiles(page, FIRST);
  await change(page, { view: 'data', edits: added('mine') });
  await add(page, project);
  await expect(report(page)).toContainText('362 taggings');
  expect([await openName(page), fragmentOf(page).edits]).toEqual(['tags.csv', added('mine', 'theirs')]);
  await page.locator('.notice').getByRole('button', { name: 'Undo' }).click();
  await settled(page);
  await reload(page);
  await expect(report(page)).toContainText('360 taggings');
  expect(fragmentOf(page).edits).toBe(added('mine'));
});

test('what one tab adds or forgets, the other hears of', async ({ page }) => {
  await openFiles(page, FIRST);
  await change(page, { view: 'data', edits: added('one') });
  const tab = await newTab(page);
  await add(page, tableOf('more.csv', ['x1,sky,i0x0']));
  await expect(report(tab)).toContainText('361 taggings');
  await press(page, 'Forget');
  await expect(tab.locator('.notices')).toContainText('Another tab has forgotten tags.csv');
  await change(tab, { topics: '3' });
  await expect(listed(await newTab(page))).toHaveCount(0);
  await press(tab, 'Keep it again');
  expect(fragmentOf(await newTab(page))).toMatchObject({ topics: '3', edits: added('one') });
});

test('Forget can be undone, and leaves nothing if it is not', async ({ page }) => {
  await openFiles(page, FIRST);
  await change(page, { edits: added('one') });
  await press(page, 'Forget');
  await press(page, 'Undo');
  expect(fragmentOf(await newTab(page)).edits).toBe(added('one'));
  await press(page, 'Forget');
  const left = await page.evaluate(async () => {
    const result = (request) => new Promise((done) => request.addEventListener('success', () => done(request.result)));
    const database = await result(indexedDB.open(`tfc ${location.pathname} workspace`));
    const all = (name) => result(database.transaction(name).objectStore(name).getAll());
    return (await Promise.all([...database.objectStoreNames].map(all))).flat();
  });
  expect(left).toEqual([expect.objectContaining({ kind: 'collection', isRemoved: true, value: undefined })]);
});
