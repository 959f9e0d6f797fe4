import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { csvParse } from 'd3';
import {
  expect,
  fragmentOf,
  openFiles,
  press,
  saved,
  setFragment,
  settled,
  smallRows,
  tableOf,
  test,
  typeValue,
  visit,
} from './page.js';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

async function openSmall(page, fragment) {
  await visit(page, 'data=toy&view=lab');
  await openFiles(page, tableOf('small.csv', smallRows()));
  await setFragment(page, `view=lab&${fragment}`);
}

async function expectAccessible(page) {
  await page.evaluate(AXE);
  const { violations } = await page.evaluate(() => axe.run());
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
}

test('a comparison is estimated, run, drawn and exported', async ({ page }) => {
  await openSmall(page, 'models=tfc,tf&repeats=2&open=lab-tests');
  await expect(page.getByTestId('run')).toContainText('8 trials, which should take');
  await page.getByText('Choose models: TFC; TF').click();
  await page.getByRole('checkbox', { name: 'Tripartite TFC without step 1' }).check();
  await expect(page.getByTestId('command')).toHaveText(
    'tfc evaluate small.csv --repeats 2 --model tfc --model tf --model tfc-tripartite',
  );
  await press(page, 'Run');
  await expect(page.getByTestId('run')).toContainText('Finished. 12 trials.');
  await expect(page.locator('#lab-tests tbody tr')).toHaveCount(4);
  await expect(page.locator('.bench')).not.toContainText('simulated');
  await expectAccessible(page);

  const output = String(await saved(page, 'Save the output as CSV'));
  expect(output).toMatch(/^model,protocol,metric,n,mean,low,high,note\n/);
  const recall = output.match(/^tf,paper,recall,10,([^,]+)/m)[1];
  const shown = Number(recall).toFixed(3);
  expect(String(await saved(page, 'CSV of Recall@10'))).toContain(`\nTF,${recall},`);
  expect(String(await saved(page, 'LaTeX of Recall@10'))).toContain(`TF & ${shown} [`);
  const svg = String(await saved(page, 'SVG of Recall@10'));
  expect(svg).toContain(`>${shown}</text>`);
  expect(svg).not.toMatch(/var\(|currentColor/);
  const png = await saved(page, 'PNG of Recall@10');
  expect(png.toString('latin1', 1, 4)).toBe('PNG');
  expect(png.readUInt32BE(16)).toBe(3 * Number(svg.match(/ width="(\d+)"/)[1]));

  // Another metric needs no new trials.
  await page.getByLabel('Metric').selectOption('ndcg');
  await expect(page.getByRole('heading', { name: 'nDCG@10', exact: true })).toBeVisible();
  await expect(page.getByTestId('run')).toContainText('Finished.');
  expect(page.url()).toContain('measure=ndcg');
});

test('results arrive one by one, and cancelling keeps those made', async ({ page }) => {
  await visit(page, 'view=lab&models=tfc-kmeans&repeats=100');
  const bar = page.getByTestId('run');
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(page.locator('[data-panel=summary] circle').first()).toBeVisible({ timeout: 120_000 });
  await expect(page.locator('body')).toHaveAttribute('data-state', 'busy');
  await press(page, 'Cancel');
  await expect(bar).toContainText('Unfinished.');
  await expect(page.getByRole('heading', { name: 'Recall@10 (simulated)' })).toBeVisible();
  const finished = Number(await bar.getAttribute('data-finished'));
  expect(finished).toBeGreaterThan(0);
  expect(finished).toBeLessThan(200);

  await page.getByRole('button', { name: 'Run the rest' }).click();
  await expect.poll(async () => Number(await bar.getAttribute('data-finished'))).toBeGreaterThan(finished);
  // A change of parameter is another experiment, which waits to be started.
  await setFragment(page, 'view=lab&models=tfc-kmeans&repeats=100&topics=9');
  await expect(bar).toContainText('200 trials, which should take');
});

test('a quick preset runs at one click, and says what the data lacks', async ({ page }) => {
  await openSmall(page, '');
  await expectAccessible(page);
  await page.getByText('More experiments').click();
  await page.getByRole('button', { name: 'Figure 4' }).click();
  await expect(page.getByTestId('run')).toContainText('Finished.');
  await expect(page.locator('[data-panel] svg')).toHaveCount(7);
  await expect(page.locator('.bench')).toContainText('(c) Purity of image clusters: the data has no classes.');
  await page.getByLabel('Experiment').selectOption('table-5');
  await expect(page.locator('.bench')).toContainText('the data has no pictures.');
});

test('a sweep takes its parameter, values and measure from the controls', async ({ page }) => {
  await openSmall(page, 'experiment=sweep&repeats=2');
  await page.getByLabel('Values, separated by commas').fill('2 3, 6');
  await page.keyboard.press('Enter');
  await page.getByLabel('Measure').selectOption('silhouette');
  await settled(page);
  await press(page, 'Run');
  await page.getByText('The numbers', { exact: true }).click();
  await expect(page.locator('[data-panel=sweep] tbody td.text')).toHaveText(['2', '3', '6']);
  await expect(page.getByTestId('command')).toContainText(
    '--experiment sweep --parameter topics --values 2,3,6 --measure silhouette',
  );
});

test('every claim gets a verdict, marked where the data is simulated', async ({ page }) => {
  await visit(page, 'data=toy&view=lab&experiment=claims&repeats=2');
  await press(page, 'Run');
  await expect(page.locator('[data-verdict]')).toHaveCount(8 * 4 + 6 * 2);
  await expect(page.locator('[data-verdict=awaited]')).toHaveCount(0);
  await expect(page.getByRole('row', { name: /Experts help/ }).locator('[data-verdict=untestable]')).toHaveCount(4);
  const verdicts = await page.locator('[data-verdict]:not([data-verdict=untestable])').allInnerTexts();
  expect(verdicts.length).toBeGreaterThan(20);
  for (const verdict of verdicts) expect(verdict).toMatch(/\(simulated\)\s+[\d.]+( s)? against/);
  await expectAccessible(page);
});

test('A stays pinned while B changes, in lists and in curves', async ({ page }) => {
  await openSmall(page, 'experiment=ab&repeats=2&topics=3');
  await press(page, 'Pin as A');
  const list = (side) =>
    page.locator(`[data-testid=list-${side}] li`).evaluateAll((items) => items.map((item) => item.dataset.image));
  const pinned = await list('A');
  // Of the images that this user has not tagged, only those of the user's own group score above 0.
  expect(pinned).toEqual(['i1x14', 'i1x3']);
  expect(await list('B')).toEqual(pinned);

  await typeValue(page, 'Image rank', '1');
  expect(await list('A')).toEqual(pinned);
  expect(await list('B')).not.toEqual(pinned);
  await press(page, 'Run');
  await expect(page.locator('.bench')).toContainText('A and B differ in image rank (60% in A, 1 in B).');
  await expect(page.locator('[data-panel=curves] svg')).toHaveCount(2);
  await expect(page.locator('[data-panel=tests] tbody tr').first()).toContainText('worse');
  await expectAccessible(page);
});

test('a run goes on while another view is visited, and keeps what a change leaves alone', async ({ page }) => {
  await visit(page, 'view=lab&models=tfc-kmeans,plsa&repeats=3&protocol=paper');
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await page.locator('.step.data a').click();
  await expect(page.locator('.step.lab a')).toHaveAccessibleName(/finished/, { timeout: 120_000 });
  await page.locator('.step.lab a').click();
  await expect(page.getByTestId('run')).toContainText('Finished. 6 trials.');
  await page.getByText('More settings', { exact: true }).click();
  await typeValue(page, 'Aspects', '20');
  await expect(page.getByTestId('run')).toHaveAttribute('data-finished', '3');
  const latex = String(await saved(page, 'LaTeX of Recall@10'));
  expect(latex).toContain('Unfinished: 3 of 6 trials have finished.');
  expect(latex).not.toContain('over 3 splits');
});

test('a sweep offers only what its models read', async ({ page }) => {
  await openSmall(page, 'experiment=sweep&models=folkrank');
  const offered = page.getByRole('combobox', { name: 'Parameter' });
  await expect(offered).toHaveValue('folkrank_spread');
  expect(await offered.locator('option').allInnerTexts()).toEqual([
    'Normalise tags',
    'Minimum uses of a tag',
    'Minimum uses of an image',
    'Expert tags',
    'Spread, d',
  ]);
  await setFragment(page, 'view=lab&experiment=sweep&sweep=alpha');
  await expect(page.locator('.bench')).toContainText('Weight of a tag’s images has no effect on TFC');
});

test('a chart exported in the dark theme is that of the light one, with its notes', async ({ page }) => {
  await openSmall(page, 'models=tfc,tf&repeats=2&clustering=kmeans');
  await press(page, 'Run');
  const light = String(await saved(page, 'SVG of Recall@10'));
  await press(page, 'Dark theme');
  expect(String(await saved(page, 'SVG of Recall@10'))).toEqual(light);
  expect(light).toContain('#1f5fa6');
  const words = [...light.matchAll(/>([^<]+)</g)].map(([, line]) => line).join(' ');
  expect(words).toContain('a test of TF but with clustering set to “K-means, by pictures”.');
  expect(words).toContain('95% confidence intervals over users. Each dot is a mean, and its bar is the interval.');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
});

test('a timing has the workers to itself', async ({ page }) => {
  await page.addInitScript(() => {
    window.sent = [];
    const post = Worker.prototype.postMessage;
    let running = 0;
    Worker.prototype.postMessage = function (message, ...rest) {
      if (message.path?.[0] === 'run') {
        running += 1;
        window.sent.push(running);
        this.addEventListener('message', () => (running -= 1), { once: true });
      }
      post.call(this, message, ...rest);
    };
  });
  await openSmall(page, 'experiment=figure-9');
  await page.evaluate(() => window.sent.splice(0));
  await press(page, 'Run');
  expect(await page.evaluate(() => window.sent)).toEqual(Array(15).fill(1));
});

test('a question is one click from its heat map, whose best cell one more click applies', async ({ page }) => {
  await openSmall(page, '');
  await page.getByRole('button', { name: 'Which settings are best?' }).click();
  await settled(page);
  await expect(page.getByTestId('run')).toContainText('Finished.');
  const best = await page.locator('[data-panel=best] tbody tr').first().locator('td').allInnerTexts();
  await expect(page.locator('.apply')).toContainText(
    `topics set to ${best[1].trim()} and user rank set to ${best[2].trim()}`,
  );
  await press(page, 'Apply these settings');
  expect(fragmentOf(page)).toMatchObject({ topics: best[1].trim(), user_rank: best[2].trim() });
  expect(String(await saved(page, 'CSV of Recall@10 on the validation sets'))).toMatch(/^topics,user_rank,Protocol,/);
  await expectAccessible(page);
  await page.getByRole('link', { name: 'All questions' }).click();
  await expect(page.locator('.notebook .kept li')).toHaveCount(1);
});

test('the ladder describes and scores each rung, and opens one in Recommend', async ({ page }) => {
  await openSmall(page, 'topics=4');
  await page.getByRole('button', { name: 'Why does it lose?' }).click();
  await settled(page);
  await expect(page.getByTestId('run')).toContainText('Finished.');
  const rung = page.locator('[data-rung=low-user-rank]');
  await expect(rung).toContainText('keeps 20 patterns among users');
  const rows = csvParse(String(await saved(page, 'Save the output as CSV')));
  const means = rows.filter((row) => row.rung === 'low-user-rank').map(({ mean }) => Number(mean).toFixed(2));
  expect(means).toHaveLength(2);
  await expect(rung.locator('.rung-score > span')).toContainText(means);
  await expectAccessible(page);
  await rung.getByRole('link', { name: 'Open in Recommend' }).click();
  await settled(page);
  expect(fragmentOf(page)).toMatchObject({ damping: '0', user_rank: '20' });
  expect(fragmentOf(page).topics).toBeUndefined();
  await expect(page.locator('.ranking')).toContainText('made with weight damping set to 0, user rank set to 20.');
});

test('a sweep of a choice offers and shows its options in words', async ({ page }) => {
  await openSmall(page, 'experiment=sweep&sweep=clustering&repeats=1&protocol=paper');
  await page.getByRole('checkbox', { name: 'Tripartite, with users' }).uncheck();
  await expect(page.getByTestId('command')).toContainText('--values kmeans,none');
  await press(page, 'Run');
  await expect(page.locator('[data-panel=sweep] svg')).toContainText('K-means, by pictures');
  await expect(page.locator('[data-panel=sweep]')).not.toContainText('kmeans');
});

test('a slice opens into its queries, which are the rows of its export', async ({ page }) => {
  await openSmall(page, 'models=tfc,popular&repeats=2&protocol=new-images&open=lab-activity&by=popularity');
  await press(page, 'Run');
  await page.locator('.slice-queries .chip').first().click();
  await settled(page);
  const rows = csvParse(String(await saved(page, 'Save these queries as CSV'))).filter(({ model }) => model === 'tfc');
  const missed = rows.filter(({ rank }) => rank === '' || rank > 10).length;
  await expect(page.locator('.slice-queries')).toContainText(`misses ${missed} of these ${rows.length} queries`);
  expect(new Set(rows.map(({ popularity }) => popularity))).toEqual(new Set([fragmentOf(page).slice]));
  await expectAccessible(page);
});

test('a link gives each experiment its own options, and ignores the rest', async ({ page }) => {
  const shared = 'models=tf,ease&protocol=new-images&measure=ndcg&at=5&sweep=image_rank&values=2,3&second_values=4';
  const scoring = '--measure ndcg --top 5';
  const commands = {
    compare: `${scoring} --model tf --model ease --protocol new-images`,
    sweep: `--parameter image_rank --values 2,3 ${scoring} --model tf --model ease --protocol new-images`,
    grid: `--parameter image_rank --values 2,3 --second user_rank --second-values 4 ${scoring} --model tf --protocol new-images`,
    ab: `${scoring} --model tfc --protocol new-images --pin model=tf --pin user_rank=2`,
    suggest: `${scoring} --model tf`,
    claims: `${scoring} --protocol new-images`,
    'figure-9': '',
  };
  await openSmall(page, '');
  for (const [name, flags] of Object.entries(commands)) {
    await setFragment(page, `view=lab&experiment=${name}&${shared}&pin=model%3Dtf%26user_rank%3D2`);
    const experiment = name === 'compare' ? '' : `--experiment ${name}`;
    await expect(page.getByTestId('command')).toHaveText(`tfc evaluate small.csv ${experiment} ${flags}`);
  }
});

test('a control character in a name leaves an exported picture well formed', async ({ page }) => {
  await visit(page, 'data=toy&view=recommend');
  const exhibit = page.locator('.exhibit').first();
  await exhibit.evaluate((element) => element.prepend('a\u0001\uFFFFb'));
  await press(page, 'Save figure');
  const svg = String(await saved(page, `SVG of ${await exhibit.getAttribute('data-exhibit')}`));
  const read = (svg) => new DOMParser().parseFromString(svg, 'image/svg+xml').querySelector('parsererror')?.textContent;
  expect(await page.evaluate(read, svg)).toBeUndefined();
  expect(svg).toContain('a\uFFFD\uFFFDb');
});
