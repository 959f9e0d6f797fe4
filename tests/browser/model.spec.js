import { expect, recommended, setFragment, settled, stagesRun, test, tfc, visit } from './page.js';

const QUERY = 'user=u004&tag=animal';
const listOf = (...args) =>
  tfc('recommend', 'dist/sample.zip', '--user', 'u004', '--tag', 'animal', ...args).map((row) => row.image);
const named = async (page, name) => {
  const workers = await Promise.all(
    page.workers().map(async (worker) => (await worker.evaluate(() => self.name)) === name && worker),
  );
  return workers.filter(Boolean);
};

test('the sample opens modelled, with pictures on screen', async ({ page }) => {
  await visit(page);
  await expect(page.locator('body')).toHaveAttribute('data-collection', 'sample');
  await expect(page.getByText('users are simulated')).toBeVisible();
  expect(await recommended(page)).toHaveLength(10);
  const picture = page.locator('[data-recommendation] img').first();
  await expect(picture).toBeInViewport();
  await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  expect(await stagesRun(page)).toEqual(expect.arrayContaining(['propagate', 'cluster', 'factorise']));
});

test('every model lists what the command line lists', async ({ page }) => {
  await visit(page, QUERY);
  const models = await page.locator('[data-model]').evaluateAll((all) => all.map((item) => item.dataset.model));
  expect(models.length).toBeGreaterThan(12);
  for (const model of models) {
    await setFragment(page, `${QUERY}&model=${model}&threshold=0.85&seed=3`);
    expect(await recommended(page), model).toEqual(
      listOf('--model', model, '--set', 'threshold=0.85', '--set', 'seed=3'),
    );
  }
});

test('a model with a tree of interests shows it, and the tag shifts its weight', async ({ page }) => {
  await visit(page, 'user=u007&tag=animal&model=interests');
  const shares = async () =>
    (await page.locator('#interests .scroller > ul > li > .interest > small').allInnerTexts()).map(Number.parseFloat);
  const asked = await shares();
  expect(Math.abs(asked.reduce((sum, share) => sum + share) - 100)).toBeLessThan(4);
  await setFragment(page, 'user=u007&tag=&model=interests');
  expect(Math.max(...(await shares()))).toBeLessThan(Math.max(...asked));
  await setFragment(page, 'user=u007&tag=animal&model=pitf');
  await expect(page.locator('#interests')).toHaveCount(0);
});

test('a threshold that would fill the memory is refused', async ({ page }) => {
  await visit(page);
  await setFragment(page, 'model=tf-threshold&threshold=0', 'error');
  await expect(page.getByRole('alert')).toContainText('the limit in a browser');
});

test('a change reruns only the stages that it touches', async ({ page }) => {
  await visit(page, QUERY);
  await stagesRun(page);
  const before = await recommended(page);
  await setFragment(page, `${QUERY}&user_rank=5`);
  expect(await recommended(page)).not.toEqual(before);
  await setFragment(page, 'user=u010&image_rank=20');
  expect(await stagesRun(page)).toEqual([]);
  await setFragment(page, `${QUERY}&topics=20`);
  expect(await stagesRun(page)).toEqual(['cluster', 'factorise']);
  await page.goBack();
  await settled(page);
  await expect(page.getByRole('combobox', { name: 'User' })).toHaveValue('u010');
});

test('an input marks the page busy at once, and its views stale', async ({ page }) => {
  await visit(page, QUERY);
  const seen = await page.getByRole('slider', { name: 'Topics' }).evaluate(async (slider) => {
    slider.value = '12';
    slider.dispatchEvent(new Event('input', { bubbles: true }));
    const state = document.body.dataset.state;
    await new Promise(setTimeout);
    return [state, document.querySelector('.ranking .stale') !== null];
  });
  expect(seen).toEqual(['busy', true]);
});

test('fifty rapid changes end on the right result, with no workers left over', async ({ page }) => {
  await visit(page, QUERY);
  await page.getByRole('slider', { name: 'Topics' }).evaluate(async (slider) => {
    for (let topics = 60; topics > 10; topics -= 1) {
      slider.value = String(topics);
      slider.dispatchEvent(new Event('input', { bubbles: true }));
      await new Promise((resolve) => setTimeout(resolve, 40));
    }
  });
  await settled(page);
  expect(page.url()).toContain('topics=11');
  expect(await recommended(page)).toEqual(listOf('--set', 'topics=11'));
  await expect.poll(() => page.workers().length).toBeLessThanOrEqual(6);
});

test('a bad value is named, and the page recovers', async ({ page }) => {
  await visit(page);
  await setFragment(page, 'topics=none', 'error');
  await expect(page.getByRole('alert')).toContainText('Topics must be');
  await page.getByRole('button', { name: 'Reset the parameters' }).click();
  await settled(page);
  await setFragment(page, `user=${encodeURIComponent('<img src=x>')}`);
  await expect(page.getByText('There is no user named "<img src=x>"')).toBeVisible();
  expect(await recommended(page)).toEqual([]);
});

test('an empty list names its cause, and the button beside it fills the list', async ({ page }) => {
  const toy = 'data=toy&neighbours=1&user=U2&tag=car';
  await visit(page, `${toy}&topic_rank=1`);
  expect(await recommended(page)).toEqual([]);
  await expect(page.locator('.empty-list')).toContainText("The topic rank is too low to keep this tag's topic");
  await page.getByRole('button', { name: 'Raise the topic rank to 100%' }).click();
  await settled(page);
  expect(await recommended(page)).toEqual(['taxi.webp']);
  await expect(page.getByText('No other picture scores above 0.')).toBeVisible();
});

test('a link that names max_rank still opens', async ({ page }) => {
  await visit(page, `${QUERY}&max_rank=5`);
  expect(await recommended(page)).toEqual(listOf());
  for (const lab of ['experiment=sweep&sweep=max_rank&values=5000', 'experiment=ab&pin=max_rank%3D5']) {
    await setFragment(page, `view=lab&${lab}`);
    await expect(page.getByTestId('run')).toContainText('which should take');
  }
});

for (const [role, how, crash] of [
  ['session', 'throws', () => void setTimeout(() => null.crash)],
  ['session', 'dies silently', () => self.close()],
  ['runner', 'dies while idle', () => self.close()],
  ['runner', 'fails in a job', () => void Object.assign(self, { postMessage: () => setTimeout(() => null.crash) })],
]) {
  test(`when a ${role} worker ${how}, the page says so and goes on`, async ({ context }) => {
    const page = await context.newPage();
    await visit(page, QUERY);
    for (const worker of await named(page, role)) await worker.evaluate(crash);
    await setFragment(page, `${QUERY}&topics=9`);
    await expect(page.getByText('A background worker stopped').first()).toBeVisible();
    expect(await recommended(page)).toEqual(listOf('--set', 'topics=9'));
  });
}
