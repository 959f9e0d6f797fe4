// Combinations of the lab's features that once gave a wrong choice, command or message.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { csvParse } from 'd3';
import { strFromU8, unzipSync } from 'fflate';
import { file } from './own.js';
import {
  enter,
  expect,
  fragmentOf,
  openFiles,
  press,
  saved,
  setFragment,
  settled,
  shell,
  smallRows,
  tableOf,
  test,
  visit,
} from './page.js';

const OUTSIDE = 'models=popular&repeats=1&open=lab-outside';

async function openSmall(page, fragment) {
  await visit(page, 'data=toy&view=lab');
  await openFiles(page, tableOf('small.csv', smallRows()));
  await setFragment(page, `view=lab&${fragment}`);
}

async function follow(page, name) {
  await page.getByRole('link', { name }).click();
  await settled(page);
}

async function savedSplit(page) {
  const files = unzipSync(await saved(page, 'Save 1 split'));
  return { id: JSON.parse(strFromU8(files['splits.json'])).id, queries: csvParse(strFromU8(files['1/test.csv'])) };
}

/** Adds lists that have the held-out picture for the first `hits` queries. Returns the file's text. */
async function addLists(page, name, { id, queries }, hits) {
  const rows = queries.map(
    ({ user, tag, image }, index) => `1,${user},${tag},1,${index < hits ? image : 'i0x0'},${id}`,
  );
  const text = ['split,user,tag,rank,image,id', ...rows].join('\n');
  await page.getByTestId('add-lists').setInputFiles(file(name, text));
  await settled(page);
  return text;
}

/** Runs the command beside these files and those that the page offers, and compares its figures with the page's. */
async function expectRepeated(page, info, files = {}) {
  const folder = info.outputPath();
  mkdirSync(folder, { recursive: true });
  const all = { 'small.csv': tableOf('', smallRows()).buffer, ...files };
  for (const label of await page.locator('.repeat button.link').allInnerTexts())
    all[label.replace('Save ', '')] = await saved(page, label);
  for (const [name, bytes] of Object.entries(all)) writeFileSync(join(folder, name), bytes);
  const figures = (rows) => rows.map(({ model, metric, n, mean }) => [model, metric, n, Number(mean).toFixed(9)]);
  const shown = csvParse(String(await saved(page, 'Save the output as CSV')));
  const command = await page.getByTestId('command').innerText();
  expect(figures(shell(command, folder)), command).toEqual(figures(shown));
  return { command, models: [...new Set(shown.map(({ model }) => model))] };
}

test('a grid opens on its model’s parameters, and Apply switches to that model', async ({ page }) => {
  await openSmall(page, 'experiment=grid&models=plsa&repeats=1&protocol=paper&values=0.5&second_values=2,3');
  await expect(page.getByText('Choose the parameters: Weight of users; Aspects')).toBeVisible();
  await press(page, 'Run');
  expect(String(await saved(page, 'SVG of Recall@10 on the validation sets'))).toContain('of PLSA');
  await press(page, /^Apply .* and switch to PLSA$/);
  expect(fragmentOf(page)).toMatchObject({ model: 'plsa', plsa_alpha: '0.5' });
  await expect(page.getByRole('button', { name: 'These settings are in use' })).toBeVisible();
  await follow(page, 'Recommend');
  await expect(page.locator('.ranking h2')).toContainText('PLSA');
});

test('only what can be run is offered', async ({ page }) => {
  await openSmall(page, 'experiment=sweep&models=ease&protocol=cold-users');
  const parameter = page.getByRole('combobox', { name: 'Parameter' });
  await expect(parameter).toHaveValue('given');
  await expect(parameter).not.toContainText('seed');
  await enter(page, page.getByLabel('Repeats'), '0');
  await expect(page.getByLabel('Repeats')).toHaveValue('1');
  await setFragment(page, 'view=lab&experiment=suggest&models=ease,pitf');
  await expect(page.getByTestId('command')).toHaveText('tfc evaluate small.csv --experiment suggest --model pitf');
  await expect(page.locator('.model-choice')).not.toContainText('EASE');
});

test('lists take the protocol of their id, and a refused file does not block the others', async ({ page }) => {
  await openSmall(page, `${OUTSIDE}&protocol=cold-users`);
  const split = await savedSplit(page);
  await setFragment(page, `view=lab&${OUTSIDE}&protocol=new-images`);
  await addLists(page, 'good.csv', split, 20);
  expect(fragmentOf(page).protocol).toBe('cold-users');
  await addLists(page, 'bad.csv', { ...split, id: 's0000000000000000' }, 20);
  await expect(page.locator('.refusal')).toContainText(/^bad: .* It is left out\.$/);
  await press(page, 'Run');
  await expect(page.getByTestId('run')).toContainText('Finished. 2 trials.Kept for your report');
  await expect(page.getByTestId('command')).not.toContainText('bad');
});

test('the command repeats a file of lists and its retrained successor', async ({ page }, info) => {
  await openSmall(page, `${OUTSIDE}&protocol=paper`);
  const split = await savedSplit(page);
  await addLists(page, 'mine.csv', split, 5);
  const retrained = await addLists(page, 'mine.csv', split, 25);
  await press(page, 'Run');
  const { models } = await expectRepeated(page, info, { 'mine.csv': retrained });
  expect(models).toEqual(['popular', 'mine', 'mine 2']);
});

test('the command has the answers about a file’s columns, and survives renaming a model', async ({ page }, info) => {
  await openSmall(page, `${OUTSIDE}&protocol=paper`);
  const { queries } = await savedSplit(page);
  const rows = queries.flatMap(({ user, image }) => [
    `${user},1,${image},8`,
    `${user},2,x,8`,
    `${user},1,i0x0,64`,
    `${user},2,${image},64`,
  ]);
  const lists = ['user,rank,item,factors', ...rows].join('\n');
  await page.getByTestId('add-lists').setInputFiles(file('als.csv', lists));
  await press(page, 'Read it this way');
  await press(page, 'Run');
  expect((await expectRepeated(page, info, { 'als.csv': lists })).command).toContain(
    '--columns als.csv=user,rank,image,model',
  );
  await enter(page, page.getByLabel('Name of the model in als.csv').first(), 'renamed');
  expect((await expectRepeated(page, info, { 'als.csv': lists })).models).toContain('renamed');
});

test('the command names a file in place of many edits', async ({ page }, info) => {
  const edits = Array.from({ length: 100 }, (_, index) => ['+', `new${index % 9}`, 't0x1', `i0x${index % 15}`]);
  await openSmall(page, `models=popular&repeats=1&edits=${encodeURIComponent(JSON.stringify(edits))}`);
  await press(page, 'Run');
  expect((await expectRepeated(page, info)).command).toMatch(/--edits edits-\w+\.json$/);
});

test('a run survives a change of baseline, and can be reached from the questions', async ({ page }) => {
  await visit(page, 'view=lab&models=tfc-kmeans,plsa&repeats=100');
  await page.getByRole('button', { name: 'Run', exact: true }).click();
  await page.getByLabel('Test against').selectOption('plsa');
  await page.getByRole('link', { name: 'All questions' }).click();
  await page.getByTestId('running').getByRole('link').click({ timeout: 60_000 });
  await expect(page.getByTestId('run')).toContainText('Running.', { timeout: 60_000 });
  await expect(page.getByLabel('Test against')).toHaveValue('plsa');
});

test('a study whose trials are cached is kept, under a title of its own', async ({ page }) => {
  await openSmall(page, 'models=popular,tag-popular&repeats=1');
  await press(page, 'Run');
  await setFragment(page, 'view=lab&models=popular&repeats=1&at=5');
  await follow(page, 'Kept for your report');
  await expect(page.locator('.notebook .kept a')).toHaveText([
    'Compare models · Most popular, Tag search · 1 repeat',
    'Compare models · Most popular · top 5, 1 repeat',
  ]);
});

test('a check of timings alone says that nothing was checked', async ({ page }) => {
  await openSmall(page, 'experiment=figure-9&repeats=1');
  await press(page, 'Run');
  await follow(page, 'All questions');
  await page.getByTestId('check-report').setInputFiles(file('report.html', await saved(page, 'Save the report')));
  await expect(page.getByTestId('rerun')).toContainText('Nothing was checked');
});
