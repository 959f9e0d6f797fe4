// Opening one's own files, and keeping them.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { zipSync } from 'fflate';
import { downloaded, expectAccessible, expectThumbnails, file, openName, PICTURES, TEMPLATE, zipped } from './own.js';
import { expect, openFiles, press, recommended, setFragment, settled, test, visit } from './page.js';

const fixture = (name) => file(name, readFileSync(`tests/fixtures/${name}`));

async function report(page) {
  await press(page, 'See the report');
  return page.getByRole('dialog');
}

test.beforeEach(({ page }) => visit(page, 'data=toy'));

test('a folder and its zip give the same list, with no dialog', async ({ page }, info) => {
  await openFiles(page, zipped());
  expect(await openName(page)).toBe('mine.zip');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expectThumbnails(page);
  const fromZip = await recommended(page);
  const measures = await page.evaluate(() => performance.getEntriesByType('measure').map(({ name }) => name));
  expect(measures).toEqual(expect.arrayContaining(['tfc:read', 'tfc:describe']));

  const folder = info.outputPath('my folder');
  for (const [path, bytes] of Object.entries({ ...TEMPLATE, '.DS_Store': '\0' })) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
  await page.getByTestId('open-folder').setInputFiles(folder);
  await settled(page);
  expect([await openName(page), await recommended(page)]).toEqual(['my folder', fromZip]);

  const browser = await page.context().newCDPSession(page);
  await openFiles(page, zipped());
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await browser.send('Input.dispatchDragEvent', {
      type,
      x: 400,
      y: 400,
      data: { items: [], files: [folder], dragOperationsMask: 1 },
    });
  }
  await expect(page.locator('body')).toHaveAttribute('data-collection', 'my folder');
  await settled(page);
  expect(await recommended(page)).toEqual(fromZip);
});

test('a messy table gets its questions, and its text stays text', async ({ page }) => {
  const rows = ['Umfrage;;', '', 'was;wer;wo', 'café;u1;a', '<img src=x>;u2;a', 'café;u2;b', 'café;;c'];
  await openFiles(page, file('messy.txt', Buffer.from(rows.join('\r\n'), 'latin1')));
  await expect(page.getByRole('radio', { name: 'café;u1;a windows-1252' })).toBeChecked();
  await expectAccessible(page);
  await press(page, 'Read it this way');
  await expect(page.getByRole('cell', { name: '<img src=x>' })).toBeVisible();
  for (const [index, role] of ['tag', 'user', 'image'].entries())
    await page.getByLabel(`Column ${index + 1}`).selectOption(role);
  await page.getByLabel('Column names are').selectOption('3');
  await expectAccessible(page);
  await press(page, 'Read it this way');
  await expect(await report(page)).toContainText(/3 taggings.*was as tag, wer as user.*no user \(1\)messy.txt line 7/);
  await expectAccessible(page);
});

test('a class’s tables merge, with users named after their files', async ({ page }) => {
  await openFiles(page, [file('u1.csv', 'image,tags\na,"sky, blue"'), file('u2.csv', 'Tag;Photo\nsky;b')]);
  await expectAccessible(page);
  await press(page, 'Name users after their files');
  await expect(await report(page)).toContainText('3 taggings, 2 users');
});

test('a broken picture is listed and the rest go on', async ({ page }) => {
  await openFiles(page, zipped({ ...TEMPLATE, [PICTURES[0]]: TEMPLATE[PICTURES[0]].slice(0, 60) }));
  const dialog = await report(page);
  await expect(dialog).toContainText(`with ${PICTURES.length - 1} pictures`);
  await expect(dialog.getByText(`${PICTURES[0]}: It is damaged`)).toBeVisible();
});

test('a picture that crashes its worker costs only itself', async ({ page }) => {
  await page.route('**/reader.worker-*.js', async (route) => {
    const response = await route.fetch();
    const crash = `addEventListener('message', ({ data }) => {
      if (data.path?.[0] === 'describe' && JSON.stringify(data).includes('"size":${TEMPLATE[PICTURES[1]].length}')) throw new Error('crash');
    });`;
    const silence = `const send = postMessage; let isDead = false; addEventListener('error', () => { isDead = true; });
      self.postMessage = (...message) => isDead || send(...message);`;
    await route.fulfill({ response, body: crash + silence + (await response.text()) });
  });
  await openFiles(page, zipped());
  const dialog = await report(page);
  await expect(dialog).toContainText(`with ${PICTURES.length - 1} pictures`);
  await expect(dialog).toContainText(`${PICTURES[1]}: Its decoder failed`);
});

test('HEIC and AVIF are decoded in the page, which says so', async ({ page }) => {
  const pictures = ['halves.heic', 'halves.avif'].map(fixture);
  await openFiles(page, [...pictures, file('tags.csv', 'user,tag,image\nu1,a,halves.heic\nu2,b,halves.avif')]);
  await expect(await report(page)).toContainText(/with 2 pictures.*only the page can decode.*\(2\)/);
});

test('the HEIC decoder loads from a host that knows only the usual types', async ({ page }) => {
  await page.context().route('**/*.mjs', (route) => route.fulfill({ contentType: 'application/octet-stream' }));
  await openFiles(page, [fixture('halves.heic'), file('tags.csv', 'user,tag,image\nu1,sky,halves.heic')]);
  await expect(await report(page)).toContainText('with 1 picture');
  expect(readdirSync('dist/assets').filter((name) => name.endsWith('.mjs'))).toEqual([]);
});

test('blank pixels from a canvas are not taken for a picture', async ({ page }) => {
  await page.route('**/reader.worker-*.js', async (route) => {
    const response = await route.fetch();
    const blank = 'OffscreenCanvasRenderingContext2D.prototype.drawImage = () => {};';
    await route.fulfill({ response, body: blank + (await response.text()) });
  });
  await openFiles(page, [fixture('halves.avif'), file('tags.csv', 'user,tag,image\nu1,sky,halves.avif')]);
  await expect(await report(page)).toContainText(/with 0 pictures.*halves.avif: AVIF can't be decoded/);
});

test('a table’s reading can be changed in the report, and later additions stay', async ({ page }) => {
  const first = file('first.csv', 'user,tag,image,mood\nu1,sky,a,calm\nu2,sky,b,glad');
  await openFiles(page, first);
  await setFragment(page, 'data=file:first.csv&view=data&topics=2');
  await page.getByTestId('add-files').setInputFiles(file('second.csv', 'user,tag,image\nu3,sea,a'));
  await settled(page);
  await press(page, 'Change how first.csv is read');
  await page.getByLabel('Column 4').selectOption('tag');
  await press(page, 'Read it this way');
  await expect(page.locator('.read-report')).toContainText(/5 taggings.*mood as tag; header on line\s1.*second.csv/);
  expect(page.url()).toContain('topics=2');

  await expect(page.getByText('This browser keeps the collection')).toBeVisible();
  await page.reload();
  await settled(page);
  await press(page, 'Change how first.csv is read');
  await page.getByTestId('reopen-files').setInputFiles(first);
  await expect(page.getByLabel('Column 4')).toHaveValue('tag');
});

test('a table that was left out can be read after all', async ({ page }) => {
  const lines = [
    ...Array.from({ length: 12 }, (_, line) => `Fact,${line},`),
    'Who,Said,Shot',
    'u3,sea,a.png',
    'u3,sun,a.png',
  ];
  await openFiles(page, [
    file('one.csv', 'user,tag,image\nu1,sky,a.png\nu2,sky,b.png'),
    file('odd.csv', lines.join('\n')),
  ]);
  await press(page, 'Leave this table out');
  await expect(await report(page)).toContainText('odd.csv: not read');
  await press(page, 'Change how odd.csv is read');
  await page.getByLabel('Column names are').selectOption('13');
  for (const [index, role] of ['user', 'tag', 'image'].entries())
    await page.getByLabel(`Column ${index + 1}`).selectOption(role);
  await press(page, 'Read it this way');
  await expect(page.getByRole('dialog')).toContainText(/4 taggings.*header on line\s13/);
});

test('an implausible reading is asked about once', async ({ page }) => {
  await openFiles(page, file('ids.csv', 'user,tag,image\nu1,sky,1.23457E+11\nu2,sea,b'));
  await expect(page.getByRole('dialog')).toContainText('Ids that a spreadsheet has rounded');
  await press(page, 'Read it this way');
  await expect(await report(page)).toContainText(/2 taggings.*Warning: Ids that a spreadsheet has rounded/);
});

test('names in a zip that are not UTF-8 get the question of encodings', async ({ page }) => {
  const zip = zipped({
    'tags.csv': Buffer.from('user,tag,image\nu1,sky,søen.webp'),
    's#en.webp': TEMPLATE[PICTURES[0]],
  });
  await openFiles(
    page,
    file(zip.name, Buffer.from(zip.buffer.toString('latin1').replaceAll('s#en', 's\x9Ben'), 'latin1')),
  );
  await expect(page.getByRole('radio', { name: 'søen.webp cp850' })).toBeChecked();
  await press(page, 'Read it this way');
  await expect(await report(page)).toContainText('1 image, with 1 picture');
});

test('a failed load leaves the collection in place', async ({ page }) => {
  await openFiles(page, zipped());
  const before = await recommended(page);
  await openFiles(page, file('cut.zip', zipSync(TEMPLATE).slice(0, 500)), 'error');
  await expect(page.getByRole('alert')).toContainText('cut.zip: The zip is damaged or incomplete');
  await openFiles(page, file('zeros.tfc', new Uint8Array(500)), 'error');
  await expect(page.getByRole('alert')).toContainText('The project file is damaged');
  await openFiles(page, file('empty.csv', Buffer.from('user,tag,image\nu1,the,a\nu2,?,b\n')), 'error');
  await expect(page.getByRole('alert')).toContainText('stop word');
  expect([await openName(page), await recommended(page)]).toEqual(['mine.zip', before]);
});

test('pictures can be added to tags, and their folders switched off as classes', async ({ page }) => {
  await openFiles(page, file('tags.csv', TEMPLATE['tags.csv']));
  const sorted = PICTURES.map((path, index) => [path.replace('images', index % 2 ? 'odd' : 'even'), TEMPLATE[path]]);
  await openFiles(page, zipped(Object.fromEntries(sorted)));
  await press(page, 'Add them to tags.csv instead');
  await expectThumbnails(page);
  await expect(page.locator('.site-header optgroup option')).toHaveCount(1);
  const dialog = await report(page);
  await expect(dialog).toContainText(`${PICTURES.length} pictures and 2 classes`);
  await dialog.getByLabel('Take classes').click();
  await expect(dialog).toContainText(`${PICTURES.length} pictures and 0 classes`);
});

test('a saved project opens with its parameters and edits', async ({ page }) => {
  await openFiles(page, zipped());
  const edits = JSON.stringify([['+', 'u9', 'sky', PICTURES[0].slice('images/'.length)]]);
  await setFragment(page, `${new URLSearchParams({ topics: '3', user: 'u9', edits })}`);
  const before = await recommended(page);
  const project = await downloaded(page, 'Save project');
  await press(page, 'Forget');
  await openFiles(page, project);
  expect([await openName(page), await recommended(page)]).toEqual(['mine.tfc', before]);
  expect(Object.fromEntries(new URLSearchParams(new URL(page.url()).hash.slice(1)))).toMatchObject({
    topics: '3',
    edits,
  });
  await expectThumbnails(page);
});

test('one’s own collection survives a reload until it is forgotten', async ({ page }) => {
  await openFiles(page, zipped());
  await setFragment(page, 'topics=3');
  const before = await recommended(page);
  await page.reload();
  await settled(page);
  expect([await openName(page), await recommended(page)]).toEqual(['mine.zip', before]);
  await expectThumbnails(page);
  await page.goto('./');
  await settled(page);
  expect(page.url()).toContain('topics=3');
  await press(page, 'Forget');
  await page.goto('./');
  await settled(page);
  expect(await openName(page)).toBe('sample');
});

for (const [method, name, message] of [
  ['IDBFactory.open', 'SecurityError', 'did not allow storage'],
  ['IDBObjectStore.put', 'QuotaExceededError', 'storage is full'],
]) {
  test(`a store that fails with ${name} is reported and loses nothing`, async ({ page }) => {
    await page.addInitScript(
      ([[type, member], name]) => {
        window[type].prototype[member] = () => {
          throw new DOMException('refused', name);
        };
      },
      [method.split('.'), name],
    );
    await page.reload();
    await settled(page);
    await openFiles(page, zipped());
    await expect(page.locator('.notices')).toContainText(message);
    await expectThumbnails(page);
    expect((await downloaded(page, 'Save project')).buffer.length).toBeGreaterThan(1000);
  });
}

test('dates whose day and month cannot be told apart are asked about', async ({ page }) => {
  const rows = 'user,tag,image,date\nu1,cat,a,01/02/2024\nu2,cat,b,03/02/2024\nu2,dog,a,04/02/2024\n';
  await page.getByTestId('open-files').setInputFiles(file('tags.csv', rows));
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('Which day is 04/02/2024?');
  await expect(dialog.getByRole('radio', { name: '4 February 2024' })).toBeChecked();
  await expectAccessible(page);
  await dialog.getByRole('radio', { name: '2 April 2024' }).check();
  await press(page, 'Read it this way');
  await settled(page);
  await expect(await report(page)).toContainText('04/02/2024 is 2 April 2024');

  // A wrong answer can be corrected.
  await page.getByRole('button', { name: 'Change how tags.csv is read' }).click();
  await page.getByRole('button', { name: 'Read it this way' }).click();
  await page.getByRole('radio', { name: '4 February 2024' }).check();
  await press(page, 'Read it this way');
  await page.keyboard.press('Escape');
  await expect(await report(page)).toContainText('04/02/2024 is 4 February 2024');

  // The same dates in a form that needs no question are the same collection.
  const content = () => page.evaluate(() => new URLSearchParams(location.hash.slice(1)).get('content'));
  const answered = await content();
  await page.keyboard.press('Escape');
  await openFiles(page, file('plain.csv', rows.replace(/(\d\d)\/(\d\d)\/2024/g, '2024-$2-$1')));
  expect([answered?.length, await content()]).toEqual([16, answered]);
});
