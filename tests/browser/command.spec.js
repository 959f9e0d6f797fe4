// The lab's command gives the lab's figures, however the data was opened.
import { cpSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { csvParse } from 'd3';
import { zipSync } from 'fflate';
import {
  expect,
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

const LAB = 'view=lab&models=tfc,ease&repeats=2&protocol=paper';

/** Writes two tables, the pictures that they name, and the same as a zip. Returns the folder and the pictures. */
function written(info) {
  const folder = info.outputPath('data');
  mkdirSync(join(folder, 'all'), { recursive: true });
  const rows = smallRows();
  const files = { 'a.csv': tableOf('', rows.slice(0, 150)).buffer, "b's.csv": tableOf('', rows.slice(150)).buffer };
  const sample = readdirSync('dist/sample/images');
  const pictures = [...new Set(rows.map((row) => `${row.split(',')[2]}.webp`))];
  for (const [place, name] of pictures.entries())
    files[name] = readFileSync(join('dist/sample/images', sample[place * 9]));
  for (const [name, bytes] of Object.entries(files)) {
    for (const inside of ['', 'all']) writeFileSync(join(folder, inside, name), bytes);
  }
  writeFileSync(join(folder, 'all.zip'), zipSync(files));
  return { folder, pictures, at: (...names) => names.map((name) => join(folder, name)) };
}

async function expectRepeated(page, folder, fragment = LAB) {
  if (fragment) await setFragment(page, fragment);
  // The same content finds its trials done.
  if (await page.getByRole('button', { name: 'Run', exact: true }).isEnabled()) await press(page, 'Run');
  const shown = csvParse(String(await saved(page, 'Save the output as CSV')));
  const command = await page.getByTestId('command').innerText();
  const rounded = (rows) => rows.map((row) => [row.model, row.metric, row.n, Number(row.mean).toFixed(9), row.note]);
  expect(shown.length).toBeGreaterThan(20);
  expect(rounded(shell(command, folder)), command).toEqual(rounded(shown));
  return command;
}

test('tables picked together, with their pictures, as a zip and as a folder', async ({ page }, info) => {
  const { folder, pictures, at } = written(info);
  await visit(page, 'data=toy');
  for (const names of [['a.csv'], ['a.csv', "b's.csv"], ['a.csv', ...pictures], ['all.zip']]) {
    await openFiles(page, at(...names));
    await expectRepeated(page, folder);
  }
  await page.getByTestId('open-folder').setInputFiles(join(folder, 'all'));
  await expect(page.locator('body')).toHaveAttribute('data-collection', 'all');
  await settled(page);
  await expectRepeated(page, folder);
  await page.reload();
  await settled(page);
  await expectRepeated(page, folder);
});

test('a table that needed an answer', async ({ page }, info) => {
  const { folder, at } = written(info);
  const text = tableOf('', smallRows()).buffer.toString().replaceAll('t0x', 'été');
  writeFileSync(join(folder, 'latin.csv'), Buffer.from(text, 'latin1'));
  await visit(page, 'data=toy');
  await openFiles(page, at('latin.csv'));
  await press(page, 'Read it this way');
  expect(await expectRepeated(page, folder)).toContain('--encoding');
});

test('the sample, with edits', async ({ page }, info) => {
  const { folder } = written(info);
  cpSync('dist/sample.zip', join(folder, 'sample.zip'));
  const edits = encodeURIComponent(
    JSON.stringify([
      ['+', "o'neil", 'yellow', 'banana.webp'],
      ['+', "o'neil", 'red', 'strawberry.webp'],
    ]),
  );
  await visit(page);
  await expectRepeated(page, folder, `view=lab&models=tfc&repeats=1&protocol=paper&edits=${edits}`);
});

test('data that was added to asks for a project file, which repeats it also after Reset', async ({ page }, info) => {
  const { folder, at } = written(info);
  await visit(page, 'data=toy');
  await openFiles(page, at('a.csv'));
  await setFragment(page, 'view=data');
  await page.getByTestId('add-files').setInputFiles(at("b's.csv"));
  await settled(page);
  await setFragment(page, `${LAB}&topics=5&user_rank=3`);
  await expect(page.locator('.repeat')).toContainText('choose Save project');
  writeFileSync(join(folder, 'a.tfc'), await saved(page, 'Save project'));
  await expectRepeated(page, folder, '');

  await openFiles(page, at('a.tfc'));
  await press(page, 'Reset');
  expect(await expectRepeated(page, folder, '')).not.toContain('--set');
});
