// What the page says of a model is what ran, and what is typed is understood.
import { join } from 'node:path';
import {
  enter,
  exactBox,
  expect,
  fragmentOf,
  openFiles,
  press,
  recommended,
  setFragment,
  settled,
  sharedData,
  smallRows,
  tableOf,
  test,
  tfc,
  typeValue,
  visit,
} from './page.js';

const QUERY = 'user=u004&tag=animal';
const headings = (page) => page.locator('.ranking h2');

test('a control moved and moved back overrules nothing, and one left moved is named', async ({ page }) => {
  await visit(page, `${QUERY}&view=topics&compare=tf-feedback`);
  const clustering = page.getByRole('combobox', { name: 'Clustering' });
  await clustering.selectOption('tripartite');
  await expect(page.locator('.live-strip a')).toHaveAttribute(
    'title',
    'TFC but with clustering set to “Tripartite, with users”',
  );
  await clustering.selectOption('kmeans');
  await typeValue(page, 'Topics', '12');
  await typeValue(page, 'Topics', '');
  expect(Object.keys(fragmentOf(page)).sort()).toEqual(['compare', 'data', 'tag', 'user', 'view']);

  await page.locator('.step.recommend a').click();
  await settled(page);
  await expect(headings(page)).toContainText(['TFC recommends', 'TF (feedback) recommends']);
  const expected = tfc('recommend', 'dist/sample.zip', '--user', 'u004', '--tag', 'animal', '--model', 'tf-feedback');
  await expect(page.locator('.ranking').nth(1).locator('.name')).toHaveText(
    expected.map((row) => row.image.replace('.webp', '')),
  );
  await setFragment(page, `${QUERY}&compare=tf-feedback&clustering=kmeans&topics=20`);
  await expect(headings(page).nth(1)).toHaveText(
    'TF (feedback) but with clustering set to “K-means, by pictures” recommends',
  );
  await expect(page.getByText('made with topics set to 20.')).toHaveCount(2);
});

test('with few tags the topics shown are those that ran', async ({ page }) => {
  await visit(page, 'data=toy');
  await openFiles(page, tableOf('small.csv', smallRows()));
  await setFragment(page, 'view=lab&experiment=ab&pin=model%3Dtfc&topics=35');
  await expect(page.locator('.bench')).toContainText('topics (2 by default in A, 35 in B)');
  await typeValue(page, 'Topics', '');
  await expect(page.getByLabel('Topics, exact value')).toHaveValue('2');
  await expect(page.locator('.bench')).toContainText('A and B do not differ in any parameter that they use.');
});

test('only dials with an effect are offered, and every listed picture has a bar', async ({ page }) => {
  await visit(page, `${QUERY}&model=plsa`);
  const dials = () => page.locator('[data-parameter]').evaluateAll((all) => all.map((one) => one.dataset.parameter));
  expect(await dials()).toEqual(['plsa_alpha', 'plsa_aspects', 'plsa_iterations']);
  await setFragment(page, `${QUERY}&model=tuned&compare=&top=60&why=`);
  const bars = await page
    .locator('.cards .bar > span')
    .evaluateAll((all) => all.map((bar) => Number.parseFloat(bar.style.width)));
  await expect(page.locator('.cards small').last()).toContainText('−');
  expect(bars[0]).toBe(100);
  expect(bars.at(-1)).toBeGreaterThan(5);
  expect(bars).toEqual(bars.toSorted((a, b) => b - a));
});

test('boxes take names as they are shown or typed, by Enter or by Tab', async ({ page }) => {
  await visit(page, 'view=propagation');
  const picture = page.getByRole('combobox', { name: 'Picture' });
  await enter(page, picture, 'no such thing');
  await expect(page.getByText('There is no image named')).toBeVisible();
  await enter(page, picture, 'strawberry');
  await expect(page.locator('.subject > .picture img')).toHaveAttribute('src', /strawberry/);

  await setFragment(page, 'view=topics');
  await enter(page, page.getByRole('combobox', { name: 'Find a tag' }), 'Guitar');
  await expect(page.locator('#tag')).toContainText('“guitar”');
  await expect(page.locator('.topic-card.selected')).toHaveCount(1);

  await setFragment(page, QUERY);
  await enter(page, page.getByRole('combobox', { name: 'User' }), 'U020', 'Tab');
  await expect(page.getByRole('combobox', { name: 'User' })).toHaveValue('u020');
  await expect(page.locator('.profile > h2')).toContainText('What u020 tagged');
  await setFragment(page, 'user=u020&tag=100');
  await expect(page.getByText('Cleaning dropped the tag "100": it has 1 of the 2 rows')).toBeVisible();
});

test('a slider steps from the value beside it', async ({ page }) => {
  await visit(page, 'view=tensor&part=slice&user_rank=120');
  await page.getByRole('slider', { name: 'User rank' }).press('ArrowLeft');
  await expect(await exactBox(page, 'User rank')).toHaveValue('119');
  await setFragment(page, 'view=propagation&neighbours=50');
  await page.getByRole('slider', { name: 'Neighbours' }).press('ArrowLeft');
  await expect(await exactBox(page, 'Neighbours')).toHaveValue('49');
});

test('a tag that cleaning would drop is not added, and a new search chooses anew', async ({ page }) => {
  await visit(page, 'open=you&tagging=banana.webp');
  for (const tag of [':)', 'a']) {
    await enter(page, page.getByRole('combobox', { name: 'Your tag' }), tag);
    await expect(page.getByRole('alert')).toContainText(`Not added. Cleaning drops the tag "${tag}"`);
  }
  expect(fragmentOf(page).edits).toBeUndefined();
  await page.getByLabel('Find a picture').fill('violin');
  await expect(page.locator('.tagger > .picture img')).toHaveAttribute('src', /violin/);

  await setFragment(page, 'data=toy&view=toy');
  await page.getByPlaceholder('user', { exact: true }).fill('U4');
  await page.getByPlaceholder('tag', { exact: true }).fill('The');
  await press(page, 'Add');
  await expect(page.getByRole('alert')).toContainText('Not added.');
});

test('a small collection opens on someone with something left to recommend', async ({ page }) => {
  await visit(page, 'data=toy');
  const keen = ['a', 'b', 'c', 'd'].flatMap((image) => [`keen,sea,${image}`, `keen,sky,${image}`]);
  await openFiles(page, tableOf('few.csv', [...keen, 'ann,sea,a', 'bob,sea,a', 'bob,sea,b']));
  expect((await recommended(page)).length).toBeGreaterThan(0);
});

test('movielens-raw opens on a query with evidence', async ({ page }) => {
  await visit(page, 'data=toy');
  await openFiles(
    page,
    ['tags.csv', 'movies.csv'].map((name) => join(sharedData('movielens-raw'), name)),
  );
  expect(await recommended(page)).toHaveLength(10);
});
