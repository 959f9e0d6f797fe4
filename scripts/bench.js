/** Times this project and its peers in one run. With `--dev`, the page is the quick build. */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { buildSite } from './site/build.js';
import { ensureBrowsers } from './tools/browsers.js';
import { ensurePython, installPackage } from './tools/python.js';
import { buildCommand } from './tools/rust.js';
import { main, output, ROOT, SetupError, say } from './tools/shell.js';

const scratch = mkdtempSync(join(tmpdir(), 'tfc-bench-'));

const ms = (/** @type {number} */ time) => `${Math.round(time).toLocaleString('en')} ms`;
const against = (/** @type {number} */ ours, /** @type {number} */ peer, /** @type {string} */ name) =>
  `${ms(ours)}: ${(peer / ours).toFixed(2)} times as fast as ${name} (${ms(peer)})`;
const report = (/** @type {string} */ work, /** @type {string} */ result) => console.log(`| ${work} | ${result} |`);
const stages = (/** @type {Record<string, number>} */ times) =>
  Object.entries(times)
    .map(([stage, time]) => `${stage} ${ms(time)}`)
    .join(', ');

/** @param {number[]} times */
function spread(times) {
  const sorted = times.toSorted((a, b) => a - b);
  return `median ${ms(sorted[sorted.length >> 1] ?? 0)}, slowest of ${sorted.length} ${ms(sorted.at(-1) ?? 0)}`;
}

/** Times a fit and 1,000 queries, taken evenly from the rows of the previous fit. @param {string} tfc @param {string} data */
function nativeQueries(tfc, data) {
  const [header, ...rows] = readFileSync(join(scratch, 'cleaned.csv'), 'utf8').trim().split('\n');
  const asked = Array.from({ length: 1000 }, (_, index) => rows[Math.floor((index * rows.length) / 1000)]);
  writeFileSync(join(scratch, 'queries.csv'), [header, ...asked].join('\n'));
  const start = performance.now();
  if (output(tfc, ['recommend', data, '--queries', join(scratch, 'queries.csv')]) === undefined)
    throw new SetupError(`tfc recommend failed on ${data}.`);
  return performance.now() - start;
}

/** @param {string} tfc @param {string} data */
function nativeFit(tfc, data) {
  const start = performance.now();
  if (output(tfc, ['fit', data, '--out', scratch]) === undefined)
    throw new SetupError(`tfc fit could not read ${data}.`);
  return {
    whole: performance.now() - start,
    factorise: 1000 * JSON.parse(readFileSync(join(scratch, 'summary.json'), 'utf8')).seconds.factorise,
  };
}

/**
 * Runs one of the Python scripts, and returns what it prints.
 * @param {string} python @param {string} script @param {string[]} args
 */
function runScript(python, script, args, environment = process.env) {
  // These variables would restrict OpenBLAS to an older, slower kernel.
  const { OPENBLAS_CORETYPE: _core, OPENBLAS_L2_SIZE: _cache, ...env } = environment;
  const { stdout, status } = spawnSync(python, [join(ROOT, 'scripts', 'reference', script), ...args], {
    env,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  if (status !== 0) throw new SetupError(`${script} failed.`);
  return stdout.trim();
}

/** Times the peers on the last fit. @param {string} python @returns {Record<'pyttb' | 'scipy' | 'sklearn', number>} */
const timePeers = (python) =>
  JSON.parse(runScript(python, 'timing.py', [scratch]), (_, value) =>
    typeof value === 'number' ? 1000 * value : value,
  );

await main(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { large: { type: 'boolean' }, dev: { type: 'boolean' }, every: { type: 'string', multiple: true } },
  });
  const [small, full] = positionals.map((path) => resolve(process.env.INIT_CWD ?? '.', path));
  if (!small) throw new SetupError('Usage: npm run bench -- SMALL.csv [FULL.csv] [--large] [--dev] [--every DATA]...');
  await buildSite(values.dev ? 'quick' : 'release');
  await ensureBrowsers(['chromium']);
  const [tfc, python] = [await buildCommand(), await ensurePython()];
  const { withPage } = await import('./bench/page.js');
  say(`Timing on ${cpus().length} × ${cpus()[0]?.model}. Each repeated figure is the best of five.`);

  const native = Math.min(...Array.from({ length: 5 }, () => nativeFit(tfc, small).factorise));
  const peers = timePeers(python);
  const { syntheticTable, syntheticZip } = await import('./bench/synthetic.js');
  if (values.every) {
    const { timeEverything } = await import('./bench/everything.js');
    console.log(`A unit is pyttb's HOSVD of the small data: ${ms(peers.pyttb)}.`);
    for (const name of values.every) {
      const isLarge = name === 'simulated';
      const data = isLarge ? join(scratch, 'simulated.csv') : resolve(process.env.INIT_CWD ?? '.', name);
      if (isLarge) writeFileSync(data, syntheticTable(700_000));
      await timeEverything({ tfc, data, scratch, unit: peers.pyttb / 1000, isLarge });
    }
    return;
  }
  console.log('| work | measured |\n|---|---|');
  report('HOSVD, native', against(native, peers.scipy, 'SciPy with LAPACK'));
  const queries = Math.min(...Array.from({ length: 5 }, () => nativeQueries(tfc, small)));
  report('reading, fitting and 1,000 queries, native', against(queries, peers.pyttb, "pyttb's HOSVD alone"));

  console.log(runScript(python, 'step_one.py', [tfc]));
  const withPackage = await installPackage(python, 'release');
  for (const table of full ? [small, full] : [small])
    console.log(runScript(python, 'package.py', [tfc, table, 'tfc', 'soft', 'ease'], withPackage));

  await withPage(async (page) => {
    const { text, pictures } = await page.firstScreen();
    report("the story's first screen", `${ms(text)}, and ${ms(pictures)} with its pictures`);
    report('its longest main-thread task over 50 ms', await page.longestTask());
  });
  await withPage(async (page) => {
    const visit = await page.firstVisit();
    report('first visit', `${ms(visit.time)}, ${(visit.bytes / 1e6).toFixed(2)} MB; ${stages(visit.stages)}`);
    const runs = [];
    for (let repeat = 0; repeat < 5; repeat += 1) runs.push(await page.open(small));
    const best = (/** @type {Record<string, number>[]} */ all, /** @type {string} */ stage) =>
      Math.min(...all.map((times) => times[stage] ?? Infinity));
    report('HOSVD in the page, warm', against(best(runs, 'factorise'), peers.pyttb, 'pyttb'));
    report('clustering with silhouettes, in the page', against(best(runs, 'cluster'), peers.sklearn, 'scikit-learn'));
    const seeds = [];
    for (let seed = 1; seed <= 5; seed += 1) seeds.push(...(await page.listTime(`seed=${seed}`)));
    report('a new seed, until the new list', against(Math.min(...seeds), peers.pyttb, "pyttb's HOSVD alone"));
    report('a new user or tag', spread(await page.queryTimes()));
    report('a new rank', spread(await page.rankTimes([50, 40, 30, 20, 10])));
    report('TF in the page', stages(await page.follow('model=tf')));
    await page.visitViews();
    report('longest main-thread task over 50 ms, through all of that and every view', await page.longestTask());
    const [whole = 0, describe = 0] = await page.pictureTimes();
    report(
      'CEDD in the page',
      `at most ${describe.toFixed(2)} ms: ${(describe / (whole - describe)).toFixed(2)} of the time to decode the JPEG`,
    );
  });
  await withPage(async (page) => {
    await page.withoutSample();
    report('HOSVD in the page, first call', against((await page.open(small)).factorise ?? 0, peers.pyttb, 'pyttb'));
  });

  if (full) {
    const { whole } = nativeFit(tfc, full);
    report(
      'tfc fit of the full data',
      `${ms(whole)}: ${(whole / peers.pyttb).toFixed(1)} times pyttb's time on the small data`,
    );
  }
  const large = (values.large ? [2000, 20_000] : []).map((pictures) => {
    const path = join(scratch, `${pictures}.zip`);
    writeFileSync(path, syntheticZip(pictures));
    return [`${pictures * 50} simulated triplets, ${pictures} pictures`, path];
  });
  for (const [name = '', path = ''] of [...(full ? [['the full data', full]] : []), ...large]) {
    await withPage(async (page) => {
      await page.firstVisit();
      report(`${name}, in the page`, stages(await page.open(path)));
      report('its wasm memory, largest runner + session', page.memory());
      report('a new user or tag in it', spread(await page.queryTimes()));
      report('an image rank of 50%, then 20%, in it', (await page.rankTimes([50, 20])).map(ms).join(', '));
      report('its longest main-thread task over 50 ms', await page.longestTask());
    });
  }
}).finally(() => rmSync(scratch, { recursive: true, force: true }));
