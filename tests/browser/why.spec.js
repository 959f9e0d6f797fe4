// Why each model recommends a picture, the lab's long tail, and the lesson that teaches with both.
import {
  expect,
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

const QUERY = 'data=sample&user=u004&tag=animal';
const EXAMPLE = 'data=example&user=A&tag=fruit';
const MODELS =
  'popular tag-popular own-first ease content fusion plsa pitf folkrank group-folkrank profile interests tuned';

const number = (text) => Number(text.replace(/[×,\s]/g, '').replaceAll('−', '-'));
const values = async (rows) => (await rows.locator('> :last-child').allInnerTexts()).map(number);
const part = (page, kind) => page.locator(`#why [data-part=${kind}]`);
const sources = (scope) => scope.locator('.sources > *').evaluateAll((all) => all.map((one) => one.title).sort());

/** Checks that the rows, as they are printed, give the score on the selected card. */
async function expectToAddUp(page, label) {
  const account = page.locator('.account').first();
  const parts = await values(account.locator('[data-part]'));
  const [multiplier = 1] = await values(account.locator('.multiplier'));
  const [score] = await values(account.locator('.score'));
  const rounding =
    0.011 * multiplier * parts.reduce((sum, value) => sum + Math.abs(value), 0) + 0.005 * Math.abs(score);
  const total = multiplier * parts.reduce((sum, value) => sum + value, 0);
  expect(Math.abs(total - score), label).toBeLessThanOrEqual(rounding);
  expect(number(await page.locator('.card[aria-expanded=true] small').first().innerText()), label).toBe(score);
}

test('every model’s parts give its score, and fit a phone', async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 720 });
  await visit(page, QUERY);
  await expect(page.locator('#why')).toHaveCount(0);
  for (const model of MODELS.split(' ')) {
    await setFragment(page, `${QUERY}&model=${model}&compare=`);
    await page.locator('[data-recommendation] button').nth(2).click();
    await settled(page);
    await expect(page.locator('#why h2').first(), model).toContainText(/ranks it 3rd\sof/);
    await expectToAddUp(page, model);
    await expect(page.locator('#why :is(.sources, .node) > *').first(), model).toBeVisible();
    await expect(page.locator('#why .caveat'), model).toHaveCount(Number(['plsa', 'pitf', 'tuned'].includes(model)));
    expect(await page.locator('#why').evaluate((panel) => panel.scrollWidth - panel.clientWidth), model).toBe(0);
  }
});

test('it works without pictures, without a tag and for a user with one row, and names stay text', async ({ page }) => {
  await visit(page);
  const rows = [...smallRows(), 'lone,t0x1,i0x1'].map((row) => row.replace(/^u(\d+)/, '<b>u$1</b>'));
  await openFiles(page, tableOf('tags.csv', rows));
  const opened = new URL(page.url()).hash.slice(1);
  for (const model of MODELS.split(' ')) {
    for (const tag of ['', 't0x1']) {
      await setFragment(page, `${opened}&user=lone&tag=${tag}&model=${model}&compare=&why=`);
      await expectToAddUp(page, `${model} for “${tag}”`);
    }
  }
  await setFragment(page, `${opened}&user=lone&model=popular&why=`);
  await expect(page.locator('#why .source').first()).toHaveText(/^<b>u\d+<\/b>$/);
});

test('with two models, each says why, and where it ranks the other’s picture', async ({ page }) => {
  const listOf = (model) =>
    tfc('recommend', 'dist/sample.zip', '--model', model, '--user', 'u004', '--tag', 'animal', '--top', '900').map(
      ({ image }) => image,
    );
  await visit(page, `${QUERY}&model=folkrank&compare=profile`);
  await page.locator('#compared .card').first().click();
  await settled(page);
  const rank = listOf('folkrank').indexOf(listOf('profile')[0]) + 1;
  expect(rank).toBeGreaterThan(1);
  await expect(page.locator('.account h3')).toHaveText([
    new RegExp(`^FolkRank ranks it ${rank}\\D`),
    /^Tag profile ranks it 1st/,
  ]);
  await expect(page.locator('.account[data-model=folkrank] polyline')).toHaveCount(4);
  await expect(part(page, 'matching-tag').first()).toBeVisible();

  await setFragment(page, `${EXAMPLE}&model=popular&compare=tf&why=rocket.webp`);
  await expect(page.locator('.account h3').last()).toContainText('does not list it, as its score is not above 0');
  await setFragment(page, `${EXAMPLE}&model=popular&why=banana.webp`);
  await expect(page.locator('#why h2')).toContainText('leaves it out');
});

test('the tuned model says where its base model ranks the picture', async ({ page }) => {
  await visit(page, `${QUERY}&model=tuned&compare=ease&why=`);
  const [rank] = (await page.locator('.account h3').last().innerText()).match(/\d+\w\w/);
  await expect(page.locator('.account').first()).toContainText(
    rank === '1st' ? 'The correction leaves its rank as it was.' : `Without the correction, it would be ${rank}.`,
  );
});

/** Reads the long-tail chart: for each series, its bars' shares, and its heading. */
const histograms = (page) =>
  page.locator('.lab-chart:has(.series-4) svg').evaluate((svg) => {
    const series = {};
    for (const { textContent } of svg.querySelectorAll('title')) {
      const [, name, share] = textContent.match(/^(.*), \d+–\d+%: ([\d.]+)/);
      series[name] = [...(series[name] ?? []), Number(share)];
    }
    return series;
  });
const sum = (shares) => shares.reduce((total, share) => total + share);

test('the lab draws each model along the long tail, with the command line’s coverage and Gini', async ({ page }) => {
  await visit(page, 'data=sample&view=lab&experiment=compare&models=popular,profile&protocol=new-images&repeats=1');
  await press(page, 'Run');
  await expect(page.getByText('Finished.', { exact: true })).toBeVisible({ timeout: 60_000 });
  await expect(page.locator('#lab-long-tail svg')).toHaveCount(0);
  await press(page, 'The long tail of popularity (simulated)');
  const series = await histograms(page);
  expect(Object.keys(series)).toEqual(['What users tagged', 'Most popular', 'Tag profile']);
  for (const shares of Object.values(series)) expect(sum(shares)).toBeCloseTo(1, 1);
  expect(series['Most popular'][0]).toBe(1);
  expect(series['What users tagged']).toEqual(series['What users tagged'].toSorted((a, b) => b - a));
  const rows = tfc('evaluate', 'dist/sample.zip', '--model', 'profile', '--protocol', 'new-images', '--repeats', '1');
  const mean = (name) => Number(rows.find(({ metric, n }) => metric === name && n === '10').mean);
  await expect(page.locator('#lab-long-tail svg')).toContainText(
    `Tag profile: coverage ${Math.round(100 * mean('coverage'))}%, Gini ${mean('gini').toFixed(2)}`,
  );
});

test('the lesson on the families says what the models do', async ({ page }) => {
  const next = () => press(page, 'Next');
  const select = async (picture) => {
    await page.locator(`[data-recommendation="${picture}.webp"] button`).click();
    await settled(page);
  };
  const order = async () => (await recommended(page)).map((name) => name.replace('.webp', ''));
  await visit(page, 'data=sample&lesson=families&tour=1');
  await expect(page.locator('.who-tagged > li')).toHaveCount(6);
  await expect(page.locator('.who-tagged > li').first().locator('img')).toHaveCount(3);

  await next();
  expect((await order())[0]).toBe('glowing-star');
  expect(await sources(part(page, 'popularity'))).toEqual(['D', 'E', 'F']);

  await next();
  expect((await order())[0]).toBe('lemon');
  for (const [picture, voters] of Object.entries({ blueberries: ['B'], cherries: ['C'], lemon: ['B', 'C'] })) {
    await select(picture);
    expect(await sources(part(page, 'similar-users'))).toEqual(voters);
    await expect(page.locator('.multiplier')).toContainText('1 user tagged it “fruit”');
  }

  await next();
  expect(await sources(part(page, 'aspect'))).toEqual(['banana', 'grapes', 'lemon', 'strawberry']);
  await select('glowing-star');
  expect(await sources(part(page, 'aspect'))).toEqual(expect.arrayContaining(['crescent-moon', 'rocket']));

  await next();
  expect((await order()).indexOf('rocket')).toBeLessThan((await order()).indexOf('glowing-star'));
  for (const picture of ['rocket', 'glowing-star']) {
    await select(picture);
    await expect(page.locator('.paths')).toHaveCount(0);
  }

  await next();
  await expect(page.locator('.verdicts button')).toHaveText([/^Tag profile ranks it 3rd/, /fusion ranks it 1st/]);
  await expect(part(page, 'matching-tag').first()).toContainText('“juicy”');
  await page.locator('.verdicts button').last().click();
  await expect(part(page, 'similar-users')).toBeVisible();

  await next();
  await expect(page.locator('#why [data-part]')).toHaveCount(1);
  expect(await sources(part(page, 'others'))).toEqual(['B', 'C']);

  await next();
  await press(page, 'Run');
  await expect(page.getByText('Finished.', { exact: true })).toBeVisible({ timeout: 60_000 });
  await settled(page);
  const [tagged, popular, fusion, profile] = Object.values(await histograms(page)).map(([head]) => head);
  expect(popular).toBe(1);
  expect(fusion).toBeGreaterThan(1.5 * tagged);
  expect(profile / tagged).toBeLessThan(1.1);
});

test('every stop of that lesson fits its figure’s box', async ({ page }) => {
  await visit(page);
  for (const size of [
    { width: 390, height: 720 },
    { width: 1280, height: 720 },
  ]) {
    await page.setViewportSize(size);
    for (let stop = 1; stop <= 8; stop += 1) {
      await setFragment(page, `data=sample&lesson=families&tour=${stop}`);
      const overflows = await page
        .locator('.figure-box, .account')
        .evaluateAll((all) => all.map((box) => box.scrollHeight - box.clientHeight));
      expect.soft(Math.max(...overflows), `stop ${stop} at ${size.width}`).toBeLessThanOrEqual(1);
    }
  }
});

test('a figure of why keeps the second model', async ({ page }) => {
  await visit(page, 'data=sample&model=folkrank&compare=plsa&why=dog-face.webp&stage=present&panel=why');
  await expect(page.locator('.figure-box .verdicts button')).toHaveText([/^FolkRank ranks it/, /^PLSA ranks it/]);
});
