// The workbench shows little at once, and says it in words.
import measured from '../../www/results/measured.json' with { type: 'json' };
import { firstScreen } from './firstScreen.js';
import {
  expect,
  fragmentOf,
  openFiles,
  setFragment,
  settled,
  smallRows,
  tableOf,
  test,
  typeValue,
  visit,
} from './page.js';

const VIEWS = [
  ...['recommend', 'data', 'propagation', 'topics', 'lab'].map((view) => `data=sample&view=${view}`),
  ...['cube', 'patterns', 'ranks', 'slice'].map((part) => `data=sample&view=tensor&part=${part}`),
  'data=toy&view=toy',
];

test('the count finds what is in sight, and nothing else', async ({ page }) => {
  await page.setContent(`
    <p>One <a href="#">two</a> · 3</p><button><img alt="cat" width="9" height="9"></button>
    <select aria-label="Choice"><option>four five<option>folded</select>
    <details><summary>six</summary><button>folded</button></details><button hidden>hidden</button>
    <div style="height: 20px; overflow: auto"><p style="margin-top: 40px">cut</p></div>
    <button style="margin-top: 2000px">below</button>`);
  expect(await firstScreen(page)).toEqual({
    controls: ['two', 'Choice', 'six'],
    words: ['One', 'two', '3', 'six', 'four', 'five'],
  });
});

for (const view of VIEWS) {
  test(`the first screen of ${view} has at most 28 controls and 160 words`, async ({ page }) => {
    await visit(page, view);
    // The gauge is measured after the page has settled.
    await expect(page.getByTestId('gauge').filter({ hasText: '…' })).toHaveCount(0, { timeout: 60_000 });
    const { controls, words } = await firstScreen(page);
    expect.soft(controls.length, controls.join(' | ')).toBeLessThanOrEqual(28);
    expect.soft(words.length, words.join(' ')).toBeLessThanOrEqual(160);
  });
}

test('the header is one row, with nothing cut off, on a laptop and on a phone', async ({ page }) => {
  const expectOneRow = async (width, menus) => {
    await page.setViewportSize({ width, height: 720 });
    const header = page.locator('.site-header');
    await expect(header.locator('[popovertarget]')).toHaveCount(menus);
    const boxes = await header
      .locator('a:visible, button:visible, select:visible')
      .evaluateAll((all) => all.map((element) => element.getBoundingClientRect().toJSON()));
    expect(boxes.length).toBeGreaterThanOrEqual(8);
    for (const [index, { left, right, top, bottom }] of boxes.entries()) {
      expect(left).toBeGreaterThanOrEqual((boxes[index - 1]?.right ?? 0) - 1);
      expect(right).toBeLessThanOrEqual(width);
      expect(Math.abs(top + bottom - boxes[0].top - boxes[0].bottom)).toBeLessThan(4);
    }
    expect((await header.boundingBox()).height).toBeLessThanOrEqual(56);
  };
  await visit(page, 'data=toy&view=recommend');
  await expectOneRow(390, 1);
  await expectOneRow(1280, 2);
  await openFiles(page, tableOf('a table of tags with a very long name, from the spring term.csv', smallRows()));
  await expectOneRow(1280, 2);
  await expectOneRow(390, 1);
});

test('a menu works by keyboard, and gets the focus back from its dialog', async ({ page }) => {
  await visit(page, 'data=toy&view=recommend');
  const menu = page.getByRole('button', { name: 'Menu' });
  await menu.press('Enter');
  await page.keyboard.press('Tab');
  await expect(page.getByRole('button', { name: 'Share' })).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(menu).toBeFocused();
  await menu.press('Enter');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('button', { name: 'Share' })).toBeHidden();
});

test('a dial is one control until its value is selected, and options are words', async ({ page }) => {
  await visit(page, 'data=toy&view=topics');
  const topics = page.locator('[data-parameter=topics]');
  await expect(topics.locator('input, button')).toHaveCount(1);
  await topics.locator('.control-value').click();
  await page.keyboard.type('3');
  await page.keyboard.press('Enter');
  await settled(page);
  expect(fragmentOf(page).topics).toBe('3');
  await page.getByRole('combobox', { name: 'Clustering' }).selectOption({ label: 'Tripartite, with users' });
  await settled(page);
  expect(fragmentOf(page).clustering).toBe('tripartite');
});

test('a message names a setting as its control does, and leaves typed text alone', async ({ page }) => {
  await visit(page, 'data=toy&view=recommend');
  await typeValue(page, 'User rank', 'topics=3', 'error');
  await expect(page.getByRole('alert')).toContainText(/^User rank must be a count .* not "topics=3"\./);
  await setFragment(page, 'data=toy&view=lab&experiment=sweep&sweep=alpha');
  await expect(page.locator('.bench')).toContainText('used with clustering set to “Tripartite, with users”.');
});

test('the menu of models shows six with their recall, and folds the rest', async ({ page }) => {
  await visit(page, 'data=toy&view=recommend');
  await page.getByRole('button', { name: 'Model TFC' }).click();
  await expect(page.locator('[data-model]:visible')).toHaveCount(6);
  await expect(page.locator('[data-model=soft]')).toContainText(`${Math.round(100 * measured.models.soft.mean)}%`);
  await page.getByText(/\d+ other models/).click();
  await page.getByRole('button', { name: /^PLSA/ }).click();
  await settled(page);
  expect(fragmentOf(page).model).toBe('plsa');
  await expect(page.getByRole('button', { name: 'Model PLSA' })).toBeFocused();
});
