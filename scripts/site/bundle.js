/** Bundles the page into dist/, with the service worker that lists its files. */
import { createHash } from 'node:crypto';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build, transformWithOxc } from 'vite';
import { ROOT } from '../tools/shell.js';
import { notices } from './notices.js';
import { filesUnder } from './stamp.js';

const DIST = join(ROOT, 'dist');
/** The HEIC decoder and MobileNet are large, and so they are fetched only when they are used. */
const ON_DEMAND = /^assets\/(libheif-bundle|mobilenet)-/;
const digest = (/** @type {Buffer | string} */ content) => createHash('sha256').update(content).digest('base64');

/** Writes the service worker, with a list of the files to keep offline. @param {string} site The built site's folder. */
export async function writeServiceWorker(site) {
  // The page reads neither the zips, which are for the command line, nor the server's compressed copies.
  const files = filesUnder(site).filter((file) => !/(\.zip|\.gz|service-worker\.js)$/.test(file));
  const entries = files.map((file) => {
    const path = relative(site, file).replaceAll(sep, '/');
    return [path, `sha256-${digest(readFileSync(file))}`, ON_DEMAND.test(path)];
  });
  const source = join(ROOT, 'www', 'service-worker.ts');
  const { code } = await transformWithOxc(readFileSync(source, 'utf8'), source);
  const list = JSON.stringify(entries);
  const assets = JSON.stringify(readFileSync(join(site, 'index.html'), 'utf8').match(/assets\/[\w.-]+/g));
  const declared = `const SITE_VERSION = '${digest(list)}';\nconst SITE_FILES = ${list};\nconst PAGE_ASSETS = ${assets};\n`;
  // It is registered as a classic script, which every browser supports.
  writeFileSync(join(site, 'service-worker.js'), declared + code.replace('export {};', ''));
}

export async function bundle() {
  /** @type {Set<string>} */
  const modules = new Set();
  /** @returns {import('vite').Plugin} */
  const listModules = () => ({
    name: 'list-modules',
    renderChunk(_code, { moduleIds }) {
      for (const id of moduleIds) modules.add(id);
    },
  });
  // Browsers refuse a module from a host that does not know the type of .mjs.
  /** @param {{ names: string[] }} asset */
  const assetFileNames = ({ names }) => `assets/[name]-[hash]${names[0]?.endsWith('.mjs') ? '.js' : '[extname]'}`;
  const rolldownOptions = { output: { assetFileNames } };
  await build({
    root: ROOT,
    logLevel: 'warn',
    plugins: [listModules()],
    // Everything that the first screen needs goes into one file.
    build: {
      rolldownOptions: {
        checks: { bundlerTimings: false },
        output: { assetFileNames, codeSplitting: { groups: [{ name: 'start', tags: ['$initial'] }] } },
      },
    },
    worker: { plugins: () => [listModules()], rolldownOptions },
  });
  // The Brotli decoder's script refers to this file, but the page passes it the compressed copy instead.
  for (const file of filesUnder(DIST).filter((name) => name.includes('brotli_dec_wasm_bg'))) rmSync(file);
  writeFileSync(join(DIST, 'notices.txt'), await notices(modules));
  await writeServiceWorker(DIST);
  // bin/serve.js sends these compressed copies. Static hosts do their own compression.
  for (const file of filesUnder(join(DIST, 'assets')).filter((name) => /\.(js|css)$/.test(name)))
    writeFileSync(`${file}.gz`, gzipSync(readFileSync(file), { level: 9 }));
}
