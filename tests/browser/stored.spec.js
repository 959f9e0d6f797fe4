// What earlier versions stored opens whole. The fixtures were dumped from the built sites of those versions.
import { readFileSync } from 'node:fs';
import { handInsIn } from '../../www/workspace/handIn.ts';
import { stopOf } from './lessons.js';
import { downloaded, file, newTab, reload, writeOldStore } from './own.js';
import { expect, fragmentOf, openFiles, press, recommended, setFragment, settled, test, visit } from './page.js';

const [FIRST, SECOND] = [1, 2].map((version) =>
  JSON.parse(readFileSync(`tests/fixtures/version-${version}-store.json`, 'utf8')),
);
const listed = (page) => page.locator('.site-header optgroup option');
const linesOf = (text) => `${text}`.trim().split('\n').sort();

async function expectTypedTags(page) {
  await press(page, 'Tag pictures');
  expect(linesOf((await downloaded(page, 'Download the CSV')).buffer)).toEqual(linesOf(SECOND.typedCsv));
  await page.keyboard.press('Escape');
}

async function expectNotebook(page) {
  await page.locator('.step.lab a').click();
  await expect(page.locator('.kept a')).toHaveText([SECOND.experiment.title.replaceAll('=', ' set to ')]);
  await setFragment(page, 'view=lab&experiment=compare&open=lab-outside');
  await expect(page.getByLabel('Name of the model in mine.csv')).toHaveValue('mine');
}

test.beforeEach(({ page }) => visit(page, 'data=toy'));

test('what version 0.1.0 stored opens whole, and once', async ({ page }) => {
  await writeOldStore(page, Object.entries({ ...FIRST, project: { base64: FIRST.project } }));
  const tabs = await Promise.all([newTab(page), newTab(page)]);
  for (const tab of [...tabs, await newTab(page)]) {
    expect(fragmentOf(tab)).toMatchObject(FIRST.state);
    await expect(listed(tab)).toHaveText([/^tags.csv · 6 taggings, 1 picture/]);
    await expect(tab.locator('.ledger')).toContainText('1 rowadded by edits');
    await expect(tab.locator('main img[src^="blob:"]')).toHaveCount(1);
  }
  const old = await newTab(page, './#data=file:tags.csv&rows=6&view=data');
  await expect(old.locator('.read-report > p')).toContainText('6 taggings');
});

test('the collections that version 0.2.0 stored open whole, and once', async ({ page }) => {
  await writeOldStore(page, SECOND.indexedDB, SECOND.localStorage);
  await Promise.all([newTab(page), newTab(page)]);
  await reload(page);
  await expect(listed(page)).toHaveText(SECOND.menu);
  for (const [name, { fragment, recommended: list }] of Object.entries(SECOND.collections)) {
    await page.getByLabel('Collection', { exact: true }).selectOption(fragment.kept);
    await settled(page);
    expect([fragmentOf(page), await recommended(page)]).toEqual([fragment, list]);
    if (name === 'pictures') await expectTypedTags(page);
    if (name === 'table') await expectNotebook(page);
  }
  await press(page, 'Teach');
  await press(page, 'Class exercise');
  await press(page, 'Back to that class, for late hand-ins');
  await expect(page.getByTestId('students').locator('li')).toHaveText([/s1 2 pictures/, /s2 2 pictures/]);
});

test('the drafts and students’ work that version 0.2.0 stored open whole', async ({ page }) => {
  await writeOldStore(page, [], SECOND.localStorage);
  await reload(page);
  await press(page, 'Edit, play or share');
  await page.getByRole('button', { name: /^2\. / }).click();
  await expect(page.getByLabel('Caption')).toHaveValue('Food for {{user}}.');
  await expect(page.getByLabel('Its answer')).toHaveValue('Because.');
  await press(page, 'Close');
  await setFragment(page, 'data=toy&view=class&finished=');
  const handIn = await page.getByLabel('Your hand-in').inputValue();
  expect(handInsIn(handIn)).toEqual(handInsIn(SECOND.handIns[1]));
  expect(handInsIn(handIn)).toMatchObject([{ name: 's2', tagged: { length: 2 } }]);
  await press(page, 'Pass this device to someone else');
  await expect(page.getByRole('button', { name: 'Go on as s1, with 2 pictures' })).toBeVisible();
});

test('the project files, lesson link and hand-ins of version 0.2.0 open whole', async ({ page }) => {
  await press(page, 'Teach');
  await press(page, 'Class exercise');
  await page.getByLabel('Paste the whole chat').fill(SECOND.handIns.join('\n'));
  await press(page, 'Model the class alone');
  expect(await recommended(page)).toEqual(SECOND.collections.class.recommended);

  for (const name of ['pictures', 'table']) {
    await openFiles(page, file(`${name}.tfc`, Buffer.from(SECOND[`${name}Project`], 'base64')));
    const { data, kept, view, ...state } = SECOND.collections[name].fragment;
    expect(fragmentOf(page)).toMatchObject(state);
    expect(await recommended(page)).toEqual(SECOND.collections[name].recommended);
    await (name === 'table' ? expectNotebook : expectTypedTags)(page);
  }

  await setFragment(page, SECOND.lessonLink);
  await expect(stopOf(page)).toContainText('There are 12 topics.');
  await press(page, 'Next');
  await expect(stopOf(page)).toContainText('Food for u012.');
});
