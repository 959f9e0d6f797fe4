// Moving about loses nothing, and what opens is on screen.

import { OLD_TOUR, positionOf, stopOf } from './lessons.js';
import { button, expect, fragmentOf, press, setFragment, settled, test, visit } from './page.js';

const EDITS = JSON.stringify([['+', 'you (new)', 'yellow', 'banana.webp']]);
const PHONE = { width: 360, height: 740 };

async function back(page) {
  await page.goBack();
  await settled(page);
}

test('a lesson keeps hidden settings and own tags, and gives the rest back', async ({ page }) => {
  await visit(page, `topics=12&neighbours=4&hidden=topics&edits=${encodeURIComponent(EDITS)}&lesson=${OLD_TOUR}`);
  await press(page, 'Start the lesson');
  for (let stop = 1; stop < 13; stop += 1) {
    if (stop < 12) expect(fragmentOf(page)).toMatchObject({ topics: '12', edits: EDITS });
    else {
      expect(fragmentOf(page).edits).toBeUndefined();
      await page.reload();
      await settled(page);
    }
    await press(page, 'Next');
  }
  await press(page, 'Finish');
  expect(fragmentOf(page)).toEqual({
    data: 'sample',
    topics: '12',
    neighbours: '4',
    hidden: 'topics',
    edits: EDITS,
    lesson: OLD_TOUR,
  });
});

test('a reset keeps what a teacher has hidden', async ({ page }) => {
  await visit(page);
  await setFragment(page, 'topics=12&hidden=topics&min_tag_uses=999999&experts=exclude', 'error');
  await press(page, 'Reset the parameters');
  expect(fragmentOf(page)).toEqual({ data: 'sample', topics: '12', hidden: 'topics' });
});

test('in the toy, Undo keeps the user and Back leaves', async ({ page }) => {
  await visit(page);
  await page.getByLabel('Collection', { exact: true }).selectOption('toy');
  await page.getByPlaceholder('user', { exact: true }).fill('U2');
  await page.getByPlaceholder('tag', { exact: true }).fill('wings');
  await press(page, 'Add');
  await press(page, 'Undo');
  await expect(page.getByRole('combobox', { name: 'User', exact: true })).toHaveValue('U2');
  for (let step = 0; step < 3; step += 1) await back(page);
  await expect(page.locator('body')).toHaveAttribute('data-collection', 'sample');
});

test('playing the rounds is one step of Back, and the theme is remembered', async ({ page }) => {
  await visit(page, 'view=propagation');
  const before = await page.evaluate(() => history.length);
  await press(page, 'Play');
  await expect(page.getByRole('button', { name: 'Play' })).toBeVisible();
  expect(Number(fragmentOf(page).round)).toBeGreaterThan(1);
  expect(await page.evaluate(() => history.length)).toBe(before + 1);
  await press(page, 'Dark theme');
  await page.reload();
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');
});

test('Share waits for the data, names controls in words, and says Copied only of the link shown', async ({
  page,
  context,
}) => {
  await context.grantPermissions(['clipboard-write']);
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await page.route('**/sample*.bin', (route) => held.then(() => route.continue()));
  await page.goto('./#data=file:');
  await expect(await button(page, 'Share')).toBeDisabled();
  release();
  await settled(page);
  await press(page, 'Share');
  await press(page, 'Copy link');
  await expect(page.getByText('Copied.')).toBeVisible();
  await page.getByText('Hide some controls').click();
  await page.getByRole('checkbox', { name: 'Strength of copies' }).check();
  await expect(page.getByText('Copied.')).toHaveCount(0);
  await expect(page.getByRole('textbox', { name: 'Link' })).toHaveValue(/data=sample.*hidden=propagation_strength/);
});

for (const viewport of [{ width: 1366, height: 768 }, PHONE]) {
  test(`at ${viewport.width} px, what a click or a link opens is on screen`, async ({ page }) => {
    await page.setViewportSize(viewport);
    const targets = {
      'user=u007&tag=animal&why=': '#why header h2',
      'view=topics&word=clock': '#tag h2',
      'open=you': '#you h2',
      'view=propagation&open=rocchio': '#rocchio .formula',
    };
    for (const [fragment, target] of Object.entries(targets)) {
      await page.goto('about:blank');
      await visit(page, fragment);
      await expect(page.locator(target), fragment).toBeInViewport();
    }
    await setFragment(page, 'top=40');
    await page.locator('[data-recommendation] button').first().click();
    await expect(page.locator('#why header h2')).toBeInViewport();

    await page.locator('.site-footer').scrollIntoViewIfNeeded();
    await page
      .getByTestId('open-files')
      .setInputFiles({ name: 'broken.zip', mimeType: '', buffer: Buffer.from('PK\x03\x04') });
    await expect(page.getByRole('alert')).toBeInViewport();
  });
}

test('on a phone, each stop opens by its number, with its text, figure and buttons in sight', async ({ page }) => {
  await page.setViewportSize(PHONE);
  await visit(page, `lesson=${OLD_TOUR}&tour=7`);
  await expect(positionOf(page)).toHaveText('7 of 13');
  for (const [stop, target] of [
    [6, '#tag h2'],
    [11, '#why header h2'],
  ]) {
    await setFragment(page, `lesson=${OLD_TOUR}&tour=${stop}`);
    const [figure, title] = [page.locator(target), stopOf(page).getByRole('heading').first()];
    for (const part of [figure, title, page.locator('.lesson-bar .primary')]) await expect(part).toBeInViewport();
    expect((await title.boundingBox()).y).toBeLessThan((await figure.boundingBox()).y);
  }
});

test('on a phone, the dials open below what they change, and make way for typing', async ({ page }) => {
  await page.setViewportSize(PHONE);
  await visit(page, 'view=propagation');
  await press(page, 'Settings');
  await expect(page.getByRole('slider', { name: 'Neighbours' })).toBeInViewport();
  await expect(page.locator('.subject')).toBeInViewport();
  await page.getByRole('combobox', { name: 'Picture', exact: true }).focus();
  await expect(page.locator('.side')).not.toBeInViewport();
});

test('Tab visits one topic card, and the arrow keys reach the others', async ({ page }) => {
  await visit(page, 'view=topics');
  await expect(page.locator('.topic-card:has(button:not([tabindex="-1"]))')).toHaveCount(1);
  await page.locator('.topic-card > button').first().focus();
  for (const key of ['End', 'ArrowUp', 'Enter']) await page.keyboard.press(key);
  await expect(page.locator('.topic-card.selected .topic b')).toHaveText('34');
});

test('a stop says when its link has switched a step off, and a second link brings its own settings', async ({
  page,
}) => {
  await visit(page, 'data=sample&propagation=none&hidden=propagation&lesson=plan&tour=4');
  await expect(stopOf(page)).toContainText('do not use that step');
  await setFragment(page, 'data=sample&clustering=none&hidden=all&lesson=plan&tour=5');
  await expect(stopOf(page)).toContainText('each tag stands alone');
  expect(fragmentOf(page).propagation).toBeUndefined();
});

test('New seed draws one', async ({ page }) => {
  await visit(page, 'view=topics');
  await page.getByText('More settings').click();
  await press(page, 'New seed');
  expect(fragmentOf(page).seed).toMatch(/^\d{1,6}$/);
});
