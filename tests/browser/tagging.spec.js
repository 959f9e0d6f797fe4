// People tag a collection's pictures in turn, and nothing that they type is lost.
import { downloaded, expectAccessible, file, loosePictures, newTab, reload } from './own.js';
import { expect, fragmentOf, openFiles, press, setFragment, settled, test, visit } from './page.js';

const [LAST, ...PICTURES] = loosePictures();
const [A, B] = PICTURES.map(({ name }) => name);
const box = (page, image) => page.getByRole('dialog').getByLabel(image, { exact: true });
const rowsOf = async (page) => `${(await downloaded(page, 'Download the CSV')).buffer}`.trim().split('\n').slice(1);

async function tag(page, name, image, text) {
  await page.getByLabel('Your name').fill(name);
  await box(page, image).fill(text);
}

async function add(page, files) {
  await page.getByTestId('add-tags').setInputFiles(files);
  await settled(page);
}

test.beforeEach(async ({ page }) => {
  await visit(page, 'data=toy');
  await openFiles(page, PICTURES);
});

test('three people tag in turn, across a reload, and can come back', async ({ page }) => {
  await expect(box(page, A)).toBeDisabled();
  await tag(page, 'u1', A, '=sky, blue');
  await tag(page, 'u2', A, 'sea');
  await box(page, B).pressSequentially('su');
  await reload(page);
  await expect(page.getByLabel('Your name')).toHaveValue('u2');
  await box(page, B).press('End');
  await box(page, B).pressSequentially('n');
  await tag(page, 'u3', B, 'sun，sky');
  await page.getByLabel('Your name').fill(' U1');
  await expect(box(page, A)).toHaveValue('=sky, blue');
  await expectAccessible(page);
  const rows = [`u1,'=sky,${A}`, `u1,blue,${A}`, `u2,sea,${A}`, `u2,sun,${B}`, `u3,sun,${B}`, `u3,sky,${B}`];
  expect((await rowsOf(page)).sort()).toEqual(rows.sort());

  await press(page, 'Model these tags');
  const tab = await newTab(page, './#view=data');
  await expect(tab.locator('.figures')).toContainText(`users3tags4images${PICTURES.length}`);
});

test('someone who tagged one picture has not tagged them all', async ({ page }) => {
  await tag(page, 'u1', A, 'sky');
  await press(page, 'Model these tags');
  await expect(page.locator('main')).not.toContainText('tagged every picture');
  await setFragment(page, 'view=data&min_image_uses=1');
  await expect(page.locator('main')).toContainText(`${PICTURES.length - 1} untagged picture`);
});

test('a photo or a table that is added leaves the typed tags, even if it renames their picture', async ({ page }) => {
  await tag(page, 'u1', A, 'sky');
  await add(page, LAST);
  await box(page, LAST.name).fill('sea');
  const stem = A.replace('.webp', '');
  await add(page, file('more.csv', `user,tag,image\nu2,sun,${stem}`));
  await reload(page);
  expect((await rowsOf(page)).sort()).toEqual([`u1,sea,${LAST.name}`, `u1,sky,${stem}`]);
});

test('two tabs tag the same pictures at once', async ({ page }) => {
  const tab = await newTab(page);
  await press(tab, 'Start tagging');
  await tag(page, 'u1', A, 'sky');
  await tag(tab, 'u2', A, 'sea');
  await expect(page.getByRole('button', { name: 'u2 1' })).toBeVisible();
  await reload(tab);
  expect(await rowsOf(tab)).toEqual([`u1,sky,${A}`, `u2,sea,${A}`]);
});

test('a project file holds the typed tags, and adds them to someone else’s', async ({ page }) => {
  await tag(page, 'u1', A, 'sky');
  await page.keyboard.press('Escape');
  const project = await downloaded(page, 'Save project');
  await press(page, 'Forget');
  await openFiles(page, PICTURES);
  await tag(page, 'u2', A, 'sea');
  await add(page, project);
  expect(await rowsOf(page)).toEqual([`u1,sky,${A}`, `u2,sea,${A}`]);
  await page.locator('.notice', { hasText: 'now has' }).getByRole('button', { name: 'Undo' }).click();
  await settled(page);
  expect(await rowsOf(page)).toEqual([`u2,sea,${A}`]);

  await openFiles(page, project);
  expect(fragmentOf(page).edits).toBeUndefined();
  await press(page, 'Tag pictures');
  await press(page, 'u1 1');
  await expect(box(page, A)).toHaveValue('sky');
});

test('a misspelt name can be joined to the right one, with Undo, and a dropped tag is pointed out', async ({
  page,
}) => {
  await tag(page, 'u1', A, 'sky');
  await tag(page, 'uu1', A, 'sea, :)');
  await press(page, 'Misspelt? Rename uu1');
  await page.getByLabel('New name for uu1').fill('U1');
  await press(page, 'Rename');
  await expect(page.getByRole('dialog')).toContainText('Cleaning drops the tag ":)"');
  expect(await rowsOf(page)).toEqual([`u1,sky,${A}`, `u1,sea,${A}`, `u1,:),${A}`]);
  await press(page, 'Undo');
  expect(await rowsOf(page)).toEqual([`u1,sky,${A}`, `uu1,sea,${A}`, `uu1,:),${A}`]);

  await press(page, 'Misspelt? Rename uu1');
  await page.getByLabel('New name for uu1').fill('u2');
  await press(page, 'Rename');
  await box(page, B).fill('sun');
  await press(page, 'Undo');
  expect(await rowsOf(page)).toEqual([`u1,sky,${A}`, `u2,sun,${B}`, `uu1,sea,${A}`, `uu1,:),${A}`]);
});

test('another photo of the same name joins the first, and the same photo again changes nothing', async ({ page }) => {
  await tag(page, 'u1', A, 'sky');
  await add(page, { ...LAST, name: A });
  const namesakes = page.getByRole('dialog').getByLabel(A);
  expect((await namesakes.evaluateAll((boxes) => boxes.map(({ value }) => value))).sort()).toEqual(['', 'sky']);
  await add(page, { ...LAST, name: A });
  await expect(page.getByRole('dialog')).toContainText(/now has 5 pictures.*are all kept.*has all of that already/);
  await press(page, 'Undo');
  await expect(box(page, A)).toHaveValue('sky');
});

test('a table’s user is the person who typed under that name, and a link tells of typed tags', async ({ page }) => {
  await tag(page, 'U1', A, 'sky');
  await add(page, file('more.csv', `user,tag,image\nu1,sun,${B}`));
  expect(await rowsOf(page)).toEqual([`u1,sky,${A}`]);
  await page.keyboard.press('Escape');
  await press(page, 'Share');
  const link = await page.getByLabel('Link').inputValue();
  await page.keyboard.press('Escape');
  await press(page, 'Forget');
  await expect((await newTab(page, link)).locator('.needed')).toContainText('the project file, which has the tags');
});

test('Back only closes the dialog', async ({ page }) => {
  await page.goBack();
  await expect(page.getByRole('heading', { level: 1 })).toContainText('no tags yet');
});
