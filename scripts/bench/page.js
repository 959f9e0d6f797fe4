/** Drives the built site in a fresh Chromium, and reads its timeline. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { basename, join } from 'node:path';
import { launchChromium } from '../tools/browsers.js';
import { ROOT } from '../tools/shell.js';

const LIMIT_MS = 600_000;
/** A new Chromium is still loading its own interface for this long, which a visitor's browser is not. */
const BROWSER_START_MS = 2000;

/** Runs in the page before its own code. */
function watch() {
  const mark = (/** @type {string} */ name, /** @type {number} */ detail) => performance.mark(name, { detail });
  new PerformanceObserver((list) => list.getEntries().map(({ duration }) => mark('long task', duration))).observe({
    type: 'longtask',
  });
  const isOfList = (/** @type {MutationRecord} */ { target }) => target.parentElement?.closest('.ranking');
  const noteList = (/** @type {MutationRecord[]} */ changes) =>
    changes.some(isOfList) && mark('list', performance.now());
  new MutationObserver(noteList).observe(document, { subtree: true, childList: true, characterData: true });
  const noteReady = () => document.body?.dataset.state === 'ready' && mark('ready', performance.now());
  new MutationObserver(noteReady).observe(document, { subtree: true, attributeFilter: ['data-state'] });
}

class TimedPage {
  bytes = 0;
  /** @type {{ stage: string, duration: number, detail: { runnerBytes: number, sessionBytes: number } }[]} */
  measures = [];

  /** @param {import('@playwright/test').Page} page @param {string} url */
  constructor(page, url) {
    this.page = page;
    this.url = url;
    page.context().on('response', (response) => {
      if (response.url().startsWith('http') && !response.url().includes('/sample/images/'))
        this.bytes += Number(response.headers()['content-length'] ?? 0);
    });
  }

  /** Waits for the page, and returns the time of each stage that ran. @returns {Promise<Record<string, number>>} */
  async settle() {
    await this.page.waitForFunction(() => document.body.dataset.state !== 'busy', undefined, {
      timeout: LIMIT_MS,
      polling: 20,
    });
    this.measures = await this.page.evaluate(() => {
      if (document.body.dataset.state !== 'ready')
        throw new Error(document.querySelector('.notices')?.textContent ?? '');
      const measures = /** @type {PerformanceMeasure[]} */ (performance.getEntriesByType('measure'));
      performance.clearMeasures();
      return measures.map(({ name, duration, detail }) => ({ stage: name.replace('tfc:', ''), duration, detail }));
    });
    return Object.fromEntries(this.measures.map(({ stage, duration }) => [stage, duration]));
  }

  /** @param {string} name @returns {Promise<number[]>} */
  marks(name) {
    return this.page.evaluate(
      (name) => performance.getEntriesByName(name).map((mark) => /** @type {PerformanceMark} */ (mark).detail),
      name,
    );
  }

  /** Opens the bare address. Returns when the story's text was drawn, and when its pictures had arrived too. */
  async firstScreen() {
    await this.page.goto(this.url);
    await this.settle();
    await this.page.waitForLoadState('networkidle');
    return this.page.evaluate(() => {
      const text = performance.getEntriesByName('first-contentful-paint')[0]?.startTime ?? Number.NaN;
      const pictures = performance.getEntriesByType('resource').filter(({ name }) => name.includes('/sample/images/'));
      return { text, pictures: Math.max(text, ...pictures.map(({ startTime, duration }) => startTime + duration)) };
    });
  }

  async firstVisit() {
    await this.page.goto(`${this.url}#data=sample`);
    const stages = await this.settle();
    return { stages, bytes: this.bytes, time: (await this.marks('ready'))[0] ?? 0 };
  }

  /** Opens a link that waits for a file and so fits no model. The next fit is then the first call into wasm. */
  async withoutSample(state = '') {
    await this.page.goto(`${this.url}#data=file:any&${state}`);
    await this.settle();
  }

  /** @param {string} path */
  async open(path) {
    await this.page.getByTestId('open-files').setInputFiles(path);
    return this.settle();
  }

  /** @param {string} fragment */
  async follow(fragment) {
    await this.page.evaluate((hash) => location.assign(`#${hash}`), fragment);
    return this.settle();
  }

  /** Runs the experiment on screen. */
  async run() {
    await this.page.getByRole('button', { name: /^Run( the rest)?$/ }).click();
    return this.settle();
  }

  forgetTasks() {
    return this.page.evaluate(() => performance.clearMarks('long task'));
  }

  async visitViews() {
    for (const view of ['data', 'propagation', 'topics', 'tensor', 'lab'])
      await this.follow(`data=sample&view=${view}`);
  }

  /** Times from following a link until its list is in the document. The result is empty if the list does not change. @param {string} state */
  async listTime(state) {
    const [start = 0] = await this.page.evaluate((hash) => [performance.now(), location.assign(`#${hash}`)], state);
    await this.settle();
    const drawn = (await this.marks('list')).filter((time) => time > Number(start));
    return drawn.slice(0, 1).map((time) => time - Number(start));
  }

  /** Times each change of user or tag until the new list is in the document. */
  async queryTimes() {
    await this.page.getByRole('button', { name: 'Their favourite tags' }).click();
    await this.page.getByRole('combobox', { name: 'User' }).click();
    await this.settle();
    const users = await this.page.locator('[role=option] > span').allInnerTexts();
    const tags = await this.page.locator('.profile .chip').allInnerTexts();
    await this.page.keyboard.press('Escape');
    const times = [];
    for (const [index, user] of users.entries()) {
      const tag = tags[index % tags.length] ?? '';
      for (const state of [`user=${user}`, `user=${user}&tag=${tag}`]) times.push(...(await this.listTime(state)));
    }
    return times;
  }

  /** Times each change of the image rank to one of these percentages. @param {number[]} percentages */
  async rankTimes(percentages) {
    const times = [];
    for (const percentage of percentages) times.push(...(await this.listTime(`image_rank=${percentage}%25`)));
    return times;
  }

  /**
   * Milliseconds to read a 640 × 480 picture of noisy gradients, as a JPEG and as a bitmap. A bitmap needs
   * almost no decoding, so its time is an upper bound on that of CEDD.
   * @returns {Promise<number[]>}
   */
  async pictureTimes() {
    await this.page.route('**/reader/*', (route) =>
      route.fulfill({ path: join(ROOT, 'www', 'pkg', 'reader', basename(route.request().url())) }),
    );
    return this.page.evaluate(async (url) => {
      const reader = await import(`${url}reader/tfc.js`);
      await reader.default({ module_or_path: `${url}reader/tfc_bg.wasm` });
      const shade = (/** @type {unknown} */ _, /** @type {number} */ at) =>
        at % 4 === 3 ? 255 : ((at / (10 + 900 * (at % 4))) % 230) + 25 * Math.random();
      const pixels = Uint8ClampedArray.from({ length: 640 * 480 * 4 }, shade);
      const canvas = new OffscreenCanvas(640, 480);
      canvas.getContext('2d')?.putImageData(new ImageData(pixels, 640), 0, 0);
      const jpeg = await canvas.convertToBlob({ type: 'image/jpeg', quality: 0.8 });
      // The file's size and where its pixels begin; then the header's size, the picture's, and 24 bits in one plane.
      const header = Uint32Array.of(54 + 640 * 480 * 3, 0, 54, 40, 640, 480, 1 | (24 << 16), 0, 0, 0, 0, 0, 0);
      const bitmap = new Blob(['BM', header, pixels.filter((_, at) => at % 4 < 3)]);
      const time = async (/** @type {Blob} */ blob) => {
        const file = new Uint8Array(await blob.arrayBuffer());
        const once = () => {
          const start = performance.now();
          for (let repeat = 0; repeat < 20; repeat++) reader.readFiles(['picture'], [file]);
          return (performance.now() - start) / 20;
        };
        return Math.min(once(), once(), once());
      };
      return [await time(jpeg), await time(bitmap)];
    }, this.url);
  }

  async longestTask() {
    const tasks = await this.marks('long task');
    return tasks.length === 0 ? 'none' : `${Math.max(...tasks)} ms, of ${tasks.length} such tasks`;
  }

  /** The wasm memory of the largest runner and of the session, after each stage that last ran. */
  memory() {
    const mebibytes = (/** @type {number} */ bytes) => Math.round(bytes / 2 ** 20);
    const measured = this.measures.filter(({ detail }) => detail);
    return measured
      .map(({ stage, detail }) => `${stage} ${mebibytes(detail.runnerBytes)} + ${mebibytes(detail.sessionBytes)} MiB`)
      .join(', ');
  }
}

/** @param {(page: TimedPage) => Promise<void>} use */
export async function withPage(use) {
  const server = spawn(process.execPath, [join(ROOT, 'bin', 'tfc-workbench.js'), '--port', '0']);
  const [greeting] = await once(server.stdout, 'data');
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, serviceWorkers: 'block' });
    await page.addInitScript(watch);
    await page.waitForTimeout(BROWSER_START_MS);
    await use(new TimedPage(page, /http\S+/.exec(String(greeting))?.[0] ?? ''));
  } finally {
    await browser.close();
    server.kill();
  }
}
