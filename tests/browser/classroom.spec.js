import axe from 'axe-core';
import puppeteer from 'puppeteer-core';
import { findBrowser } from '../../scripts/tools/browsers.js';
import { expect, setFragment, test, tfc, visit } from './page.js';

const VIEWS = [
  'why=&open=you&compare=popular',
  'view=data',
  'view=propagation&open=gets,rocchio',
  'lesson=plan&tour=4',
  'view=topics&word=fruit&clustering=tripartite&open=clusters',
  'view=tensor',
  'view=tensor&part=patterns',
  'view=tensor&part=slice',
  'view=data&picture=banana.webp',
  'view=class',
  'view=lab',
  'view=lab&experiment=compare',
  'data=toy&view=toy&neighbours=1&open=unfoldings',
];

for (const [name, colorScheme, viewport] of [
  ['a light projector', 'light', { width: 1366, height: 768 }],
  ['a dark phone', 'dark', { width: 360, height: 740 }],
  ['a laptop at 200% zoom', 'light', { width: 683, height: 384 }],
]) {
  test(`on ${name}, every view fits and axe finds nothing serious`, async ({ page }) => {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    await visit(page);
    await page.evaluate(axe.source);
    for (const fragment of VIEWS) {
      await setFragment(page, fragment);
      const { violations } = await page.evaluate(() => window.axe.run());
      const serious = violations.filter(({ impact }) => ['serious', 'critical'].includes(impact));
      expect
        .soft(
          serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
          fragment,
        )
        .toEqual([]);
      expect
        .soft(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth), fragment)
        .toBeLessThanOrEqual(0);
    }
  });
}

test('the main path works in Firefox', async ({ baseURL }) => {
  const extraPrefsFirefox = {
    'network.captive-portal-service.enabled': false,
    'network.connectivity-service.enabled': false,
    'network.dns.disabled': true,
  };
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findBrowser('firefox'),
    extraPrefsFirefox,
  });
  try {
    const page = await browser.newPage();
    const listed = async (collection) => {
      await page.waitForSelector(`body[data-state=ready][data-collection="${collection}"]`, { timeout: 120_000 });
      return page.$$eval('[data-recommendation]', (items) => items.map((item) => item.dataset.recommendation));
    };
    const expected = (...args) => tfc('recommend', ...args, '--set', 'topics=2').map((row) => row.image);
    await page.goto(`${baseURL}#view=topics&user=u004&topics=2`);
    expect(await listed('sample')).toEqual(expected('dist/sample.zip', '--user', 'u004'));
    await (await page.$('[data-testid=open-files]')).uploadFile('dist/toy.zip');
    await listed('toy.zip');
    await page.evaluate(() => {
      location.hash = 'user=U2&topics=2';
    });
    await page.waitForSelector('.profile');
    expect(await listed('toy.zip')).toEqual(expected('dist/toy.zip', '--user', 'U2'));
  } finally {
    await browser.close();
  }
});
