// The story runs the real model, so its words are checked against what its figures show.
import axe from 'axe-core';
import { firstScreen } from './firstScreen.js';
import { zipped } from './own.js';
import { expect, fragmentOf, openFiles, press, recommended, setFragment, settled, test, visit } from './page.js';

const FRAMES = [
  { width: 390, height: 720 },
  { width: 900, height: 500 },
  { width: 1280, height: 720 },
];
const stage = (page) => page.locator('.screens-stage');
const earned = async (page) => (await recommended(page)).map((name) => name.replace('.webp', ''));

async function openBare(page) {
  await page.goto('./');
  await settled(page);
}

async function choose(page, name) {
  await page.getByRole('radio', { name, exact: true }).check();
  await settled(page);
}

async function slide(page, name, value) {
  await page.getByRole('slider', { name }).fill(String(value));
  await settled(page);
}

/** Scrolls through the story as a reader does. */
async function forEachScreen(page, check) {
  for (const screen of await page.locator('.screen').all()) {
    await screen.evaluate((element) => element.scrollIntoView());
    await expect(screen).toHaveAttribute('aria-current', 'step');
    await settled(page);
    await check(screen, fragmentOf(page).story);
  }
}

test('the first screen is drawn before the model has loaded, and three choices get ten pictures', async ({ page }) => {
  let release;
  const held = new Promise((resolve) => {
    release = resolve;
  });
  await page.route('**/assets/*.bin', (route) => held.then(() => route.continue()));
  await page.goto('./');
  for (const name of ['fox', 'dolphin', 'watermelon']) await page.getByRole('button', { name }).click();
  release();
  await settled(page);
  expect(await recommended(page)).toHaveLength(10);
  await expect(page.locator('body')).toHaveAttribute('data-collection', 'sample');
});

test('the first screen has at most 12 controls and 110 words', async ({ page }) => {
  await openBare(page);
  const { controls, words } = await firstScreen(page);
  expect(controls.length).toBeLessThanOrEqual(12);
  expect(words.length).toBeLessThanOrEqual(110);
});

test('each step earns the recommendation that the text names, and each control does what it says', async ({ page }) => {
  await visit(page, 'story=goal');
  expect(await earned(page)).toEqual([]);
  await setFragment(page, 'story=step-1');
  expect(await earned(page)).toEqual(['cherries']);
  await choose(page, 'off');
  expect(await earned(page)).toEqual([]);
  await setFragment(page, 'story=mislead');
  expect(await earned(page)).toContain('crescent-moon');
  await choose(page, 'on');
  expect(await earned(page)).toEqual(['cherries']);

  await setFragment(page, 'story=step-2');
  const lowestSilhouette = async () => Math.min(...(await stage(page).locator('.value').allTextContents()).map(Number));
  const atThree = await lowestSilhouette();
  await slide(page, 'Topics', 2);
  expect(await lowestSilhouette()).toBeLessThan(atThree);
  await setFragment(page, 'story=merge');
  expect(await earned(page)).toEqual(['cherries', 'blueberries']);

  await setFragment(page, 'story=rank');
  expect(await earned(page)).toEqual(['cherries', 'blueberries', 'lemon']);
  await setFragment(page, 'story=fill');
  expect(await earned(page)).toEqual(['cherries', 'blueberries']);
  await expect(stage(page)).toContainText('6 patterns');
  await setFragment(page, 'story=votes');
  await expect(stage(page).locator('tbody b')).toHaveText(['B', 'C']);

  await setFragment(page, 'story=recall');
  await expect(stage(page)).toContainText(/found.*recall, 1 of 1/);
  for (let trial = 1; trial < 6; trial += 1) await press(page, 'Hide another');
  await expect(stage(page)).toContainText(/recall, [2-5] of 6/);

  await setFragment(page, 'story=guess');
  await expect(stage(page).locator('dd')).toHaveText(['?', '?']);
  await choose(page, 'TFC');
  const [search, published] = (await stage(page).locator('dd').allInnerTexts()).map(Number.parseFloat);
  expect(published).toBeLessThan(search);
  await setFragment(page, 'story=why-hard');
  await expect(stage(page).getByRole('row', { name: /^bird/ }).getByRole('cell')).toHaveText(['1', /^0\.0/]);
});

test('it is short, each screen has at most two controls, and axe finds nothing in either theme', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await openBare(page);
  await page.evaluate(axe.source);
  const wordsOf = async (locator) => (await locator.innerText()).match(/\p{L}[\p{L}’-]*/gu)?.length ?? 0;
  let [words, index] = [0, 0];
  await forEachScreen(page, async (screen, id) => {
    words += (await wordsOf(screen)) + (await wordsOf(stage(page)));
    const controls = stage(page).locator('fieldset, input[type=range], a, button:not(.picture)');
    expect.soft(await controls.count(), id).toBeLessThanOrEqual(2);
    await page.emulateMedia({ colorScheme: index++ % 2 ? 'dark' : 'light' });
    const { violations } = await page.evaluate(() => window.axe.run());
    expect
      .soft(
        violations.map((one) => `${one.id}: ${one.nodes[0].html}`),
        id,
      )
      .toEqual([]);
  });
  expect(words).toBeLessThanOrEqual(1500);
});

for (const prefix of ['', 'stage=present&']) {
  test(`no text or figure is cut in any frame${prefix && ', while presenting'}`, async ({ page }) => {
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await visit(page, `${prefix}story=start`);
    const screens = await page.locator('.screen').count();
    const cutParts = () => {
      const box = document.querySelector('.screens-stage').getBoundingClientRect();
      const isBelowText = box.left === 0;
      const isOutside = (element, { left, top, right, bottom }) => {
        const own = element.getBoundingClientRect();
        return (
          own.width > 0 &&
          (own.left < left - 1 || own.top < top - 1 || own.right > right + 1 || own.bottom > bottom + 1)
        );
      };
      const textBox = {
        left: 0,
        top: 0,
        right: isBelowText ? innerWidth : box.left,
        bottom: isBelowText ? box.top : innerHeight,
      };
      return [
        ...[...document.querySelectorAll('.screens-stage *')].filter((one) => isOutside(one, box)),
        ...[...document.querySelectorAll('.screen[aria-current] > *')].filter((one) => isOutside(one, textBox)),
      ].map((one) => one.outerHTML.slice(0, 70));
    };
    for (let index = 0; index < screens; index += 1) {
      for (const frame of FRAMES) {
        await page.setViewportSize(frame);
        await expect.poll(() => page.evaluate(cutParts), `${fragmentOf(page).story} at ${frame.width}`).toEqual([]);
      }
      if (prefix) await page.keyboard.press('ArrowRight');
      else
        await page
          .locator('.screen')
          .nth(Math.min(index + 1, screens - 1))
          .evaluate((one) => one.scrollIntoView());
      await expect(page.locator('.screen').nth(Math.min(index + 1, screens - 1))).toHaveAttribute(
        'aria-current',
        'step',
      );
      await settled(page);
    }
  });
}

test('the workbench and one’s own files are one click away, and a kept collection is returned to', async ({ page }) => {
  await openBare(page);
  await page.getByRole('link', { name: 'Step 3' }).click();
  await page.getByRole('link', { name: 'Workbench', exact: true }).click();
  await settled(page);
  expect([fragmentOf(page), (await recommended(page)).length]).toEqual([{ data: 'sample' }, 10]);
  await page.goBack();
  await page.reload();
  await expect(page.getByRole('heading', { name: 'People have tastes in common' })).toBeInViewport();
  await openFiles(page, zipped());
  await page.goto('about:blank');
  await openBare(page);
  await expect(page.locator('body')).toHaveAttribute('data-collection', 'mine.zip');
  await expect(page.locator('.screens')).toHaveCount(0);
});

test('a link to a stop of the old tour opens the nearest chapter', async ({ page }) => {
  await visit(page, 'tour=1');
  for (const [stop, story] of [
    [3, 'mislead'],
    [5, 'step-2'],
    [11, 'votes'],
    [99, 'recall'],
  ]) {
    await setFragment(page, `data=sample&tour=${stop}`);
    expect(fragmentOf(page)).toEqual({ story });
    await expect(page.locator('.screen[aria-current] h2')).toBeInViewport();
  }
});
