// A failure is told, and can be retried.
import { file } from './own.js';
import { expect, recommended, setFragment, settled, test, visit } from './page.js';

for (const [what, pattern, fragment] of [
  ['The sample', '**/sample*.bin', 'data=sample'],
  ['The sample', '**/sample*.bin', ''],
  ['The toy', '**/toy*.bin', 'data=toy&neighbours=1'],
  ['The model', '**/model*.bin', 'data=sample'],
  ['The model', '**/model.worker*.js', 'data=sample'],
  ['The model', '**/brotli.worker*.js', 'data=sample'],
  ['This part of the page', '**/Tensor*.js', 'view=tensor'],
]) {
  test(`when ${pattern} fails to download at #${fragment}, the page says so and can try again`, async ({
    page,
    context,
  }) => {
    let requests = 0;
    await context.route(pattern, (route) => {
      requests += 1;
      return route.abort();
    });
    await page.goto(`./#${fragment}`);
    await settled(page, 'error');
    await expect(page.getByRole('alert')).toHaveText(`${what} could not be downloaded. Check the connection.Try again`);
    expect(requests).toBeLessThan(6);
    await context.unroute(pattern);
    await page.getByRole('button', { name: 'Try again' }).click();
    await expect(
      page.locator({ 'view=tensor': '.cube', '': '.offered' }[fragment] ?? '.cards li >> nth=0'),
    ).toBeVisible();
    await settled(page);
    await expect(page.locator('.notice')).toHaveCount(0);
  });
}

test('a tab that is left open across a release offers a reload', async ({ page, context, baseURL }) => {
  await visit(page);
  await context.route('**/Tensor*.js', (route) => route.fulfill({ status: 404 }));
  await context.route(baseURL, (route) => route.fulfill({ body: '<title>TFC Workbench</title><script src="new.js">' }));
  await setFragment(page, 'view=tensor', 'error');
  await expect(page.getByRole('alert')).toHaveText(/^A newer version has been published.*Reload$/);
  await context.unrouteAll();
  await page.getByRole('button', { name: 'Reload' }).click();
  await expect(page.locator('.cube')).toBeVisible();
});

for (const [what, act] of Object.entries({
  'an export': async (page) => {
    await page.getByRole('button', { name: 'Save figure' }).click();
    await page.getByRole('button', { name: 'PNG of The recommendations' }).click();
  },
  'opening a file': (page) => page.getByTestId('open-files').setInputFiles(file('tags.csv', 'user,tag,image\nu,t,i')),
  'trying a picture': (page) => page.getByTestId('try-picture').setInputFiles(file('new.png', 'unread')),
  MobileNet: (page) => page.getByLabel('Seen by').selectOption('mobilenet'),
})) {
  test(`after a release, ${what} gives the offer to reload and no other error`, async ({ page, context, baseURL }) => {
    await visit(page, 'open=try');
    await context.route('**/assets/*', (route) => route.fulfill({ status: 404 }));
    await context.route(baseURL, (route) => route.fulfill({ body: '<title>TFC Workbench</title>' }));
    await act(page);
    await expect(page.getByRole('alert')).toHaveText([/^A newer version has been published/]);
    await expect(page.getByText('Check the connection')).toHaveCount(0);
  });
}

test('a wait of over a second is shown wherever the page is scrolled to', async ({ page, context }) => {
  await visit(page);
  const sign = () =>
    page.locator('body > div').evaluate((root) => {
      const { content, visibility, position } = getComputedStyle(root, '::after');
      return position === 'fixed' && visibility === 'visible' ? content : '';
    });
  expect(await sign()).toBe('');
  const held = new Promise((resolve) => context.route('**/Tensor*.js', resolve));
  await page.getByRole('link', { name: /Factorise/ }).click();
  await expect.poll(sign).toContain('Working');
  await (await held).continue();
  await settled(page);
  expect(await sign()).toBe('');
});

test('a refusal by TFC hides no list that can do without it', async ({ page }) => {
  // Step 1 would copy each of these tags to every picture, which is past the limit.
  const tooMany = 'user=u004&tag=animal&propagation=threshold&threshold=0';
  const rows = Array.from({ length: 20_000 }, (_, row) => [
    '+',
    `x${row % 100}`,
    `t${Math.floor(row / 100)}`,
    'banana.webp',
  ]);
  const edits = `edits=${encodeURIComponent(JSON.stringify(rows))}`;
  await visit(page);
  await setFragment(page, `${tooMany}&compare=popular&${edits}`, 'error');
  await expect(page.getByRole('alert')).toContainText('Propagation would make more than');
  await expect(page.locator('.ranking').nth(1).locator('.cards li')).toHaveCount(10);
  await setFragment(page, `${tooMany}&model=popular&${edits}`);
  expect(await recommended(page)).toHaveLength(10);
  await expect(page.locator('.profile')).toBeVisible();
});

test('on plain http the page says that it has no offline copy', async ({ page }) => {
  await page.addInitScript(() => {
    delete Navigator.prototype.serviceWorker;
    Object.defineProperty(window, 'isSecureContext', { value: false });
  });
  await visit(page);
  await expect(page.locator('.site-footer')).toContainText('There is no offline copy: that needs https');
});

test('when the first script fails to download, the page says so', async ({ page, context }) => {
  await context.route('**/assets/index-*.js', (route) => route.abort());
  await page.goto('./');
  await expect(page.getByText('TFC Workbench has not started')).toBeVisible();
});
