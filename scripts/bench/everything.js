/** Times every model, view and experiment through `tfc`, the JavaScript API and the page. */
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { output, ROOT } from '../tools/shell.js';
import { withPage } from './page.js';

const VIEWS = [
  'view=data',
  'view=propagation',
  'view=topics',
  'view=tensor',
  'view=tensor&part=patterns',
  'view=tensor&part=ranks',
  'view=tensor&part=slice',
  'why=',
  'view=lab',
];
/** Each experiment's required settings: the flag of `tfc`, the key in the page's URL, and the value. @type {Record<string, string[][]>} */
const NEEDS = {
  sweep: [['parameter', 'sweep', 'topics']],
  grid: [
    ['parameter', 'sweep', 'topics'],
    ['second', 'second', 'user_rank'],
  ],
  ab: [['pin', 'pin', 'topics=12']],
};

/** @typedef {typeof import('../../api/index.ts')} Api */

/** Returns the time in seconds, or "refused" if the work fails. @param {() => unknown} work */
async function timed(work) {
  const start = performance.now();
  try {
    if ((await work()) === undefined) return 'refused';
  } catch {
    return 'refused';
  }
  return ((performance.now() - start) / 1000).toFixed(2);
}

const row = (/** @type {unknown[]} */ ...cells) => console.log(`| ${cells.join(' | ')} |`);
const header = (/** @type {string[]} */ ...cells) =>
  console.log(`\n| ${cells.join(' | ')} |\n${'|---'.repeat(cells.length)}|`);

/**
 * @param {object} setting
 * @param {string} setting.tfc @param {string} setting.data A table or a zip. @param {string} setting.scratch
 * @param {number} setting.unit The seconds of pyttb's HOSVD of the small data.
 * @param {boolean} setting.isLarge Whether to skip the experiments and the variants of the paper's model.
 */
export async function timeEverything({ tfc, data, scratch, unit, isLarge }) {
  /** @type {Api} */
  const { fit } = await import(pathToFileURL(join(ROOT, 'lib', 'index.js')).href);
  const files = { [basename(data)]: readFileSync(data) };
  const opened = await fit(files, { model: 'popular' });
  const { experiments } = opened.ask('experiments', {});
  opened.free();
  const { catalogue } = await import('../../www/pkg/model/tfc.js');
  const models = catalogue().models.filter(({ name, family }) => !isLarge || family !== 'published' || name === 'tfc');

  output(tfc, ['split', data, '--protocol', 'paper', '--repeats', '1', '--out', scratch]);
  const [head, ...hidden] = readFileSync(join(scratch, '1', 'test.csv'), 'utf8')
    .trim()
    .split('\n');
  const queries = join(scratch, 'queries.csv');
  const asked = Array.from({ length: 1000 }, (_, index) => hidden[Math.floor((index * hidden.length) / 1000)]);
  writeFileSync(queries, [head, ...asked].join('\n'));

  console.log(`\n## ${basename(data)}, in seconds`);
  header('model', 'tfc: fit and 1,000 queries', 'in units', 'API: first list', 'the next', 'page: open, until ready');
  for (const { name } of models) {
    const native = await timed(() => output(tfc, ['recommend', data, '--model', name, '--queries', queries]));
    const list = { query: { user: null, tag: null }, model: null, hide: /** @type {const} */ ('tagged'), top: 10 };
    /** @type {Awaited<ReturnType<Api['fit']>> | undefined} */
    let fitted;
    const first = await timed(async () => {
      fitted = await fit(files, { model: name });
      return fitted.ask('recommend', list);
    });
    const next = await timed(() => fitted?.ask('recommend', list));
    fitted?.free();
    await withPage(async (page) => {
      // By default, the page would also fit TFC to show it beside the tuned model.
      await page.withoutSample(`model=${name}&compare=`);
      row(name, native, (Number(native) / unit).toFixed(1), first, next, await timed(() => page.open(data)));
    });
  }

  await withPage(async (page) => {
    await page.withoutSample();
    await page.open(data);
    header('view', 'page', 'main-thread tasks over 50 ms');
    for (const view of VIEWS) {
      await page.forgetTasks();
      row(view, await timed(() => page.follow(view)), await page.longestTask());
    }
    if (isLarge) return;
    header('experiment, 2 repeats', 'tfc', 'page', 'main-thread tasks over 50 ms');
    for (const [seed, { name }] of experiments.entries()) {
      const needs = NEEDS[name] ?? [];
      const flags = [
        '--experiment',
        name,
        '--repeats',
        '2',
        ...needs.flatMap(([flag, , value = '']) => [`--${flag}`, value]),
      ];
      const native = await timed(() => output(tfc, ['evaluate', data, ...flags]));
      if (native === 'refused') {
        row(name, native, '', '');
        continue;
      }
      const fields = needs.map(([, field, value = '']) => `&${field}=${encodeURIComponent(value)}`).join('');
      // Each experiment gets its own seed, so that it reuses only those earlier trials that do not depend on the seed.
      await page.follow(`view=lab&experiment=${name}&repeats=2&seed=${seed + 1}${fields}`);
      await page.forgetTasks();
      row(name, native, await timed(() => page.run()), await page.longestTask());
    }
  });
}
