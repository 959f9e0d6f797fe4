/** Gathers the licences of everything that the site ships. */
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { ensureRust, TARGET } from '../tools/rust.js';
import { output, ROOT, SetupError } from '../tools/shell.js';

/** @typedef {{ name: string, version: string, license?: string | null, folder: string }} Work */

const read = (/** @type {string} */ path) => readFileSync(path, 'utf8');
/** Packages of words, fonts and pictures, which the site ships although no script imports them. */
const CONTENT = [
  'emojibase-data',
  'emojilib',
  '@lobehub/fluent-emoji-3d',
  '@fontsource-variable/inter',
  '@fontsource-variable/source-serif-4',
];

/** @returns {Promise<Work[]>} */
async function crates() {
  await ensureRust();
  const linked = output('cargo', [
    'tree',
    '--locked',
    '--target',
    TARGET,
    '--edges',
    'normal,no-proc-macro',
    '--prefix',
    'none',
  ]);
  const metadata = output('cargo', ['metadata', '--locked', '--format-version', '1', '--filter-platform', TARGET]);
  if (!linked || !metadata) throw new SetupError('cargo could not list the crates whose licences the site must carry.');
  const names = new Set(
    linked
      .split('\n')
      .slice(1)
      .map((line) => line.split(' ', 2).join(' ')),
  );
  /** @type {(Work & { manifest_path: string })[]} */
  const packages = JSON.parse(metadata).packages;
  return packages
    .filter(({ name, version }) => names.has(`${name} v${version}`))
    .map((work) => ({ ...work, folder: dirname(work.manifest_path) }));
}

/** @param {string} name @returns {Work} */
function npmPackage(name) {
  const folder = join(ROOT, 'node_modules', name);
  return { ...JSON.parse(read(join(folder, 'package.json'))), folder };
}

/** Where a package offers a choice of licences that includes MIT, we use it under MIT. @param {Work} work */
function licenceText({ folder, license }) {
  const files = readdirSync(folder).filter(
    (name) => /^(licen[sc]e|copying|notice)/i.test(name) && statSync(join(folder, name)).isFile(),
  );
  const mit = /\bAND\b/.test(license ?? '') ? [] : files.filter((name) => /mit/i.test(name));
  const texts = (mit.length > 0 ? mit : files).sort().map((name) => read(join(folder, name)).trim());
  return texts.join('\n\n') || `The package carries no licence file. Its manifest says: ${license}.`;
}

/** @param {Iterable<string>} modules The files that went into the bundle. */
export async function notices(modules) {
  const bundled = [...modules].flatMap((id) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)\//.exec(id)?.[1] ?? []);
  const packages = [...new Set([...bundled, ...CONTENT])].filter((name) =>
    existsSync(join(ROOT, 'node_modules', name)),
  );
  /** @type {Map<string, string[]>} */
  const holders = new Map();
  for (const work of [...packages.sort().map(npmPackage), ...(await crates())]) {
    const text = licenceText(work);
    holders.set(text, [...(holders.get(text) ?? []), `${work.name} ${work.version} (${work.license})`]);
  }
  const mit = read(join(ROOT, 'LICENSE-MIT'));
  const sections = [
    `TFC Workbench is under the MIT licence or the Apache License 2.0, at your choice.\n\n${mit}`,
    `The sample's pictures are Fluent Emoji, https://github.com/microsoft/fluentui-emoji\n\n${mit.replace(/^Copyright.*$/m, 'Copyright (c) Microsoft Corporation.')}`,
    `HEIC pictures are decoded by libheif and libde265, under the GNU LGPL 3.0. The site carries them as one unchanged file, assets/libheif-bundle-*.js, which you may replace. Source: https://github.com/catdad-experiments/libheif-js, https://github.com/strukturag/libheif and https://github.com/strukturag/libde265\n\n${read(join(ROOT, 'node_modules/libheif-js/libheif-wasm/LICENSE'))}`,
    `The descriptor mobilenet uses weights of MobileNetV3-Small (Howard et al., 2019), trained on ImageNet-1k and published by Ross Wightman in timm under the Apache License 2.0: https://huggingface.co/timm/mobilenetv3_small_100.lamb_in1k. The site's copy, assets/mobilenet-weights-*.bin, is changed: the classifier is left out, the kernels are rounded to half precision, and the file is compressed with gzip.\n\n${read(join(ROOT, 'LICENSE-APACHE'))}`,
    ...[...holders].map(([text, names]) => `${names.join('\n')}\n\n${text}\n`),
  ];
  // The byte order mark tells browsers that the file is UTF-8, whatever the host says.
  return `\uFEFF${sections.join(`\n${'='.repeat(100)}\n\n`)}`;
}
