// Every figure fits every frame, and each dial that it shows changes it.
import { readdirSync, readFileSync } from 'node:fs';
import { pack } from './lessons.js';
import { expect, test, visit } from './page.js';

const WINDOWS = [
  { width: 390, height: 720 },
  { width: 900, height: 500 },
  { width: 1280, height: 720 },
];
const TOY = 'data=toy&view=toy&neighbours=1&user=U2&tag=jet&top=3';

/** For each folder's figures: the selector of the subject, and any state that the figure needs. */
const FIGURES = {
  data: {
    collection: ['canvas'],
    sparsity: ['figure:last-child svg'],
    picture: ['.opened > .picture', 'picture=banana.webp'],
  },
  propagation: {
    rounds: ['.neighbours li:last-child'],
    flows: ['.flows li'],
    gets: ['.flows li'],
    descriptors: ['[data-descriptor=mobilenet] li:last-child'],
    rocchio: ['math'],
  },
  topics: {
    'tag-map': ['canvas'],
    silhouettes: ['.silhouettes svg'],
    tag: ['tbody tr', 'word=clock'],
    topics: ['.topic-card'],
    'topic-tags': ['.topic-tags li'],
    curve: ['.chart svg'],
    clusters: ['.other-clusters li', 'clustering=tripartite'],
  },
  tensor: { cube: ['canvas'], patterns: ['img'], ranks: ['svg'], slice: ['.heat'], unfoldings: ['td', TOY] },
  recommend: {
    list: ['[data-recommendation]:last-child'],
    compared: ['.lists > :last-child img'],
    why: ['.score-parts li'],
    you: ['input'],
    try: ['button'],
    interests: ['.interest', 'model=interests'],
    'compared-interests': ['.interest', 'compare=interests'],
  },
  soft: {
    'similar-pictures': ['img', 'model=soft&view=propagation'],
    'similar-tags': ['li', 'model=soft&view=topics'],
    'similar-users': ['li', 'model=soft&view=tensor'],
  },
  toy: { sheets: ['svg', TOY], toy: ['td', TOY], taggings: ['li:last-child img', TOY] },
  lab: { results: ['button.primary', 'experiment=compare&repeats=2'] },
};

/** A drawing is measured, and drawn again, in the frames that follow a change. So the page can become busy once more. */
async function settled(page) {
  const state = await page.evaluate(async () => {
    for (let calm = 0; calm < 4; calm = document.body.dataset.state === 'busy' ? 0 : calm + 1)
      await new Promise(requestAnimationFrame);
    return document.body.dataset.state;
  });
  expect(state).toBe('ready');
}

async function setFragment(page, fragment) {
  await page.evaluate((hash) => location.assign(`#${hash}`), fragment);
  await settled(page);
}

/** Lists what is wrong with the frame on screen. It runs in the page. */
function faults(subject) {
  const [box, root] = [document.querySelector('.figure-box'), document.documentElement];
  const found = [];
  const over = (element) => [element.scrollWidth - element.clientWidth, element.scrollHeight - element.clientHeight];
  if (Math.max(...over(box)) > 1) found.push(`overflows its box by ${over(box)}`);
  if (over(root)[0] > 0) found.push('widens the page');
  const isInSight = (element) => {
    const inner = element.getBoundingClientRect();
    const frames = [{ top: 0, left: 0, right: innerWidth, bottom: innerHeight }];
    for (let parent = element.parentElement; parent !== root; parent = parent.parentElement)
      if (getComputedStyle(parent).overflow !== 'visible') frames.push(parent.getBoundingClientRect());
    const holds = ({ top, left, right, bottom }) =>
      inner.top > top - 2 && inner.left > left - 2 && inner.right < right + 2 && inner.bottom < bottom + 2;
    return Math.min(inner.width, inner.height) >= 12 && frames.every(holds);
  };
  const shown = subject ? [...box.querySelectorAll(subject)].find((one) => one.checkVisibility()) : box;
  if (!shown || !isInSight(shown)) found.push(`does not show ${subject}`);
  if (![...document.querySelectorAll('.figure-frame, .figure-dials .control')].every(isInSight))
    found.push('has a dial off screen');
  return found;
}

async function expectFit(page, label, subject) {
  for (const size of WINDOWS) {
    await page.setViewportSize(size);
    await settled(page);
    expect.soft(await page.evaluate(faults, subject), `${label} at ${size.width} × ${size.height}`).toEqual([]);
  }
}

const drawing = (page) =>
  page
    .locator('.figure-box')
    .evaluate((box) => box.innerHTML + [...box.querySelectorAll('canvas')].map((canvas) => canvas.toDataURL()));

/** Turns a dial, and says whether the figure followed. */
async function isChangedBy(page, name) {
  const before = await drawing(page);
  const input = page.locator(`.figure-dials [data-parameter=${name}] :is(select, [type=range])`);
  await input.evaluate((dial) => {
    if (dial.options) dial.selectedIndex = dial.selectedIndex === dial.length - 1 ? 0 : dial.length - 1;
    else {
      const low = Number(dial.min) + Number(dial.step);
      dial.value = Number(dial.value) > low ? low : dial.max;
    }
    dial.dispatchEvent(new Event(dial.options ? 'change' : 'input', { bubbles: true }));
  });
  await settled(page);
  return (await drawing(page)) !== before;
}

test('the table above has every figure of the registry', () => {
  const declared = readdirSync('www/views').flatMap((folder) => {
    if (folder.includes('.') || !readdirSync(`www/views/${folder}`).includes('figures.ts')) return [];
    const source = readFileSync(`www/views/${folder}/figures.ts`, 'utf8');
    return [...source.matchAll(/^ {2}'?([\w-]+)'?: \{/gm)].map(([, name]) => `${folder}/${name}`);
  });
  const listed = Object.entries(FIGURES).flatMap(([folder, all]) => Object.keys(all).map((one) => `${folder}/${one}`));
  expect(listed.sort()).toEqual(declared.sort());
});

for (const [folder, figures] of Object.entries(FIGURES)) {
  test(`the figures of ${folder} fit every frame, and follow their dials`, async ({ page }) => {
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await visit(page);
    for (const [panel, [subject, more]] of Object.entries(figures)) {
      const state = { data: 'sample', view: folder, ...Object.fromEntries(new URLSearchParams(more)), panel };
      const lesson = `data=sample&tour=1&lesson=${pack({ title: 'Figures', stops: [{ title: panel, state }] })}`;
      await setFragment(page, lesson);
      await expectFit(page, `${panel} in a lesson`, subject);
      const dials = await page
        .locator('.figure-dials [data-parameter]')
        .evaluateAll((all) => all.map(({ dataset }) => dataset.parameter));
      for (const name of dials) {
        expect.soft(await isChangedBy(page, name), `${name} changes ${panel}`).toBe(true);
        await setFragment(page, lesson);
      }
      const frames = {
        'a presented lesson': `${lesson}&stage=present`,
        Present: `${new URLSearchParams(state)}&stage=present`,
        'an embed': `${new URLSearchParams(state)}&stage=embed&dials=${dials}`,
      };
      for (const [frame, fragment] of Object.entries(frames)) {
        await setFragment(page, fragment);
        await expectFit(page, `${panel} in ${frame}`, subject);
      }
    }
  });
}

test('every stop of the 45-minute lesson fits', async ({ page }) => {
  await visit(page);
  for (let stop = 1; stop <= 12; stop += 1) {
    await setFragment(page, `data=sample&lesson=plan&tour=${stop}`);
    await expectFit(page, `stop ${stop}`, stop === 4 ? 'math' : undefined);
  }
});

test('the gauge, which several views share, fits every frame', async ({ page }) => {
  await visit(page);
  const lesson = `tour=1&lesson=${pack({ stops: [{ title: 'Gauge', state: { panel: 'gauge' } }] })}`;
  const frames = [lesson, `${lesson}&stage=present`, 'panel=gauge&stage=present', 'panel=gauge&stage=embed'];
  for (const frame of frames) {
    await setFragment(page, `data=sample&${frame}`);
    await expectFit(page, frame, '#gauge svg');
  }
});
