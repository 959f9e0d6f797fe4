// Features used together, in two tabs, across a reload or with a double click, lose no work.
import { zipSync } from 'fflate';
import { OLD_TOUR, positionOf } from './lessons.js';
import { downloaded, file, loosePictures, newTab, openName, reload, TEMPLATE } from './own.js';
import {
  enter,
  expect,
  fragmentOf,
  openFiles,
  press,
  setFragment,
  settled,
  smallRows,
  tableOf,
  test,
  typeValue,
  visit,
} from './page.js';

const [LAST, ...PICTURES] = loosePictures();
const [A, B] = PICTURES.map(({ name }) => name);
const box = (page, image) => page.getByRole('dialog').getByLabel(image, { exact: true });
const listed = (page) => page.locator('.site-header optgroup option');
const notices = (page) => page.locator('.notices');
const steps = (page) => page.evaluate(() => history.length);

async function add(page, files, testId = 'add-files') {
  await page.getByTestId(testId).setInputFiles(files);
  await settled(page);
}

async function tagPictures(page) {
  await openFiles(page, PICTURES);
  await page.getByLabel('Your name').fill('u1');
  await box(page, A).fill('sky');
  await settled(page);
}

async function chooseCollection(page, id) {
  await page.getByLabel('Collection', { exact: true }).selectOption(id);
  await settled(page);
}

test.beforeEach(({ page }) => visit(page, 'data=toy'));

test('another tab hears of Forget and of its Undo, and keeps the newer tag', async ({ page }) => {
  await tagPictures(page);
  await page.keyboard.press('Escape');
  const tab = await newTab(page);
  await press(page, 'Forget');
  await expect(notices(tab)).toContainText('Another tab has forgotten');
  await press(page, 'Undo');
  await expect(notices(tab)).not.toContainText('Another tab has forgotten');
  await press(page, 'Tag pictures');
  await press(page, 'u1 1');
  await box(page, A).fill('sea');
  await expect(box(await newTab(page, './#tagger=u1'), A)).toHaveValue('sea');
});

test('typing goes on while another tab adds files, and after the store is cleared', async ({ page, baseURL }) => {
  await tagPictures(page);
  await box(page, B).pressSequentially('blue');
  await add(await newTab(page, './#view=data'), LAST);
  await expect(box(page, LAST.name)).toBeVisible();
  await page.keyboard.type(' sea');
  await expect(box(page, B)).toHaveValue('blue sea');
  await expect(notices(page)).not.toContainText('link');

  const browser = await page.context().newCDPSession(page);
  await browser.send('Storage.clearDataForOrigin', { origin: new URL(baseURL).origin, storageTypes: 'indexeddb' });
  await expect(page.getByRole('dialog')).toContainText('is not keeping them');
  await page.keyboard.type('!');
  await expect(page.getByRole('dialog')).toContainText('keeps everything');
  await reload(page);
  await expect(box(page, A)).toHaveValue('sky');
  await expect(box(page, B)).toHaveValue('blue sea!');
});

test('files that are added one by one, with reloads, give the collection of the same files opened together', async ({
  page,
}) => {
  const tables = ['classes.csv', 'tags.csv'].map((name) => file(name, TEMPLATE[name]));
  const read = async () => {
    await setFragment(page, 'view=data');
    return [fragmentOf(page).content, await page.locator('.read-report').innerText()];
  };
  await openFiles(page, [...tables, ...loosePictures()]);
  const together = await read();
  await press(page, 'Forget');
  await openFiles(page, tables[0]);
  for (const part of [tables[1], LAST, PICTURES]) {
    await setFragment(page, 'view=data');
    await reload(page);
    await add(page, part);
  }
  expect(await read()).toEqual(together);
});

test('a file that gives nothing is named with its reason', async ({ page }) => {
  await tagPictures(page);
  const useless = [
    tableOf('header.csv', []),
    file('empty.zip', zipSync({})),
    file('first.png', 'x'),
    file('second.png', 'y'),
  ];
  for (const one of useless) {
    await add(page, one, 'add-tags');
    await expect(notices(page)).toContainText(`${one.name} was not used.`);
    await expect(notices(page)).not.toContainText(/now has|already/);
  }
  await add(page, { ...LAST, name: 'first.png' }, 'add-tags');
  await setFragment(page, 'view=data');
  for (const name of ['header.csv', 'empty.zip', 'second.png'])
    await expect(page.locator('.read-report')).toContainText(name);
  await expect(page.locator('.read-report')).not.toContainText('first.png:');
});

test('Undo takes back an addition after a useless file, and says what becomes of its tags', async ({ page }) => {
  await tagPictures(page);
  await add(page, LAST, 'add-tags');
  await box(page, LAST.name).fill('sea');
  await add(page, tableOf('header.csv', []), 'add-tags');
  await press(page, 'Undo');
  await expect(box(page, LAST.name)).toHaveCount(0);
  await expect(notices(page)).toContainText('The tags typed for 1 picture will return');
  await add(page, LAST, 'add-tags');
  await expect(box(page, LAST.name)).toHaveValue('sea');
});

test('after a reload, Change reads the table again in the same collection', async ({ page }) => {
  const table = file('more.csv', `user,tag,image,other\nu2,sun,${A},moon`);
  await tagPictures(page);
  await add(page, table, 'add-tags');
  await setFragment(page, 'view=data');
  await reload(page);
  await press(page, 'Change how more.csv is read');
  await add(page, table, 'reopen-files');
  await page.getByLabel('Column 2').selectOption('ignore');
  await page.getByLabel('Column 4').selectOption('tag');
  await press(page, 'Read it this way');
  await expect(listed(page)).toHaveCount(1);
  await expect(page.locator('.read-report')).toContainText(/1 tagging.*other as tag/s);
  await setFragment(page, 'tagger=u1');
  await expect(box(page, A)).toHaveValue('sky');
});

test('reopened files return to their collection, and a table is offered to untagged pictures', async ({ page }) => {
  await openFiles(page, PICTURES);
  const name = await openName(page);
  await page.keyboard.press('Escape');
  await openFiles(page, tableOf('more.csv', [`u2,sun,${A}`]));
  await press(page, `Add them to ${name} instead`);
  await chooseCollection(page, 'sample');
  await openFiles(page, PICTURES);
  await expect(listed(page)).toHaveText([/1 tagging, 4 pictures/]);
});

test('a new collection takes no cleaning from the last, and the toy opens with nothing to reset', async ({ page }) => {
  await setFragment(page, 'data=sample&min_tag_uses=3&topics=4');
  await openFiles(page, tableOf('small.csv', smallRows()));
  expect([fragmentOf(page).min_tag_uses, fragmentOf(page).topics]).toEqual([undefined, '4']);
  const fresh = await newTab(page, './#data=sample');
  await chooseCollection(fresh, 'toy');
  await expect(fresh.getByRole('button', { name: 'Reset' })).toHaveCount(0);
  await typeValue(fresh, 'User rank', '1');
  await press(fresh, 'Reset');
  expect([fragmentOf(fresh).neighbours, fragmentOf(fresh).user_rank]).toEqual(['1', undefined]);
});

test('a lesson leaves the reader’s settings, survives a change of collection, and shares its exact state', async ({
  page,
}) => {
  await openFiles(page, tableOf('small.csv', smallRows()));
  const { kept } = fragmentOf(page);
  await setFragment(page, 'data=sample&topics=12');
  await setFragment(page, `lesson=${OLD_TOUR}&tour=11`);
  await typeValue(page, 'User rank', '60%');
  const shared = await newTab(page, page.url());
  expect(fragmentOf(shared)).toEqual(fragmentOf(page));
  await press(page, 'Leave');
  expect(fragmentOf(page)).toEqual({ data: 'sample', topics: '12' });

  await press(shared, 'Menu');
  await chooseCollection(shared, kept);
  await expect(positionOf(shared)).toHaveText('11 of 13');
  await press(shared, 'Next');
  await press(shared, 'Next');
  expect(await openName(shared)).toBe('small.csv');
});

test('in a lesson, Reset returns to the stop’s own settings', async ({ page }) => {
  await setFragment(page, 'data=sample&lesson=plan&tour=10');
  await expect(page.getByRole('button', { name: 'Reset' })).toHaveCount(0);
  await page.getByRole('slider', { name: 'User rank' }).fill('30');
  await press(page, 'Reset');
  expect(fragmentOf(page).user_rank).toBe('5%');
});

test('tags typed in a lesson are offered afterwards, and a list of tags is split', async ({ page }) => {
  // Leaving returns to the collection that the reader had open.
  await setFragment(page, 'data=sample');
  await setFragment(page, 'data=sample&lesson=plan&tour=11');
  await enter(page, page.getByRole('combobox', { name: 'Your tag' }), 'train, subway');
  await press(page, 'Leave');
  expect(fragmentOf(page).edits).toBeUndefined();
  await press(page, 'Apply');
  expect(JSON.parse(fragmentOf(page).edits).map((edit) => edit[2])).toEqual(['train', 'subway']);
});

test('one slow drag is one step of Back', async ({ page }) => {
  await setFragment(page, 'data=sample');
  const before = await steps(page);
  const { x, y, width, height } = await page.getByRole('slider', { name: 'User rank' }).boundingBox();
  await page.mouse.move(x + width * 0.6, y + height / 2);
  await page.mouse.down();
  for (const share of [0.5, 0.3, 0.1]) {
    await page.mouse.move(x + width * share, y + height / 2);
    await page.waitForTimeout(700);
  }
  await page.mouse.up();
  expect(await steps(page)).toBe(before + 1);
});

test('in the editor a double click removes one stop, the focus follows a moved one, and the link plays on any data', async ({
  page,
}) => {
  await setFragment(page, 'data=sample');
  await press(page, 'Teach');
  await press(page, 'Edit a copy: A 45-minute lesson');
  const titles = () => page.locator('ol.stops .grow').allInnerTexts();
  const before = await titles();
  await page.getByRole('button', { name: 'Remove stop 2', exact: true }).dblclick();
  expect(await titles()).toHaveLength(before.length - 1);
  await page.getByRole('button', { name: 'Move down stop 1', exact: true }).focus();
  for (const _ of [1, 2]) await page.keyboard.press('Enter');
  await expect(page.locator('ol.stops .grow').nth(2)).toHaveText(before[0].replace('1.', '3.'));
  const link = await page.getByLabel('The lesson’s link').inputValue();
  await press(page, 'Close');
  await openFiles(page, tableOf('small.csv', smallRows()));
  expect(await openName(await newTab(page, link))).toBe('small.csv');
});

test('a student corrects their name, keeps their own words in the model, and stays out once removed', async ({
  page,
}) => {
  await setFragment(page, 'data=sample&view=class');
  await enter(page, page.getByLabel('Your name'), 's1x');
  await enter(page, page.getByLabel('Your own tag'), 'zzqx');
  await press(page, 'Misspelt? Rename s1x');
  await enter(page, page.getByLabel('New name for s1x'), 's1');
  await press(page, 'See my recommendations, and hand in');
  const handIn = await page.getByLabel('Your hand-in').inputValue();
  await setFragment(page, 'data=sample');
  await press(page, 'Teach');
  await press(page, 'Class exercise');
  await page.getByLabel('Paste the whole chat').fill(handIn);
  await press(page, 'Remove s1');
  await page.getByLabel('Paste the whole chat').fill(handIn);
  await expect(page.getByRole('dialog')).toContainText(/since you removed them: s1.*Nobody is in yet/);
  await press(page, 'Take them in after all');
  await page.getByRole('button', { name: 'Add it to this collection' }).dblclick();
  await settled(page);
  await expect(listed(page)).toHaveCount(1);
  await press(page, 'Their favourite tags');
  await expect(page.locator('.profile')).toContainText('zzqx');
});

test('the name of the course’s file outlasts a reload, and a project file keeps its experiments’ times', async ({
  page,
}) => {
  await page.clock.setFixedTime('2101-03-04T10:00:00');
  await openFiles(page, tableOf('small.csv', smallRows()));
  await setFragment(page, 'view=lab&experiment=compare&models=popular&repeats=1');
  await press(page, 'Run');
  await page.getByRole('link', { name: 'Kept for your report' }).click();
  await press(page, 'Share');
  await page.getByLabel('copy that file beside').fill('week.tfc');
  await reload(page);
  await press(page, 'Share');
  await expect(page.getByLabel('Link', { exact: true })).toHaveValue(/project=week.tfc/);
  await page.keyboard.press('Escape');
  const project = await downloaded(page, 'Save project');
  await page.clock.setFixedTime('2101-09-09T10:00:00');
  await openFiles(page, project);
  await expect(page.locator('.kept')).toContainText('4 Mar 2101');
});
