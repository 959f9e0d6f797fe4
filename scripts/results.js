/** Measures the figures on real data that the story and the menu of models show. The data cannot be shipped with the site. */
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ensurePackages, runPackage } from './tools/packages.js';
import { buildCommand } from './tools/rust.js';
import { main, ROOT, SetupError } from './tools/shell.js';

const PROTOCOL = 'new-images';
const TOP = 10;
const FILE = join(ROOT, 'www', 'results', 'measured.json');

await main(async () => {
  const [folder, ...options] = process.argv.slice(2);
  if (!folder) throw new SetupError('Usage: npm run results -- LASTFM_SMALL [OPTION OF tfc evaluate]...');
  await ensurePackages();
  const [tfc, { csvParse }] = [process.env.TFC ?? (await buildCommand()), await import('d3')];
  const data = resolve(process.env.INIT_CWD ?? '.', folder);

  /** The recall in each row of the output, by the value of one column. @param {string} key @param {string[]} words */
  const recallBy = (key, ...words) => {
    const command = ['evaluate', data, '--protocol', PROTOCOL, ...words, ...options];
    const rows = csvParse(execFileSync(tfc, command, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }));
    const rounded = (/** @type {string | undefined} */ text) => Number(Number(text).toFixed(4));
    return Object.fromEntries(
      rows
        .filter(({ metric, n }) => metric === 'recall' && n === String(TOP))
        .map((row) => [row[key], { mean: rounded(row.mean), low: rounded(row.low), high: rounded(row.high) }]),
    );
  };
  const [models, ladder] = [recallBy('model', '--model', 'all'), recallBy('rung', '--experiment', 'ladder')];
  writeFileSync(FILE, JSON.stringify({ data: 'Last.fm', protocol: PROTOCOL, top: TOP, models, ladder }, null, 2));
  await runPackage('@biomejs/biome', ['format', '--write', FILE]);
});
