// Soft TFC in the page: its dials, its explanations and its three steps.
import { expect, fragmentOf, recommended, setFragment, settled, stagesRun, test, tfc, visit } from './page.js';

const QUERY = 'data=sample&model=soft&user=u004&tag=animal';
const DIALS = { propagation: 'image_blur', topics: 'tag_blur', tensor: 'user_blur' };
const listOf = (...args) =>
  tfc('recommend', 'dist/sample.zip', '--model', 'soft', '--user', 'u004', '--tag', 'animal', ...args).map(
    ({ image }) => image,
  );
const numbers = async (locator) => (await locator.allInnerTexts()).map((text) => Number(text.replace('×', '')));
const sum = (values) => values.reduce((total, value) => total + value);

async function turnUp(page, dial) {
  await page.locator(`[data-parameter=${dial}]`).getByRole('slider').press('End');
  await settled(page);
}

test('its three dials give the command line’s list, and run none of the paper’s steps', async ({ page }) => {
  await visit(page, QUERY);
  const before = await recommended(page);
  expect(before).toEqual(listOf());
  expect((await stagesRun(page)).filter((stage) => ['propagate', 'cluster', 'factorise'].includes(stage))).toEqual([]);
  for (const dial of Object.values(DIALS)) await turnUp(page, dial);
  const settings = Object.values(DIALS).flatMap((dial) => ['--set', `${dial}=${fragmentOf(page)[dial]}`]);
  expect(await recommended(page)).toEqual(listOf(...settings));
  expect(await recommended(page)).not.toEqual(before);
  expect(await stagesRun(page)).toEqual([]);
});

test('a score is the sum of its votes, and each vote is the product of its factors', async ({ page }) => {
  await visit(page, `${QUERY}&open=votes`);
  await page.locator('[data-recommendation] button').nth(2).click();
  await settled(page);
  await expect(page.locator('#why')).not.toContainText(/step \d|topic/i);
  const [score, ...groups] = (await numbers(page.locator('.score-parts li > :last-child'))).reverse();
  expect(await numbers(page.locator('.card[aria-expanded=true] small'))).toEqual([score]);
  expect(sum(groups) / score).toBeCloseTo(1, 1);
  expect(sum(await numbers(page.locator('#why tbody td.total'))) / score).toBeCloseTo(1, 1);
  const [vote, ...factors] = (await numbers(page.locator('#why tbody tr').first().locator('td'))).reverse();
  expect(factors).toHaveLength(5);
  expect(factors.reduce((product, factor) => product * factor) / vote).toBeCloseTo(1, 1);
});

test('each step shows graded neighbours that follow its dial, and links to the paper’s step', async ({ page }) => {
  const affinities = () =>
    page.locator('[data-affinity]').evaluateAll((all) => all.map((one) => Number(one.dataset.affinity)));
  await visit(page, QUERY);
  for (const [view, dial] of Object.entries(DIALS)) {
    await setFragment(page, `${QUERY}&view=${view}`);
    await expect(page.locator('[data-parameter]')).toHaveCount(1);
    const [itself, ...others] = await affinities();
    expect([itself, others.length]).toEqual([1, 11]);
    expect(others).toEqual(others.toSorted((a, b) => b - a));
    expect(others[0]).toBeGreaterThan(others.at(-1));
    expect(others[0]).toBeLessThan(1);
    await turnUp(page, dial);
    expect((await affinities())[1]).toBeGreaterThan(2 * others[0]);
    await setFragment(page, `${QUERY}&view=${view}&${dial}=0`);
    expect(await affinities()).toEqual([1]);
  }
  expect(await stagesRun(page)).not.toContain('cluster');
  await page.getByRole('link', { name: 'See the paper’s step' }).click();
  await expect(page.locator('.cube')).toBeVisible();
});
