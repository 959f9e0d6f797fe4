import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { csvParse } from 'd3';
import { strFromU8, unzipSync } from 'fflate';
import { file, writeOldStore } from './own.js';
import {
  enter,
  expect,
  openFiles,
  press,
  saved,
  settled,
  smallRows,
  tableOf,
  test,
  tfc,
  typeValue,
  visit,
} from './page.js';

const MARKUP = '<img src><b>"mine';
const SPLITS = ['--protocol', 'new-images', '--repeats', '3'];

/** Lists the hidden picture first for even users, and only a stranger for the rest. */
function listsFor(splits) {
  const rows = [1, 2, 3].flatMap((split) =>
    csvParse(strFromU8(splits[`${split}/test.csv`])).map(
      ({ user, tag, image }) => `${split},${user},${tag},1,${user.slice(1) % 2 === 0 ? image : 'i0x0'}`,
    ),
  );
  return ['split,user,tag,rank,image', ...rows].join('\n');
}

async function toQuestions(page) {
  await page.getByRole('link', { name: 'All questions' }).click();
  await settled(page);
}

test('an outside model goes round, into a report that the page and tfc can check', async ({ page, browser }, info) => {
  const folder = info.outputPath();
  mkdirSync(folder, { recursive: true });
  const [data, table] = [join(folder, 'small.csv'), tableOf('small.csv', smallRows())];
  writeFileSync(data, table.buffer);
  await visit(page, 'data=toy&view=lab');
  await openFiles(page, table);
  await page.locator('.step.lab a').click();
  await page.getByRole('button', { name: 'How does my own model do?' }).click();
  await settled(page);

  const splits = unzipSync(await saved(page, 'Save 3 splits'));
  tfc('split', data, ...SPLITS, '--out', folder);
  expect(Object.keys(splits)).toHaveLength(10);
  for (const [name, bytes] of Object.entries(splits))
    expect(strFromU8(bytes)).toEqual(readFileSync(join(folder, name), 'utf8'));

  const lists = listsFor(splits);
  writeFileSync(join(folder, 'mine.csv'), lists);
  await page.getByTestId('add-lists').setInputFiles(file('mine.csv', lists));
  await settled(page);
  await enter(page, page.getByLabel('Name of the model in mine.csv'), MARKUP);
  await press(page, 'Run');
  const figures = (rows, name) => rows.filter(({ model }) => model === name).map(({ mean }) => mean);
  const shown = figures(csvParse(String(await saved(page, 'Save the output as CSV'))), MARKUP);
  expect(shown).toEqual(figures(tfc('evaluate', data, ...SPLITS, '--ranking', `m=${join(folder, 'mine.csv')}`), 'm'));
  expect(Number(shown[0])).toBeGreaterThanOrEqual(0.5);

  await page.reload();
  await settled(page);
  await expect(page.getByTestId('run')).toContainText('Finished. 15 trials.Kept for your report');
  await typeValue(page, 'Seed', '5');
  await expect(page.locator('.bench')).toContainText('Its lists were made for other splits');
  await page.goBack();
  await toQuestions(page);
  const [report, project] = [await saved(page, 'Save the report'), await saved(page, 'Save project')];
  writeFileSync(join(folder, 'report.html'), report);
  expect(new Set(tfc('rerun', join(folder, 'report.html'), data).map(({ verdict }) => verdict))).toEqual(
    new Set(['agree']),
  );

  const other = await (await browser.newContext()).newPage();
  await other.setContent(String(report));
  await expect(other.locator('img')).toHaveCount(0);
  await expect(other.getByRole('cell', { name: MARKUP }).first()).toBeVisible();
  await visit(other, 'data=toy&view=lab');
  await other.getByTestId('check-report').setInputFiles(file('report.html', report));
  await expect(other.getByTestId('rerun')).toContainText('It was run on other data');
  await openFiles(other, file('small.tfc', project));
  await expect(other.getByTestId('rerun')).toContainText(/All \d+ figures agree/);
  await other.locator('.notebook .kept a').click();
  await expect(other.locator('[data-panel=summary] svg')).toContainText(MARKUP);
  await other.context().close();
});

test('experiments follow their collection through a second tab, Forget and Undo', async ({ page }) => {
  await visit(page, 'data=toy&view=lab');
  await openFiles(page, tableOf('small.csv', smallRows()));
  await page.locator('.step.lab a').click();
  await settled(page);
  const second = await page.context().newPage();
  await second.goto(page.url());
  await settled(second);
  await page.getByRole('button', { name: 'Are the topics real?' }).click();
  await expect(second.locator('.notebook .kept li')).toHaveCount(1);
  await second.close();
  await toQuestions(page);
  await press(page, 'Forget');
  await press(page, 'Undo');
  await page.reload();
  await expect(page.locator('.notebook .kept li')).toContainText('Are the topics real?');
});

test('lists of two models under an unknown heading are asked about, and become two models', async ({ page }) => {
  await visit(page, 'data=toy&view=lab');
  await page.getByRole('button', { name: 'How does my own model do?' }).click();
  await settled(page);
  const lists = 'user,rank,item,factors\nu,1,a,8\nu,2,b,8\nu,1,b,64\nu,2,a,64';
  await page.getByTestId('add-lists').setInputFiles(file('als.csv', lists));
  await expect(page.getByRole('dialog').getByLabel('Column 4')).toHaveValue('model');
  await press(page, 'Read it this way');
  for (const name of ['als 8', 'als 64']) await expect(page.getByLabel(`Compare ${name}`)).toBeChecked();
});

test('the experiments that version 0.2.0 stored still open, and its report is checked', async ({ page }) => {
  const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), 'utf8');
  const report = fixture('report-0.2.0.html');
  const { records } = JSON.parse(report.match(/id="tfc-records">([^<]*)/)[1]);
  await visit(page, 'data=toy&view=lab');
  const keptAt = (record, time) => ({ id: `old${time}`, record: JSON.stringify(record), title: record.title, time });
  await writeOldStore(
    page,
    records.map((record, time) => [['notebook', 'toy', `old${time}`], keptAt(record, time)]),
  );
  await page.reload();
  await expect(page.locator('.notebook .kept li')).toHaveCount(records.length);
  for (const [index, record] of records.entries()) {
    await page.locator('.notebook .kept a').nth(index).click();
    await expect(page.locator('[data-panel] h2').first()).toHaveText(record.report.panels[0].title);
    await expect(page.locator('[data-panel] :is(svg, [data-verdict])').first()).toBeVisible();
    await expect(page.locator('.bench')).toContainText('run by version 0.2.0');
    await toQuestions(page);
  }

  const rewritten = await saved(page, 'Save the report');
  expect(String(rewritten)).not.toContain('private-folder');
  await openFiles(page, file('tags.csv', fixture('report-0.2.0.csv')));
  await page.locator('.step.lab a').click();
  await page.getByTestId('check-report').setInputFiles(file('report.html', report));
  const verdicts = page.getByTestId('rerun').locator('[data-verdict]');
  await expect(verdicts).toContainText(['All', 'differ: 4', 'differ: 2', 'All', 'All', 'All'], { timeout: 60_000 });
  await expect(page.getByTestId('rerun')).not.toContainText('has been changed');
});
