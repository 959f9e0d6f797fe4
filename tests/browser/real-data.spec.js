import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { csvParse } from 'd3';
import { zipSync } from 'fflate';
import { fit } from '../../lib/index.js';
import {
  expect,
  openFiles,
  recommended,
  setFragment,
  settled,
  sharedData,
  stagesRun,
  test,
  tfc,
  visit,
} from './page.js';

function filesIn(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(names.map((name) => [name.replaceAll('\\', '/'), readFileSync(join(folder, name))]));
}

const images = (rows) => rows.map((row) => row.image);

test('emoji-words, as a zip and as a folder, goes through all three steps', async ({ page }, info) => {
  const folder = sharedData('emoji-words');
  const expected = images(tfc('recommend', folder, '--user', 'u0001', '--tag', 'dog'));
  mkdirSync(info.outputDir, { recursive: true });
  writeFileSync(info.outputPath('emoji-words.zip'), zipSync(filesIn(folder), { level: 0 }));
  await visit(page);
  await stagesRun(page);
  await openFiles(page, info.outputPath('emoji-words.zip'));
  await expect(page.locator('body')).toHaveAttribute('data-collection', 'emoji-words.zip');
  expect(await stagesRun(page)).toEqual(
    expect.arrayContaining(['read', 'describe', 'propagate', 'cluster', 'factorise']),
  );
  await setFragment(page, 'user=u0001&tag=dog');
  expect(await recommended(page)).toEqual(expected);

  await page.locator('input[webkitdirectory]').first().setInputFiles(folder);
  await expect(page.locator('body')).toHaveAttribute('data-collection', 'emoji-words', { timeout: 120_000 });
  await settled(page);
  expect(await recommended(page)).toEqual(expected);
});

test('lastfm-small works without pictures', async ({ page }) => {
  const table = join(sharedData('lastfm-small'), 'tags.csv');
  await visit(page);
  await openFiles(page, table);
  await setFragment(page, 'user=u12&tag=rock&view=propagation');
  await expect(page.getByText('There are no pictures')).toBeVisible();
  expect(await recommended(page)).toEqual(images(tfc('recommend', table, '--user', 'u12', '--tag', 'rock')));
});

for (const [name, clustering] of [
  ['the sample', 'kmeans'],
  ['the sample', 'tripartite'],
  ['emoji-words', 'kmeans'],
]) {
  test(`wasm and native find the same topics of ${name} by ${clustering}, to the bit`, async () => {
    const isSample = name === 'the sample';
    const data = isSample ? 'dist/sample.zip' : sharedData(name);
    const files = isSample ? { 'sample.zip': readFileSync(data) } : filesIn(data);
    const out = test.info().outputPath('fitted');
    tfc('fit', data, '--set', `clustering=${clustering}`, '--out', out);
    const native = csvParse(readFileSync(join(out, 'topics.csv'), 'utf8'));
    const { history, silhouettes } = (await fit(files, { clustering })).ask('topics', {});
    expect(history.at(-1)).toEqual(native.map((row) => Number(row.topic)));
    expect(silhouettes).toEqual(native.map((row) => Number(row.silhouette)));
  });
}

test('lastfm-full is said to be approximate, and lists what the command line lists', async ({ page }) => {
  const table = join(sharedData('lastfm-full'), 'tags.csv');
  await visit(page);
  await openFiles(page, table);
  await stagesRun(page);
  for (const rank of ['60%', '85%', '10']) {
    await setFragment(page, `user=u12&tag=rock&image_rank=${encodeURIComponent(rank)}`);
    const expected = tfc('recommend', table, '--user', 'u12', '--tag', 'rock', '--set', `image_rank=${rank}`);
    expect(await recommended(page)).toEqual(images(expected));
    await expect(page.locator('.ranking').getByText('Step 3 is approximate')).toHaveCount(rank === '60%' ? 1 : 0);
  }
  expect(await stagesRun(page)).toEqual([]);
});
