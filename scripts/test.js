/** Runs every check, or one step of them. Each step installs the tools that it needs. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkLayers } from './layers.js';
import { buildAssets, buildSite } from './site/build.js';
import { ensureBrowsers, ensureHeadlessShell, ensureWebKit, findBrowser } from './tools/browsers.js';
import { fromConda } from './tools/conda.js';
import { ensureLatex } from './tools/latex.js';
import { checkNode, ensurePackages, runPackage } from './tools/packages.js';
import { ensurePython, installPackage } from './tools/python.js';
import { ensureBindgen, ensureLinker, ensureRust, ensureWasmPack, TARGET, TARGET_FOLDER } from './tools/rust.js';
import { EXE, main, putOnPath, ROOT, run, SetupError, say, which } from './tools/shell.js';

const [asked, ...extra] = process.argv.slice(2).filter((argument) => argument !== '--release');
const profile = process.argv.includes('--release') ? 'release' : 'quick';
/** Test runners report on standard output. */
const REPORTING = /** @type {const} */ ({ stdio: 'inherit' });

/** @param {string} command @param {string[]} [args] */
async function cargo(command, args = []) {
  await ensureRust();
  ensureLinker();
  await run('cargo', [...command.split(' '), ...args], REPORTING);
}

/** Builds the `tfc` that the native tests use, and returns its path. */
async function buildTestCommand() {
  // Naming a test, here an empty one, makes Cargo reuse the dependencies that it compiled for `cargo test`.
  await cargo('build --locked --bin tfc --test in_page');
  return join(TARGET_FOLDER, 'debug', `tfc${EXE}`);
}

/** A machine without Python can still test everything but the Python package and the reference scripts. */
async function findPython() {
  if (process.env.CI || which('python3') || which('python')) return ensurePython();
  say('SKIPPED: Python is not installed.');
}

async function lintPython() {
  const python = await findPython();
  if (!python) return;
  const checks = ['ruff check --no-cache', 'ruff format --no-cache --check', 'mypy --cache-dir target/mypy'];
  for (const check of checks) {
    const untyped = check.startsWith('ruff') ? ['tests/python', 'examples'] : [];
    await run(python, ['-m', ...check.split(' '), 'python', 'scripts/reference', ...untyped]);
  }
}

async function wheelTests() {
  const python = await findPython();
  if (!python) return;
  await buildAssets(profile);
  const env = { ...(await installPackage(python, 'dev')), TFC_COMMAND: await buildTestCommand() };
  await run(python, ['-m', 'pytest', '-q', '-p', 'no:cacheprovider', ...extra], { ...REPORTING, env });
}

async function lintWorkflows() {
  const folder = await fromConda('actionlint', ['actionlint'], '10 MB');
  if (folder) putOnPath(folder);
  return which('actionlint') ? run('actionlint', []) : say('SKIPPED: actionlint is not installed.');
}

async function clippy() {
  await cargo('clippy --locked --all-targets -- -D warnings');
  await cargo('clippy --locked --no-default-features -- -D warnings');
  const python = await findPython();
  if (python) {
    process.env.PYO3_PYTHON = python;
    await cargo('clippy --locked --no-default-features --features python -- -D warnings');
  }
  await cargo(`clippy --locked --lib --bins --tests --benches --target ${TARGET} -- -D warnings`);
}

async function checkTypes() {
  await buildAssets(profile);
  await runPackage('typescript', []);
  await runPackage('typescript', ['-p', 'www/tsconfig.service-worker.json']);
}

async function rustTests() {
  await ensureLatex();
  await cargo('test --locked', extra);
}

async function wasmTests() {
  await ensureRust();
  await Promise.all([ensureBindgen(), ensureWasmPack(), ensureBrowsers(['chromium', 'chromedriver'])]);
  // The driver must start the browser that we found, which need not be on PATH.
  const options = JSON.parse(readFileSync(join(ROOT, 'webdriver.json'), 'utf8'));
  options['goog:chromeOptions'].binary = findBrowser('chromium');
  const settings = join(TARGET_FOLDER, 'webdriver.json');
  mkdirSync(TARGET_FOLDER, { recursive: true });
  writeFileSync(settings, JSON.stringify(options));
  const env = { ...process.env, WASM_BINDGEN_TEST_TIMEOUT: '120', WASM_BINDGEN_TEST_WEBDRIVER_JSON: settings };
  const browser = ['--headless', '--chrome', '--chromedriver', findBrowser('chromedriver') ?? ''];
  // The quick profile's dependencies are already compiled. The crate itself is compiled with its run-time checks.
  const overrides = ['opt-level=0', 'debug-assertions=true', 'overflow-checks=true'];
  const tests = [
    ...'--locked --profile quick --test in_page --test in_worker'.split(' '),
    ...overrides.map((setting) => `--config=profile.quick.package.tfc-workbench.${setting}`),
  ];
  await run('wasm-pack', ['test', ...browser, '--mode', 'no-install', ...tests, ...extra], { ...REPORTING, env });
}

async function compareWithPeers() {
  const python = await findPython();
  if (!python) return;
  await buildAssets(profile);
  const data = [join('www', 'public', 'sample.zip'), '--set', 'topics=8'];
  await run(python, [join('scripts', 'reference', 'model.py'), await buildTestCommand(), ...data], REPORTING);
}

async function browserTests() {
  await ensureBrowsers(['chromium', 'firefox']);
  await ensureHeadlessShell();
  await ensureWebKit();
  await buildTestCommand();
  await buildSite(profile);
  await runPackage('@playwright/test', ['test', ...extra], REPORTING);
}

/** The quickest steps come first. @type {Record<string, [description: string, run: () => Promise<unknown>]>} */
const STEPS = {
  rustfmt: ['The format of the Rust code', () => cargo('fmt --check')],
  biome: [
    'The format and lints of the page and scripts',
    () => runPackage('@biomejs/biome', ['ci', '--error-on-warnings']),
  ],
  layers: ['The order of the layers', checkLayers],
  unit: ['Unit tests of the page', () => runPackage('vitest', ['run', ...extra], REPORTING)],
  python: ['Ruff and mypy', lintPython],
  workflows: ['actionlint', lintWorkflows],
  clippy: ['Clippy, for the native and wasm targets', clippy],
  rust: ['Native tests', rustTests],
  types: ['The types of the page and scripts', checkTypes],
  peers: ['A comparison with pyttb and scikit-learn', compareWithPeers],
  wheel: ['The Python package and its notebook', wheelTests],
  wasm: ['wasm tests, in a page and in a worker', wasmTests],
  browser: ['Browser tests, in Chromium, Firefox and WebKit', browserTests],
};

await main(async () => {
  const steps = Object.entries(STEPS).filter(([name]) => asked === undefined || name === asked);
  if (steps.length === 0) {
    const list = Object.entries(STEPS).map(([name, [description]]) => `\n  ${name.padEnd(11)}${description}`);
    throw new SetupError(`Usage: npm test -- [--release] [STEP [ARGUMENT]...]\nThe steps are:${list.join('')}`);
  }
  checkNode();
  await ensurePackages();
  const times = [];
  for (const [name, [description, step]] of steps) {
    say(`${description} (npm test -- ${name})`);
    const start = performance.now();
    await step();
    times.push(`${name} ${Math.round((performance.now() - start) / 1000)} s`);
  }
  say(`${asked ? 'Passed' : 'All checks passed'}: ${times.join(', ')}.`);
});
