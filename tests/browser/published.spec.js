// The lab's protocols without a tag.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { csvParse } from 'd3';
import { strFromU8, unzipSync } from 'fflate';
import { expect, fragmentOf, openFiles, press, saved, setFragment, settled, test, tfc, visit } from './page.js';

const PUBLISHED = 'How do the models do on the published split?';
const NO_TAG = 'What should a user see, with no tag?';

/** Thirty users in three groups. Each has 12 of their group's 20 images, of which 3 are for testing and 1 for tuning. */
function publishedSplit() {
  const tables = { train: ['user,item,tag'], val: ['user,item'], test: ['user,item', 'newcomer,i0'] };
  for (let user = 0; user < 30; user += 1) {
    for (let index = 0; index < 12; index += 1) {
      const image = ((user + 7 * index) % 20) * 3 + (user % 3);
      if (index < 4) tables[index === 0 ? 'val' : 'test'].push(`u${user},i${image}`);
      else tables.train.push(`u${user},i${image},t${image % 9}`);
    }
  }
  const file = ([name, lines]) => ({
    name: `${name}.csv`,
    mimeType: 'text/csv',
    buffer: Buffer.from(lines.join('\n')),
  });
  return Object.entries(tables).map(file);
}

test('a published split is a question of the lab, with the figures of tfc', async ({ page }, info) => {
  const files = publishedSplit();
  await visit(page, 'data=toy&view=lab');
  await openFiles(page, files);
  await setFragment(page, 'view=lab');
  await page.reload();
  await settled(page);
  await expect(page.getByRole('button', { name: NO_TAG })).toHaveCount(0);
  await page.getByRole('button', { name: PUBLISHED }).click();
  await expect(page.getByTestId('run')).toContainText('Finished.');
  expect(fragmentOf(page).protocol).toBe('given');
  await expect(page.getByLabel('Repeats')).toHaveCount(0);
  await expect(page.locator('.bench')).toContainText('1 of the 31 test users have no training rows');

  const folder = info.outputPath('split');
  mkdirSync(folder, { recursive: true });
  for (const { name, buffer } of files) writeFileSync(join(folder, name), buffer);
  const models = ['tuned', 'ease', 'soft', 'fusion', 'popular'].flatMap((name) => ['--model', name]);
  const expected = tfc('evaluate', folder, '--protocol', 'given', ...models, '--table', 'summary');
  const shown = csvParse(String(await saved(page, 'CSV of Recall@10')));
  const means = (rows) => rows.map((row) => Number(row[rows.columns[1]]).toFixed(6));
  expect(means(shown)).toEqual(means(expected));
  expect(Number(means(shown)[0])).toBeGreaterThan(2 * Number(means(shown)[4]));

  await page.getByText('Where it fails').click();
  await expect(page.getByRole('button', { name: 'Tag frequency' })).toHaveCount(0);
  await page.locator('.slice-queries .chip').last().click();
  await expect(page.locator('.queries > li').first()).toContainText('newcomer gives no tag. Held out: i0');
  await expect(page.locator('.queries > li').last()).toContainText(/gives no tag. Held out: 3 pictures/);
  await expect(page.locator('.queries > li').last()).toContainText(/\d of 3 in the top 10, best at rank \d+/);
  await page.screenshot({ path: info.outputPath('given.png'), fullPage: true });

  await page.getByText('Add your own model').click();
  const exported = unzipSync(await saved(page, 'Save 1 split'));
  expect(csvParse(strFromU8(exported['1/test.csv']))).toHaveLength(91);
  expect(csvParse(strFromU8(exported['1/val.csv']))).toHaveLength(30);
});

test('any other collection is asked with no tag, and a slice shows each user once', async ({ page }, info) => {
  await visit(page, 'data=sample&view=lab');
  await expect(page.getByRole('button', { name: NO_TAG })).toBeVisible();
  await expect(page.getByRole('button', { name: PUBLISHED })).toHaveCount(0);
  await page.screenshot({ path: info.outputPath('questions.png') });
  await setFragment(page, 'data=sample&view=lab&protocol=no-tag&models=fusion,popular&repeats=1&open=lab-activity');
  await expect(page.getByLabel('Protocol').locator('option[value=given]')).toHaveCount(0);
  await press(page, 'Run');
  await page.locator('.slice-queries .chip').last().click();
  await settled(page);
  const all = csvParse(String(await saved(page, 'Save these queries as CSV')));
  const rows = all.filter(({ model }) => model === 'fusion');
  const users = (own) => new Set(own.map(({ user }) => user)).size;
  const missed = users(rows) - users(rows.filter(({ rank }) => rank !== '' && rank <= 10));
  expect(rows.length).toBeGreaterThan(2 * users(rows));
  await expect(page.locator('.slice-queries')).toContainText(`misses ${missed} of these ${users(rows)} queries`);
  await page.screenshot({ path: info.outputPath('no-tag.png'), fullPage: true });
});
