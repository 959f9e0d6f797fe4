import { createServer } from 'node:http';
import { positionOf, stopOf } from './lessons.js';
import {
  enter,
  exactBox,
  expect,
  fragmentOf,
  openFiles,
  press,
  recommended,
  saved,
  setFragment,
  settled,
  smallRows,
  tableOf,
  test,
  visit,
} from './page.js';

const MARKUP = '<img src=x onerror=alert(1)> **so**';
const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true };

async function fresh(browser, link, options) {
  const page = await (await browser.newContext(options)).newPage();
  await page.goto(link);
  await settled(page);
  return page;
}

async function addStop(page, fragment, caption) {
  await setFragment(page, fragment);
  await press(page, 'Add this view as a stop');
  await page.getByLabel('Caption').fill(caption);
}

test('a lesson is written, reordered, and played in a fresh profile and on other data', async ({ page, browser }) => {
  await visit(page);
  await press(page, 'Teach');
  await press(page, 'Write a lesson');
  await addStop(page, 'view=topics&topics=12', 'There are {{topics}} topics.');
  await press(page, 'Close');
  await addStop(page, 'user=u012&tag=food', MARKUP);
  await page.getByLabel('Question, if any').fill('Why?');
  await page.getByLabel('Its answer').fill('Because.');
  await press(page, 'Close');
  await page.reload();
  await addStop(page, 'view=tensor&part=ranks&user_rank=7', 'Ranks {{ranks}}.');
  await press(page, 'Move up stop 2');
  const link = await page.getByLabel('The lesson’s link').inputValue();

  await press(page, 'Close');

  const student = await fresh(browser, link);
  const lesson = stopOf(student);
  await expect(positionOf(student)).toHaveText('1 of 3');
  await expect(lesson).toContainText(MARKUP);
  await expect(student.getByLabel('User', { exact: true })).toHaveValue('u012');
  await expect(lesson.getByText('Because.')).toBeHidden();
  await lesson.getByText('Show the answer').click();
  await expect(lesson.getByText('Because.')).toBeVisible();
  await press(student, 'Next');
  await expect(lesson).toContainText('There are 12 topics.');
  await student.reload();
  await press(student, 'Next');
  await expect(lesson).toContainText('Ranks 7 × 32 × 509.');
  await press(student, 'Finish');

  await openFiles(student, tableOf('small.csv', smallRows()));
  const project = await saved(student, 'Save project');
  await student.context().close();
  await visit(page, 'data=toy');
  await openFiles(page, { name: 'small.tfc', mimeType: 'application/zip', buffer: project });
  await press(page, 'Start the lesson');
  await expect(stopOf(page)).toContainText(MARKUP);
  await expect(page.locator('body')).toHaveAttribute('data-collection', 'small.tfc');
  expect((await recommended(page))[0]).toMatch(/^i\dx/);

  await setFragment(page, new URL(link).hash.slice(1, -60));
  await expect(page.getByRole('alert')).toContainText('damaged');
});

test('presenting shows one large panel at a time, with live dials, and a clicker goes on', async ({ page }) => {
  await visit(page, 'view=tensor&part=ranks');
  await press(page, 'Teach');
  await press(page, 'Present this view');
  await expect(page.locator('.figure-box #ranks')).toBeInViewport({ ratio: 1 });
  await expect(page.locator('.site-header')).toBeHidden();
  const fontSize = () => page.evaluate(() => Number.parseFloat(getComputedStyle(document.body).fontSize));
  await expect.poll(fontSize).toBeGreaterThan(18);
  await page.getByRole('slider', { name: 'Users: patterns kept' }).fill('9');
  await expect(page.locator('.tucker')).toContainText('400 × 9');
  await page.keyboard.press('PageDown');
  await expect(page.locator('.figure-box #slice')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page.locator('.site-header')).toBeVisible();
  expect(fragmentOf(page)).toMatchObject({ part: 'slice', user_rank: '9' });
});

test('a panel is embedded in another origin, where storage is denied', async ({ page, browser }) => {
  await visit(page, 'view=tensor&part=slice');
  await press(page, 'Share');
  await page.getByText('Embed one figure').click();
  await page.getByRole('group', { name: 'Dials below it' }).getByLabel('User rank').check();
  const snippet = await page.getByLabel('Snippet').inputValue();
  const server = createServer((_, response) =>
    response.setHeader('content-type', 'text/html').end(`<h1>Week 3</h1>${snippet}`),
  );
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const course = await (await browser.newContext()).newPage();
  await course.addInitScript(() => {
    for (const name of ['indexedDB', 'localStorage', 'sessionStorage'])
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException('Denied', 'SecurityError');
        },
      });
  });
  await course.goto(`http://localhost:${server.address().port}/`);
  const frame = course.frameLocator('iframe');
  await expect(frame.locator('table.slice')).toBeVisible();
  const steps = await course.evaluate(() => history.length);
  await (await exactBox(frame, 'User rank')).fill('5%');
  await frame.getByLabel('User rank, exact value').press('Enter');
  await expect(frame.locator('.heat.new').nth(5)).toBeVisible();
  await expect(frame.locator('[data-parameter]')).toHaveCount(1);
  await expect(frame.locator('.site-header')).toBeHidden();
  await course.setViewportSize({ width: 390, height: 720 });
  await expect
    .poll(() => frame.locator('html').evaluate((root) => [root.scrollWidth, root.scrollHeight]))
    .toEqual([374, 540]);
  expect(await course.evaluate(() => history.length)).toBe(steps);
  await course.context().close();
  server.close();
});

test('a link opens a project file of the site, again without it, and never one from elsewhere', async ({
  page,
  browser,
  baseURL,
}) => {
  await visit(page, 'data=toy');
  await openFiles(page, tableOf('small.csv', smallRows()));
  const body = await saved(page, 'Save project');
  await press(page, 'Share');
  await page.getByLabel('copy that file beside').fill('week 3.tfc');
  const link = await page.getByLabel('Link', { exact: true }).inputValue();

  const student = await (await browser.newContext()).newPage();
  await student.goto(link);
  await settled(student, 'error');
  await expect(student.getByRole('alert')).toContainText('This site has no file week 3.tfc.');
  await student.route('**/week%203.tfc', (route) => route.fulfill({ body }));
  await press(student, 'Try again');
  await expect.poll(() => recommended(student)).toEqual(await recommended(page));
  for (const answer of [(route) => route.fulfill({ body }), (route) => route.abort()]) {
    await student.route('**/week%203.tfc', answer);
    await student.goto('about:blank');
    await student.goto(link);
    await expect(student.locator('body')).toHaveAttribute('data-collection', 'week 3.tfc');
    await expect(student.getByLabel('Collection', { exact: true }).locator('optgroup option')).toHaveCount(1);
  }
  await student.context().close();

  await page.keyboard.press('Escape');
  await setFragment(page, `project=//localhost:${new URL(baseURL).port}/week.tfc`, 'error');
  await expect(page.getByRole('alert')).toContainText('only name a project file on this site');
});

test('three students tag on phones, and the teacher pools them', async ({ page, browser }) => {
  await visit(page);
  await press(page, 'Teach');
  await press(page, 'Class exercise');
  await expect(page.getByRole('img', { name: 'QR code' })).toBeVisible();
  const link = await page.getByLabel('The students’ link').inputValue();

  const tag = async (phone, count) => {
    for (let picture = 0; picture < count; picture += 1) {
      await expect(phone.getByLabel('Your own tag')).toBeInViewport({ ratio: 1 });
      await phone.getByTestId('tags').getByRole('button', { pressed: false }).first().tap();
      await press(phone, 'Next');
    }
    await press(phone, 'See my recommendations, and hand in');
    return phone.getByLabel('Your hand-in').inputValue();
  };
  const chat = [];
  let file;
  for (const name of ['Ana', 'ana', MARKUP]) {
    const phone = await fresh(browser, link, PHONE);
    await enter(phone, phone.getByLabel('Your name'), name);
    await enter(phone, phone.getByLabel('Your own tag'), 'ours');
    chat.push(await tag(phone, 2));
    await expect(phone.getByTestId('yours')).toContainText('rests on too little');
    if (name === 'Ana') {
      await phone.reload();
      await press(phone, 'Tag more pictures');
      chat.unshift(await tag(phone, 1));
    }
    if (name === 'ana') {
      await press(phone, 'Pass this device to someone else');
      await phone.reload();
      await press(phone, 'Go on as ana, with 2 pictures');
      await expect(phone.getByText('ana, you have tagged 2')).toBeVisible();
    }
    if (name === MARKUP) file = await saved(phone, 'Send it as a file');
    await phone.context().close();
  }

  const pasted = chat.slice(0, 3).map((text) => `[10:02] Someone: ${text.replace(/(.{70})/g, '$1\n> ')}`);
  await page.getByLabel('Paste the whole chat').fill([...pasted, chat[3].slice(0, -40), 'thanks!'].join('\n'));
  await expect(page.getByTestId('students').locator('li')).toHaveCount(2);
  await page.getByLabel('Paste the whole chat').dispatchEvent('input');
  await settled(page);
  await expect(page.getByRole('dialog')).toContainText('Cut short or damaged: **so**');
  await page.getByTestId('hand-ins').setInputFiles({ name: 'tags.txt', mimeType: 'text/plain', buffer: file });
  await expect(page.getByTestId('students').locator('li')).toHaveText([
    /Ana 3 pictures/,
    /ana \(2\) 2 pictures/,
    /<img.* 2 pictures/,
  ]);
  await press(page, 'Model the class alone');
  await setFragment(page, 'view=data');
  await expect(page.locator('.figures dd')).toHaveText(['10', '3', /\d/, '849', '849']);
  await press(page, 'Teach');
  await press(page, 'Class exercise');
  await press(page, 'Back to that class, for late hand-ins');
  await press(page, 'Add it to this collection');
  await setFragment(page, 'user=ana (2)');
  expect((await recommended(page)).length).toBeGreaterThan(0);
  await expect(page.locator('body')).toHaveAttribute('data-collection', 'Class of 3 with the sample (simulated users)');
});
