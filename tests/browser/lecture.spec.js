import { expect, openFiles, press, recommended, settled, test, visit } from './page.js';

const TOY = 'data=toy&view=toy&neighbours=1&user=U2&tag=jet&top=3';
const number = (text) => Number(text.replace('−', '-'));

test('the tour drives the real views, by keyboard, with live numbers', async ({ page }) => {
  await visit(page);
  await press(page, 'Take the tour');
  const tour = page.getByRole('region', { name: 'Lesson' });
  const titles = new Set();
  for (let stop = 1; stop <= 13; stop += 1) {
    await expect(tour).toContainText(`${stop} of 13`);
    await settled(page);
    await expect(tour).not.toContainText(/undefined|NaN|ParseError|“”|…|\{\{|\[\[/);
    await expect(page.getByText('There is no')).toHaveCount(0);
    await expect(page.locator('.staged')).toBeInViewport();
    titles.add(await page.getByRole('heading', { level: 1 }).innerText());
    if (stop === 4) await expect(tour.locator('math')).toContainText(/=0\.\d+/);
    await tour.getByRole('button', { name: stop < 13 ? 'Next' : 'Finish' }).press('Enter');
  }
  expect(titles.size).toBeGreaterThanOrEqual(7);
  await expect(tour).toHaveCount(0);
});

test('a lesson link keeps the state and hides the chosen controls', async ({ page }) => {
  await visit(page, 'view=topics&topics=12&seed=4&word=fruit');
  const list = await recommended(page);
  await press(page, 'Share');
  await page.getByText('Hide some controls').click();
  await page.getByRole('checkbox', { name: 'seed' }).check();
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  await page.goto('about:blank');
  await page.goto(link);
  await settled(page);
  expect(await recommended(page)).toEqual(list);
  await expect(page.locator('#tag')).toContainText('“fruit”');
  await expect(page.locator('[data-parameter=topics]')).toBeVisible();
  await expect(page.locator('[data-parameter=seed]')).toHaveCount(0);
});

test('a link made with other data says which, and applies once that is opened', async ({ page }) => {
  await visit(page, 'data=file:toy.zip&user=U2&tag=car&top=1&neighbours=1');
  await expect(page.getByRole('heading', { level: 1 })).toContainText('needs “toy.zip”');
  await openFiles(page, 'dist/toy.zip');
  expect(await recommended(page)).toEqual(['taxi.webp']);
});

test('every stop of the lesson plan opens', async ({ page }) => {
  await visit(page, 'lesson=plan&tour=1');
  for (let stop = 1; stop <= 12; stop += 1) {
    await expect(page.locator('.tour')).toContainText(`${stop} of 12`);
    await expect(page.getByText('There is no')).toHaveCount(0);
    await press(page, stop < 12 ? 'Next' : 'Finish');
  }
});

test('overruling a neighbour changes the model, and can be undone', async ({ page }) => {
  await visit(page, 'view=propagation&image=banana.webp');
  const copies = () => page.locator('.step.propagation small').innerText();
  const before = await copies();
  await page.locator('.neighbours .card:not(.rejected)').first().click();
  await settled(page);
  expect(await copies()).not.toEqual(before);
  await press(page, 'Undo');
  expect(await copies()).toEqual(before);
});

test('selecting in the cards, the plot or the map selects in all', async ({ page }) => {
  await visit(page, 'view=topics');
  const map = () => page.locator('canvas').evaluate((canvas) => canvas.toDataURL());
  const plain = await map();
  await page.locator('.topic-card > button').nth(1).click();
  await expect(page.locator('.silhouettes path[opacity="1"]')).toHaveCount(1);
  expect(await map()).not.toEqual(plain);
  const plot = page.locator('.silhouettes svg');
  // The smallest topics are at the bottom, above the axis.
  const { width, height } = await plot.boundingBox();
  await plot.click({ position: { x: width / 2, y: height - 24 } });
  await settled(page);
  const marked = (await page.locator('.silhouettes path[opacity="1"] + text').textContent()).split(' ').at(-1);
  expect(Number(marked)).toBeGreaterThan(30);
  await expect(page.locator('.topic-card.selected .topic b')).toHaveText(marked);
  await expect(page.locator('#tag math').first()).toBeVisible();
});

test('the parts of a score add up to it', async ({ page }) => {
  await visit(page, 'open=votes');
  await page.locator('[data-recommendation] button').first().click();
  await settled(page);
  const totals = (await page.locator('#why td.total').allInnerTexts()).map(number);
  const score = totals.pop();
  expect(totals).toHaveLength(9);
  expect(totals.reduce((sum, part) => sum + part) / score).toBeCloseTo(1, 1);
});

test('the toy finds two topics and a new picture, and follows its edits', async ({ page }) => {
  await visit(page, TOY);
  await expect(page.locator('.toy-topics li')).toHaveText([/aircraft.*airplane.*jet/, /vehicle|car/]);
  const glider = page.locator('#list [data-recommendation="small-airplane.webp"]');
  await expect(glider).toBeVisible();
  await expect(page.locator('#sheets .sheet-mark.filled').first()).toBeInViewport();
  await page.getByPlaceholder('user', { exact: true }).fill('U4');
  await page.getByPlaceholder('tag', { exact: true }).fill('Wings');
  await press(page, 'Add');
  await expect(page.locator('.toy-topics li').first()).toContainText('wings');
  await page.reload();
  await settled(page);
  await expect(page.getByTestId('triplets').locator('li')).toHaveCount(6);
  await page.goBack();
  await settled(page);
  await expect(page.getByTestId('triplets').locator('li')).toHaveCount(5);
});

test('a new user takes a suggested tag, gets pictures, and can undo it', async ({ page }) => {
  await visit(page, 'open=you&tagging=banana.webp');
  await page.getByTestId('suggestions').getByRole('button').first().click();
  await settled(page);
  await expect(page.getByRole('combobox', { name: 'User' })).toHaveValue('you (new)');
  await expect(page.locator('.your-list .picture').first()).toBeInViewport();
  expect(await recommended(page)).not.toContain('banana.webp');
  expect((await recommended(page)).length).toBeGreaterThan(0);
  await press(page, 'Undo');
  await expect(page.getByRole('combobox', { name: 'User' })).not.toHaveValue('you (new)');
});

test('a new user finds a picture by its words, and is offered its own tags', async ({ page }) => {
  await visit(page, 'open=you&tagging=hamburger.webp');
  const suggestions = page.getByTestId('suggestions').getByRole('button');
  await suggestions.first().click();
  await settled(page);
  await expect(suggestions.first()).toHaveText('+ food');
  await expect(suggestions.filter({ hasText: 'clothing' })).toHaveCount(0);
  await page.getByLabel('Find a picture').fill('ice cream');
  await expect(page.locator('.tagger > .picture img')).toHaveAttribute('alt', 'ice-cream');
});

test('the glossary opens on focus and closes on Escape', async ({ page }) => {
  await visit(page, 'view=data');
  await page.getByRole('button', { name: 'triplets' }).focus();
  await expect(page.getByRole('tooltip')).toContainText('One act of tagging');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('tooltip')).toHaveCount(0);
});
