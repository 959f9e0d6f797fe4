// MobileNet and one's own features in the page, and pictures that nobody has tagged.
import { readFileSync, writeFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { fit } from '../../lib/index.js';
import { downloaded, file, reload, TEMPLATE, zipped } from './own.js';
import {
  expect,
  fragmentOf,
  openFiles,
  press,
  recommended,
  setFragment,
  settled,
  shell,
  stagesRun,
  test,
  tfc,
  visit,
} from './page.js';

test.use({ serviceWorkers: 'block' });

const SAMPLE = unzipSync(readFileSync('dist/sample.zip'));
const PHOTO = 'tests/fixtures/screenshot.png';
const QUERY = 'user=u004&tag=animal';
const listed = (data, ...flags) =>
  tfc('recommend', data, '--user', 'u004', '--tag', 'animal', '--set', 'descriptor=mobilenet', ...flags).map(
    (row) => row.image,
  );

function watchDownloads(page) {
  const names = [];
  page
    .context()
    .on('request', (request) => names.push(...(/\/mobilenet-([a-z]+)-/.exec(request.url())?.slice(1) ?? [])));
  return names;
}

test('the sample gives the same list by MobileNet in the page, tfc and the API, and fetches nothing until asked', async ({
  page,
}) => {
  const downloads = watchDownloads(page);
  await visit(page, `view=propagation&${QUERY}`);
  const byColour = await recommended(page);
  expect(downloads).toEqual([]);
  await press(page, 'What looks alike? Its nearest by colour, beside those that a neural network finds');
  const column = (name) => page.locator(`[data-descriptor=${name}]`);
  await expect(column('cedd')).toContainText('moon');
  await expect(column('mobilenet').locator('li')).toHaveCount(8);
  await press(page, 'Use this');
  const expected = listed('dist/sample.zip');
  expect(await recommended(page)).toEqual(expected);
  expect(expected).not.toEqual(byColour);
  expect(downloads).toEqual(['sample']);
  await press(page, 'Use this');
  expect(fragmentOf(page).descriptor).toBeUndefined();
  expect(await recommended(page)).toEqual(byColour);

  const model = await fit(SAMPLE, { descriptor: 'mobilenet' });
  expect(model.recommend({ user: 'u004', tag: 'animal' }).map(({ image }) => image)).toEqual(expected);
});

test('own pictures are described once, can be cancelled, and agree with tfc on the project file', async ({
  page,
}, info) => {
  await visit(page);
  await openFiles(page, zipped({ ...SAMPLE, 'images/cat.webp': readFileSync(PHOTO) }));
  await setFragment(page, `view=propagation&${QUERY}`);
  await page.getByRole('combobox', { name: 'Descriptor' }).selectOption('mobilenet');
  await expect(page.locator('.notices')).toContainText(/describing the pictures: \d+ of 849/);
  await press(page, 'Cancel');
  expect(fragmentOf(page).descriptor).toBeUndefined();
  await expect(page.locator('.notices progress')).toHaveCount(0);
  await page.goBack();
  await settled(page);
  const shown = await recommended(page);
  await reload(page);
  expect(await stagesRun(page)).not.toContain('describe');
  expect(await recommended(page)).toEqual(shown);

  await setFragment(page, 'view=lab&descriptor=mobilenet&protocol=cold-images&models=tfc&repeats=1');
  await press(page, 'Run');
  await expect(page.locator('.repeat')).toContainText('MobileNet sees thumbnails');
  const project = await downloaded(page, 'Save project');
  writeFileSync(info.outputPath(project.name), project.buffer);
  expect(listed(info.outputPath(project.name))).toEqual(shown);
  const rows = shell(await page.getByTestId('command').innerText(), info.outputPath());
  const recall = rows.find(({ metric, n }) => metric === 'recall' && n === '10');
  await expect(page.locator('[data-panel=summary] svg')).toContainText(Number(recall.mean).toFixed(3));
});

test('a failed download of the weights is told, and can be tried again or given up', async ({ page }) => {
  await visit(page);
  await openFiles(page, 'tests/fixtures/version-1.tfc');
  await page.route('**/mobilenet-weights-*.bin', (route) => route.abort());
  await setFragment(page, 'view=propagation&descriptor=mobilenet', 'error');
  await expect(page.getByRole('alert')).toContainText('MobileNet could not be downloaded');
  await press(page, 'Do without it');
  await setFragment(page, 'view=propagation&descriptor=mobilenet', 'error');
  await page.unroute('**/mobilenet-weights-*.bin');
  await press(page, 'Try again');
  await expect(page.locator('.barcode')).toContainText('576 features');
});

test('own features need no pictures, survive a reload, and list untagged items', async ({ page }) => {
  const features = 'image,x,y\na,1,0\nb,0.9,0.2\nc,-1,0\nd,-0.9,0.1\nnew,0.8,0.3';
  await visit(page);
  await openFiles(page, [
    file('tags.csv', 'user,tag,image\nu1,jazz,a\nu1,jazz,b\nu2,rock,c\nu2,rock,d'),
    file('features.csv', features),
  ]);
  await setFragment(page, 'user=u1&tag=jazz&model=content');
  await reload(page);
  await page.getByText('List options').click();
  await page.getByLabel('Choose among').selectOption('by-anyone');
  await settled(page);
  expect(await recommended(page)).toEqual(['new']);
  await setFragment(page, 'view=propagation');
  await expect(page.locator('.barcode')).toContainText('2 features from your file');
});

test('a tried picture gets tags, lenders and an audience, and joins nothing', async ({ page }) => {
  await visit(page, 'open=try');
  const before = fragmentOf(page);
  await page.getByTestId('try-picture').setInputFiles(file('notes.png', 'no picture'));
  await settled(page);
  await expect(page.locator('#try [role=alert]')).toContainText('notes.png');
  await page.getByRole('button', { name: /^Try a picture/ }).click();
  await expect(page.locator('.try-picture')).toHaveCount(0);
  const bytes = [...SAMPLE['images/tiger-face.webp']];
  await page.evaluate((bytes) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], 'mine.webp', { type: 'image/webp' }));
    dispatchEvent(new DragEvent('drop', { dataTransfer }));
  }, bytes);
  await settled(page);
  expect(fragmentOf(page)).toEqual(before);
  await expect(page.getByAltText('mine.webp')).toBeInViewport();
  await expect(page.locator('.lenders li').first()).toBeInViewport();
  for (const descriptor of ['cedd', 'mobilenet']) {
    await page.getByLabel('Seen by').selectOption(descriptor);
    await settled(page);
    await expect(page.locator('.lenders li').first()).toContainText('similarity 1.00');
    await expect(page.getByTestId('borrowed')).toContainText('animal');
    await expect(page.getByTestId('audience').locator('tbody tr')).toHaveCount(8);
  }
});

test('the API lists untagged pictures', async () => {
  const model = await fit({ ...TEMPLATE, 'images/new.webp': SAMPLE['images/tiger-face.webp'] }, { model: 'content' });
  const user = model.ask('profile', { user: null, tag: null }).user;
  expect(model.recommend({ user, among: 'untagged' }).map(({ image }) => image)).toEqual(['new.webp']);
});
