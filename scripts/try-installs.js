/** Tries each way of installing the last commit, from a folder outside the checkout. */

import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildAssets } from './site/build.js';
import { ensureBrowsers, launchChromium } from './tools/browsers.js';
import { ensurePackages } from './tools/packages.js';
import { buildWheel, ensurePython } from './tools/python.js';
import { buildCommand, ensureRust } from './tools/rust.js';
import { EXE, main, npm, output, ROOT, run, say } from './tools/shell.js';

const scratch = mkdtempSync(join(tmpdir(), 'tfc-installs-'));
const repository = pathToFileURL(ROOT).href.replace(/\/$/, '');
/** The JavaScript example from the manual. */
const example =
  /```js\r?\n([^`]*(?:`(?!``)[^`]*)*)```/.exec(
    readFileSync(join(ROOT, 'docs', 'command-line-and-api.md'), 'utf8'),
  )?.[1] ?? '';
const EXPECTED = /glider\.jpg/;

/** @param {string} url @param {(page: import('@playwright/test').Page) => Promise<unknown>} check */
async function inBrowser(url, check) {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    await page.goto(url);
    await check(page);
  } finally {
    await browser.close();
  }
}

const showsRecommendations = (/** @type {string} */ url) =>
  inBrowser(`${url}#data=sample`, (page) => page.waitForSelector('body[data-state=ready] [data-recommendation]'));

/** Serves a folder as a plain static host would. @param {string} folder @param {(origin: string) => Promise<unknown>} use */
async function hosted(folder, use) {
  const server = createServer((await import('sirv')).default(folder, { dev: true })).listen(0, '127.0.0.1');
  await once(server, 'listening');
  await use(`http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}`).finally(() =>
    server.close(),
  );
}

/** @param {string} name @param {string} source */
async function tryPackage(name, source) {
  const cwd = join(scratch, name);
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'package.json'), '{ "type": "module" }');
  await npm(['install', '--prefix', cwd, source], { cwd });

  // An empty PATH shows that no Rust is needed from here on.
  const bare = { cwd, env: { ...process.env, PATH: '' } };
  writeFileSync(join(cwd, 'example.ts'), example);
  writeFileSync(join(cwd, 'example.js'), example);
  assert.match(spawnSync(process.execPath, ['example.js'], { ...bare, encoding: 'utf8' }).stdout, EXPECTED);
  const checker = join(ROOT, 'node_modules', 'typescript', 'bin', 'tsc');
  await run(
    process.execPath,
    [checker, '--strict', '--noEmit', '--module', 'nodenext', '--target', 'esnext', 'example.ts'],
    { cwd },
  );

  const command = spawn(
    process.execPath,
    [join('node_modules', 'tfc-workbench', 'bin', 'tfc-workbench.js'), '--port', '0'],
    bare,
  );
  const [greeting] = await once(command.stdout, 'data');
  await showsRecommendations(/http\S+/.exec(String(greeting))?.[0] ?? '').finally(() => command.kill());

  const imports = JSON.stringify({ imports: { 'tfc-workbench': './node_modules/tfc-workbench/lib/index.js' } });
  const shown = 'console.log = (value) => document.body.append(JSON.stringify(value))';
  writeFileSync(
    join(cwd, 'index.html'),
    `<script type="importmap">${imports}</script><script>${shown}</script><script type="module" src="example.js"></script>`,
  );
  await hosted(cwd, async (origin) => {
    await inBrowser(origin, (page) => page.getByText(EXPECTED).waitFor());
    await showsRecommendations(`${origin}/node_modules/tfc-workbench/dist/`);
  });
}

/** Installs the Python package into a new environment, and compares its lists with those of `tfc`. @param {string} name @param {string} source */
async function tryPython(name, source) {
  await buildAssets('quick');
  const sample = join(ROOT, 'www', 'public', 'sample.zip');
  const query = ['--user', 'u007', '--tag', 'animal', '--set', 'topics=20'];
  const printed = output(await buildCommand(), ['recommend', sample, ...query]) ?? '';
  const [, ...expected] = printed
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(',')[3]);

  const cwd = join(scratch, name);
  await run(await ensurePython(), ['-m', 'venv', cwd]);
  const python = join(cwd, process.platform === 'win32' ? 'Scripts' : 'bin', `python${EXE}`);
  await ensureRust();
  await run(python, ['-m', 'pip', 'install', '--quiet', source], { cwd });

  const job = `import sys, tfc_workbench as tfc
print(*tfc.fit(sys.argv[1], model="tfc", topics=20).recommend("u007", "animal", top=10)["image"], sep=",")`;
  const { stdout, stderr } = spawnSync(python, ['-c', job, sample], {
    cwd,
    env: { ...process.env, PATH: '' },
    encoding: 'utf8',
  });
  assert.equal(expected.length, 10);
  assert.deepEqual(stdout.trim().split(','), expected, stderr);
}

/** @type {Record<string, () => Promise<void>>} */
const WAYS = {
  async pack() {
    await npm(['pack', '--silent', '--pack-destination', scratch]);
    await tryPackage('packed', join(scratch, readdirSync(scratch).find((name) => name.endsWith('.tgz')) ?? ''));
  },
  git: () => tryPackage('cloned', `git+${repository}`),
  wheel: async () => tryPython('wheel', await buildWheel(await ensurePython(), 'release')),
  pip: () => tryPython('pip', `git+${repository}`),
  async cargo() {
    await ensureRust();
    await run('cargo', ['package', '--locked']);
    await run('cargo', ['install', '--locked', '--git', repository, '--root', scratch], { cwd: scratch });
    const table = join(scratch, 'tags.csv');
    writeFileSync(table, 'user,tag,image\nu1,plane,jet.jpg\nu2,plane,jet.jpg\nu2,plane,glider.jpg\n');
    assert.match(output(join(scratch, 'bin', `tfc${EXE}`), ['recommend', table, '--user', 'u1']) ?? '', EXPECTED);
  },
};

await main(async () => {
  await ensurePackages();
  await ensureBrowsers(['chromium']);
  const asked = process.argv.slice(2);
  for (const way of asked.length > 0 ? asked : Object.keys(WAYS)) {
    say(`Trying to install by ${way}. This can take several minutes.`);
    await (WAYS[way] ?? assert.fail(`The ways are ${Object.keys(WAYS).join(', ')}.`))();
    say(`Installing by ${way} works.`);
  }
}).finally(() => rmSync(scratch, { recursive: true, force: true }));
