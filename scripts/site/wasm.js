/** Builds the two wasm modules into www/pkg. */
import { readdirSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ensureBindgen, ensureLinker, ensureRust, TARGET, TARGET_FOLDER } from '../tools/rust.js';
import { output, ROOT, run, say } from '../tools/shell.js';
import { ifChanged } from './stamp.js';

/** @typedef {'release' | 'quick'} Profile A profile in Cargo.toml. */

const BINDGEN_FLAGS = ['--target', 'web', '--out-name', 'tfc', '--omit-default-module-path', '--remove-name-section'];

/** TypeScript would silently merge two Rust types of one name. @param {string} folder */
function checkTypeNames(folder) {
  const names = readFileSync(join(ROOT, folder, 'tfc.d.ts'), 'utf8').match(/(?<=^export (interface|type) )\w+/gm);
  const doubled = names?.filter((name, index) => names.indexOf(name) !== index);
  if (doubled?.length) throw new Error(`Two Rust types reach TypeScript as ${doubled.join(', ')}. Rename one.`);
}

/** Older versions, such as Debian 12's, reject or corrupt the tables that wasm-bindgen writes. */
const OLDEST_WASM_OPT = 117;

/** wasm-opt only makes a module smaller, so the build goes on without it. @param {string} file */
function shrink(file) {
  const version = Number(/version (\d+)/.exec(output('wasm-opt', ['--version']) ?? '')?.[1]);
  if (!(version >= OLDEST_WASM_OPT))
    return say(`With wasm-opt ${OLDEST_WASM_OPT} or later, the module would be smaller.`);
  const small = `${file}.small`;
  const isValid =
    output('wasm-opt', ['-O', file, '-o', small]) !== undefined && WebAssembly.validate(readFileSync(small));
  if (isValid) return renameSync(small, file);
  rmSync(small, { force: true });
  say('wasm-opt failed, so the module stays as it is.');
}

/** @param {Profile} profile */
async function compile(profile) {
  await ensureRust();
  ensureLinker();
  // wasm-bindgen may have to be compiled too, which can go on while Cargo compiles the model.
  const bindgen = ensureBindgen();
  bindgen.catch(() => 'The error is reported where the promise is awaited.');
  say('Compiling the model to WebAssembly. The first time, this takes several minutes.');
  const built = join(TARGET_FOLDER, TARGET, profile, 'tfc_workbench.wasm');
  const command = `rustc --locked --lib --crate-type cdylib --target ${TARGET} --profile ${profile}`.split(' ');
  for (const module of ['model', 'reader']) {
    await run('cargo', [...command, '--no-default-features', '--features', `${module}-bindings`]);
    await bindgen;
    const folder = join('www', 'pkg', module);
    await run('wasm-bindgen', [built, '--out-dir', folder, ...BINDGEN_FLAGS]);
    checkTypeNames(folder);
    if (profile === 'release') shrink(join(ROOT, folder, 'tfc_bg.wasm'));
  }
}

/** @param {Profile} profile */
export function buildWasm(profile) {
  // The command line, in src/bin, is not part of either module.
  const library = readdirSync(join(ROOT, 'src'))
    .filter((name) => name !== 'bin')
    .map((name) => join('src', name));
  const inputs = [...library, 'Cargo.toml', 'Cargo.lock', '.cargo', 'scripts/site/wasm.js'];
  return ifChanged('www/pkg/stamp', inputs, profile, () => compile(profile));
}
