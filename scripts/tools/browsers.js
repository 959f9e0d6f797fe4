/** Finds or installs the browsers that tests and benchmarks drive. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installFromDebian } from './debian.js';
import { CACHE, ROOT, SetupError, say, which } from './shell.js';

/** These flags keep the browser off the network. @type {string[]} */
export const CHROMIUM_ARGS = JSON.parse(readFileSync(join(ROOT, 'webdriver.json'), 'utf8'))['goog:chromeOptions'].args;

const BROWSERS = {
  chromium: {
    variable: 'CHROME_PATH',
    programs: ['chromium', 'chromium-browser', 'google-chrome', 'chrome'],
    debian: 'chromium',
    download: 'chrome',
  },
  chromedriver: {
    variable: 'CHROMEDRIVER',
    programs: ['chromedriver'],
    debian: 'chromium-driver',
    download: 'chromedriver',
  },
  firefox: {
    variable: 'FIREFOX_PATH',
    programs: ['firefox-esr', 'firefox'],
    debian: 'firefox-esr',
    download: 'firefox',
  },
};
/** @typedef {keyof typeof BROWSERS} Name */

const DOWNLOADS = join(CACHE, 'browsers');
const recordOf = (/** @type {Name} */ name) => join(DOWNLOADS, `${name}.path`);

/** @param {Name} name */
export function findBrowser(name) {
  const { variable, programs } = BROWSERS[name];
  const downloaded = existsSync(recordOf(name)) ? readFileSync(recordOf(name), 'utf8') : undefined;
  return [process.env[variable], downloaded, ...programs.map(which)].find((path) => path && existsSync(path));
}

/** @param {Name} name */
async function download(name) {
  const { install, resolveBuildId, detectBrowserPlatform } = await import('@puppeteer/browsers');
  const browser = /** @type {import('@puppeteer/browsers').Browser} */ (BROWSERS[name].download);
  const platform = detectBrowserPlatform();
  // For ARM Linux the installer would fetch the x64 Chrome.
  if (!platform || (platform === 'linux_arm' && name !== 'firefox'))
    throw new Error('there is no build for this system');
  mkdirSync(DOWNLOADS, { recursive: true });
  const installed = await install({
    browser,
    cacheDir: DOWNLOADS,
    buildId: await resolveBuildId(browser, platform, 'stable'),
  });
  writeFileSync(recordOf(name), installed.executablePath);
}

/** Installs missing browsers from Debian's packages when run as root, and otherwise from their vendors. @param {Name[]} names */
export async function ensureBrowsers(names) {
  const missing = () => names.filter((name) => !findBrowser(name));
  const packages = () => missing().map((name) => BROWSERS[name].debian);
  await installFromDebian(packages(), '900 MB');
  // A browser and its driver must have the same version, so they are downloaded as a pair.
  const needsPair = names.includes('chromedriver') && missing().some((name) => name !== 'firefox');
  for (const name of names.filter((name) => missing().includes(name) || (needsPair && name !== 'firefox'))) {
    say(`Downloading ${name} into ${DOWNLOADS}: up to 200 MB.`);
    await download(name).catch((error) => say(`It could not be downloaded: ${error.message}`));
  }
  if (missing().length === 0) return;
  const variables = missing().map((name) => BROWSERS[name].variable);
  throw new SetupError(
    `These programs are missing and could not be installed: ${missing().join(', ')}.\n` +
      `  On Debian, have an administrator run \`apt-get install ${packages().join(' ')}\`.\n` +
      `  Elsewhere, install them and put them on PATH, or give their paths in ${variables.join(', ')}.`,
  );
}

export async function launchChromium() {
  const { chromium } = await import('@playwright/test');
  return chromium.launch({ executablePath: findBrowser('chromium'), args: CHROMIUM_ARGS });
}

/** Chromium without its user interface. It is optional, and saves about a second for each page that a test opens. */
export const HEADLESS_SHELL = 'chromium-headless-shell';

export async function ensureHeadlessShell() {
  if (!which(HEADLESS_SHELL)) await installFromDebian([HEADLESS_SHELL], '200 MB');
}

/** Installs WebKitGTK's driver and a virtual display. Where they cannot be installed, the WebKit test is skipped. */
export async function ensureWebKit() {
  if (which('WebKitWebDriver') && which('xvfb-run')) return;
  await installFromDebian(['webkit2gtk-driver', 'xvfb', 'xauth'], '400 MB', ['--no-install-recommends']);
}
