import { OLD_TOUR, pack, positionOf, stopOf } from './lessons.js';
import { expect, fragmentOf, openFiles, press, recommended, setFragment, settled, test, visit } from './page.js';

const TOY = 'data=toy&view=toy&neighbours=1&user=U2&tag=jet&top=3';
const number = (text) => Number(text.replace('−', '-'));

test('a copy of the tour of version 0.2.0 plays by keyboard, with its figures and live numbers', async ({ page }) => {
  await visit(page, `lesson=${OLD_TOUR}&tour=1`);
  const figures = 'list sparsity rounds rounds tag-map tag cube patterns ranks slice why toy results'.split(' ');
  for (const [index, name] of figures.entries()) {
    await expect(positionOf(page)).toHaveText(`${index + 1} of 13`);
    await settled(page);
    await expect(stopOf(page)).not.toContainText(/undefined|NaN|ParseError|“”|…|\{\{|\[\[/);
    await expect(page.getByText('There is no')).toHaveCount(0);
    await expect(page.locator(`.figure-box #${name}`)).toBeInViewport();
    if (index === 3) await expect(stopOf(page).locator('math')).toContainText(/=0\.\d+/);
    await page.getByRole('button', { name: index < 12 ? 'Next' : 'Finish', exact: true }).press('Enter');
  }
  await expect(stopOf(page)).toHaveCount(0);
});

test('scrolling enters stops without adding to the history, and a stop without a panel finds its figure', async ({
  page,
}) => {
  const figures = [
    [{ view: 'topics' }, '#tag-map'],
    [{ view: 'topics', word: 'clock' }, '#tag'],
    [{ view: 'propagation', open: 'rocchio', panel: 'gone' }, '.rocchio'],
    [{ picture: 'banana.webp' }, '.opened'],
    [{ why: '' }, '#why'],
  ];
  await visit(page, `tour=1&lesson=${pack({ stops: figures.map(([state]) => ({ title: 'A stop', state })) })}`);
  const steps = await page.evaluate(() => history.length);
  for (const [index, [, selector]] of figures.entries()) {
    await page.evaluate((at) => document.querySelectorAll('.screen')[at].scrollIntoView(), index);
    await expect(page.locator(`.figure-box ${selector}`)).toBeVisible();
    expect(fragmentOf(page).tour).toBe(String(index + 1));
  }
  expect(await page.evaluate(() => history.length)).toBe(steps);
});

test('a lesson does not ask for a dial that its link hides, and says which value is fixed', async ({ page }) => {
  await visit(page, 'lesson=plan&tour=10');
  await expect(stopOf(page)).toContainText('Drag the user rank');
  await setFragment(page, 'lesson=plan&tour=10&hidden=user_rank&user_rank=30%25');
  await expect(stopOf(page)).toContainText('This link fixes User rank at 30%');
  await expect(stopOf(page)).not.toContainText('Drag');
  await expect(page.locator('[data-parameter=user_rank]')).toHaveCount(0);
});

test('Escape on a glossary tip does not end a presentation', async ({ page }) => {
  await visit(page, 'lesson=plan&tour=5&stage=present');
  await stopOf(page).getByRole('button', { name: 'topics' }).hover();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('tooltip')).toHaveCount(0);
  expect(fragmentOf(page).stage).toBe('present');
});

test('step 1 shows a mark on a picture that has left the list, and says when it is off', async ({ page }) => {
  const edits = JSON.stringify([['mark', 'banana.webp', 'violin.webp', '+']]);
  await visit(page, `view=propagation&edits=${encodeURIComponent(edits)}`);
  await press(page, 'Remove your mark from violin');
  expect(fragmentOf(page).edits).toBeUndefined();
  await setFragment(page, 'view=propagation&propagation=none');
  await expect(page.locator('#flows')).toContainText('Step 1 is off');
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
    await expect(positionOf(page)).toHaveText(`${stop} of 12`);
    await expect(page.getByText('There is no')).toHaveCount(0);
    await press(page, stop < 12 ? 'Next' : 'Finish');
  }
});

test('overruling a neighbour changes the model, and can be undone', async ({ page }) => {
  await visit(page, 'view=propagation&image=banana.webp');
  const copies = () => page.getByText(/adds [\d,]+ copies/).innerText();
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
  await page.evaluate(() => scrollTo(0, 0));
  // The smallest topics are at the bottom, above the axis.
  const { width, height } = await plot.boundingBox();
  await plot.click({ position: { x: width / 2, y: height - 24 } });
  await settled(page);
  const marked = (await page.locator('.silhouettes path[opacity="1"] + text').textContent()).split(' ').at(-1);
  expect(Number(marked)).toBeGreaterThan(30);
  await expect(page.locator('.topic-card.selected .topic b')).toHaveText(marked);
  await expect(plot).toBeInViewport({ ratio: 0.9 });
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
  await expect(page.getByRole('tooltip')).toContainText('one act of tagging');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('tooltip')).toHaveCount(0);
});
