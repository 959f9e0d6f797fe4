import { readFileSync } from 'node:fs';
import { csvParse } from 'd3';
import {
  enter,
  expect,
  fragmentOf,
  press,
  recommended,
  saved,
  setFragment,
  settled,
  test,
  tfc,
  typeValue,
  visit,
} from './page.js';

const causes = (page) =>
  page.locator('[data-recommendation] .cause').evaluateAll((all) => all.map((one) => one.dataset.cause));
const numbers = async (locator) => (await locator.allInnerTexts()).map((text) => Number(text.replace('−', '-')));

test('each recommendation names its step, and its groups of votes add up', async ({ page }) => {
  await visit(page, 'user_rank=100%25&topic_rank=100%25&image_rank=100%25');
  const unfactorised = await recommended(page);
  await expect(page.locator('.cause, .cards .bar')).toHaveCount(0);
  await setFragment(page, 'why=');
  expect(await causes(page)).toEqual(
    (await recommended(page)).map((name) => (unfactorised.includes(name) ? 'copied' : 'lifted')),
  );
  for (const fragment of ['why=', 'why=&user_rank=5%25&propagation=none']) {
    await setFragment(page, fragment);
    const [score, ...parts] = (await numbers(page.locator('.score-parts li > :last-child'))).reverse();
    expect(Math.abs(parts.reduce((sum, part) => sum + part) / score - 1)).toBeLessThan(0.02);
  }
  expect(new Set(await causes(page))).toEqual(new Set(['filled']));
});

test('Why shows what step 3 takes from a cell, and its effect is counted on the list that is shown', async ({
  page,
}) => {
  await visit(page, 'why=');
  const [taken, given] = await numbers(
    page.locator('.score-parts :is([data-part=change], [data-part=others]) > :last-child'),
  );
  expect(taken).toBeLessThan(-0.1);
  expect(given).toBeGreaterThan(0.1);
  await setFragment(page, 'user_rank=100%25&topic_rank=100%25&image_rank=100%25');
  const unfactorised = await recommended(page);
  for (const fragment of ['why=', 'why=&user_rank=5%25', 'view=tensor&part=ranks&user_rank=1']) {
    await setFragment(page, fragment);
    const added = (await recommended(page)).filter((name) => !unfactorised.includes(name));
    await expect(page.locator('.causes, .effect')).toContainText(`Step 3 put ${added.length} of the 10 pictures`);
  }
  await expect(page.locator('.spectrum figcaption').last()).toHaveText('Pictures 509 of 849');
});

test('a rank changes the cube, which can still show the tensor itself', async ({ page }) => {
  await visit(page, 'view=tensor');
  const drawing = () => page.locator('.cube canvas').evaluate((canvas) => canvas.toDataURL());
  const drawings = [await drawing()];
  for (const ranks of ['user_rank=5', 'user_rank=5&topic_rank=3', 'user_rank=5&topic_rank=3&image_rank=2']) {
    await setFragment(page, `view=tensor&${ranks}`);
    drawings.push(await drawing());
  }
  expect(new Set(drawings).size).toBe(4);
  await page.getByLabel('After step 3').uncheck();
  await settled(page);
  expect((await drawing()) === drawings[0]).toBe(true);
});

test('a dial shows who came and went, and leaves a trail of recall', async ({ page }) => {
  await visit(page);
  const before = await recommended(page);
  await expect(page.getByTestId('gauge')).toContainText(/Model \d+%\s*Tag search \d+%/);
  const first = await page.getByTestId('gauge').innerText();
  await typeValue(page, 'Topics', '120');
  const after = await recommended(page);
  const went = await page
    .getByTestId('went')
    .locator('img')
    .evaluateAll((all) => all.map(({ alt }) => `${alt}.webp`));
  expect(went).toEqual(before.filter((name) => !after.includes(name)));
  await expect(page.locator('.move.came')).toHaveCount(went.length);
  await page.getByRole('button', { name: /Go back to TFC with the default settings/ }).click();
  await expect(page.getByTestId('gauge')).toHaveText(first, { useInnerText: true });
  expect(await recommended(page)).toEqual(before);
});

test('the collection is filtered, zoomed by keyboard and opened, all in the link', async ({ page }) => {
  await visit(page, 'view=data');
  await press(page, 'Filter');
  await enter(page, page.getByRole('combobox', { name: 'User' }), 'u007');
  await expect(page.locator('.filters output')).toHaveText('68 of 849 pictures');
  const map = page.locator('#collection canvas');
  await map.press('+');
  await map.press('ArrowLeft');
  await settled(page);
  const [scale, x] = fragmentOf(page).zoom.split(',').map(Number);
  expect([scale, x < 0.5]).toEqual([1.6, true]);
  await page.locator('.picture-grid button').first().press('Enter');
  await page.reload();
  await expect(page.getByRole('dialog')).toContainText('It looks most like');
  await page.keyboard.press('Escape');
  await settled(page);
  expect(Object.keys(fragmentOf(page)).sort()).toEqual(['data', 'view', 'with_user', 'zoom']);
});

test('the map’s key names the classes that are shown, in colours that stay', async ({ page }) => {
  await visit(page, 'view=data');
  const entries = page.locator('.class-key span');
  await expect(entries).toHaveCount(11);
  const food = entries.filter({ hasText: 'food' }).locator('i');
  const colour = await food.getAttribute('style');
  await press(page, 'Filter');
  await page.getByRole('combobox', { name: 'Class' }).selectOption('food');
  await expect(entries).toHaveText(['food']);
  await expect(food).toHaveAttribute('style', colour);
});

test('the slice keeps its columns while a rank fills its cells', async ({ page }) => {
  await visit(page, 'view=tensor&part=slice&user_rank=100%25&topic_rank=100%25&image_rank=100%25');
  const columns = () => page.locator('.slice thead img').evaluateAll((all) => all.map(({ alt }) => alt));
  const before = await columns();
  await expect(page.locator('.heat.new')).toHaveCount(0);
  await typeValue(page, 'User rank', '5%');
  expect(await columns()).toEqual(before);
  expect(await page.locator('.heat.new').count()).toBeGreaterThan(5);
});

test('a topic lists all its tags, from frequent to distinctive', async ({ page }, info) => {
  await visit(page, 'view=topics&topic=30&relevance=0');
  const words = () => page.locator('.topic-tags .word').allInnerTexts();
  const distinctive = await words();
  tfc('fit', 'dist/sample.zip', '--out', info.outputPath());
  const rows = csvParse(readFileSync(info.outputPath('topics.csv'), 'utf8')).filter(({ topic }) => topic === '30');
  expect([...distinctive].sort()).toEqual(rows.map(({ tag }) => tag).sort());
  await page.getByLabel('Order of the tags').press('End');
  await settled(page);
  expect(await words()).not.toEqual(distinctive);
});

test('the cube unfolds, and a panel is exported whole', async ({ page }) => {
  await visit(page, 'view=tensor');
  await page.getByLabel('Arrangement').selectOption('Unfolded by picture');
  await expect(page.locator('#cube')).toContainText('a row for each of 849 pictures, and 14,000 columns');
  await setFragment(page, 'view=tensor&part=patterns');
  await press(page, 'Save figure');
  const svg = String(await saved(page, 'SVG of The leading patterns'));
  expect(svg.match(/<image /g).length).toBe(await page.locator('#patterns img').count());
  expect(svg).toContain('>Pattern');
  expect(svg).not.toMatch(/var\(|oklch|blob:/);
  await press(page, 'Save figure');
  expect((await saved(page, 'PNG of The leading patterns')).toString('latin1', 1, 4)).toBe('PNG');
});
