/** Checks that the crate and the page import only from above, and that no Rust files in a folder form a cycle. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { ROOT, SetupError } from './tools/shell.js';

/** The page's layers, from top to bottom. The crate's layers are read from `src/lib.rs`. */
const PAGE = [
  'pkg',
  'generated',
  'styles',
  'results',
  'engine',
  'route',
  'workspace',
  'storage',
  'state',
  'components',
  'import',
  'views',
  'story',
  'lesson',
  'teach',
  'shell',
  'main.tsx',
];

const read = (/** @type {string} */ path) => readFileSync(path, 'utf8');
const code = (/** @type {string} */ path) =>
  read(path)
    .replace(/^\s*\/\/.*/gm, '')
    .split('#[cfg(test)]')[0] ?? '';
const captured = (/** @type {string} */ text, /** @type {RegExp} */ pattern) =>
  [...text.matchAll(pattern)].map((match) => match[1] ?? '');

/** @param {string} folder @param {RegExp} pattern */
const filesIn = (folder, pattern) =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => pattern.test(name))
    .map((name) => join(folder, name));

/** The first name of each path that follows `prefix`, also in `prefix::{a, b::c}`. */
function namesAfter(/** @type {string} */ prefix, /** @type {string} */ text) {
  const lists = captured(text, new RegExp(`\\b${prefix}::(\\w+|\\{[^;]*\\})`, 'g'));
  return lists.flatMap((list) => captured(list.replace(/::(\{[^}]*\}|\w+)/g, ''), /(\w+)/g));
}

/**
 * @param {string} root @param {RegExp} pattern @param {string[]} order
 * @param {(file: string) => string[]} layersUsed
 */
function upward(root, pattern, order, layersUsed) {
  return filesIn(root, pattern).flatMap((file) => {
    const own = order.indexOf(relative(root, file).split(sep)[0]?.replace('.rs', '') ?? '');
    const below = layersUsed(file).filter((layer) => own >= 0 && order.indexOf(layer) > own);
    return [...new Set(below)].map((layer) => `${relative(ROOT, file)} imports from ${layer}, which is below it.`);
  });
}

/** Finds import cycles among the modules that one `mod.rs` or `main.rs` declares, following its re-exports. */
function cycles(/** @type {string} */ parent) {
  const text = code(parent);
  const modules = captured(text, /mod (\w+);/g);
  const sourceOf = (/** @type {string} */ name) =>
    modules.find((module) => module === name || namesAfter(module, text).includes(name));
  const prefix = basename(parent) === 'main.rs' ? 'crate' : 'super';
  const imports = new Map(
    modules.map((module) => {
      const file = [`${module}.rs`, join(module, 'mod.rs')].map((name) => join(dirname(parent), name)).find(existsSync);
      return [module, new Set(namesAfter(prefix, code(file ?? '')).flatMap((name) => sourceOf(name) ?? []))];
    }),
  );
  // Repeatedly removing the modules with no imports, or no importers, leaves only those in a cycle.
  const isInCycle = (/** @type {string} */ module) =>
    [...(imports.get(module) ?? [])].some((other) => other !== module && imports.has(other)) &&
    [...imports].some(([other, used]) => other !== module && used.has(module));
  for (const _ of modules) for (const module of modules) if (!isInCycle(module)) imports.delete(module);
  const names = [...imports.keys()].join(', ');
  // One cycle is allowed: a job runs in a store, and a store runs jobs.
  return names && names !== 'job, store'
    ? [`In ${relative(ROOT, dirname(parent))}, these import each other: ${names}.`]
    : [];
}

export async function checkLayers() {
  const src = join(ROOT, 'src');
  const www = join(ROOT, 'www');
  const crate = captured(code(join(src, 'lib.rs')), /mod (\w+);/g);
  const pageLayers = (/** @type {string} */ file) =>
    captured(read(file), /'(\.\.?\/[^']+)'/g).map(
      (path) => relative(www, resolve(dirname(file), path)).split(sep)[0] ?? '',
    );
  const problems = [
    ...upward(src, /\.rs$/, crate, (file) => namesAfter('crate', code(file))),
    ...upward(www, /\.tsx?$/, PAGE, pageLayers),
    ...filesIn(src, /\b(mod|main)\.rs$/).flatMap(cycles),
  ];
  if (problems.length > 0) throw new SetupError(problems.join('\n'));
}
