/** Finds or installs a Rust with the wasm target, and the tools that go with it. */
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { fromConda } from './conda.js';
import { CACHE, EXE, output, putOnPath, ROOT, run, SetupError, say, which } from './shell.js';

export const TARGET = 'wasm32-unknown-unknown';
export const TARGET_FOLDER = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? 'target');
const CONDA_RUST = '1.96.0';
/** Optimising a build tool would take minutes and save seconds. */
const UNOPTIMISED = ['--debug', '--config', 'profile.dev.debug=false'];
const RUSTUP_LIMIT_MS = 5 * 60_000;
const read = (/** @type {string} */ name) => readFileSync(join(ROOT, name), 'utf8');
const oldest = /rust-version = "1\.(\d+)"/.exec(read('Cargo.toml'))?.[1];

const isRecent = () => Number(/^rustc 1\.(\d+)/.exec(output('rustc', ['--version']) ?? '')?.[1]) >= Number(oldest);
const isReady = () => isRecent() && existsSync(output('rustc', ['--print', 'target-libdir', '--target', TARGET]) ?? '');

/** Uses an installed Rust that has the wasm target, or else conda-forge's. rustup comes last, as it can hang offline. */
export async function ensureRust() {
  // Otherwise merely asking for the version would start rustup's download, with no time limit.
  process.env.RUSTUP_AUTO_INSTALL = '0';
  const rustupFolder = join(homedir(), '.cargo', 'bin');
  if (!which('rustc') && existsSync(rustupFolder)) putOnPath(rustupFolder);
  if (isReady() && output('cargo', ['clippy', '--version'])) return;

  const packages = [`rust=${CONDA_RUST}`, `rust-std-${TARGET}=${CONDA_RUST}`, 'wasm-pack', 'binaryen'];
  const programs = await fromConda(`rust-${CONDA_RUST}`, packages, '1.9 GB, a minute or two');
  if (programs) {
    putOnPath(programs);
  } else if (which('rustup') && isRecent()) {
    say('Installing the components in rust-toolchain.toml with rustup: 30 MB, with a limit of five minutes.');
    await run('rustup', ['toolchain', 'install'], { timeout: RUSTUP_LIMIT_MS }).catch((error) => say(error.message));
  }
  if (isReady()) return;
  throw new SetupError(
    `Rust 1.${oldest} or later with the ${TARGET} target is needed, and could not be installed here.\n` +
      `  Either install Rust from https://rustup.rs and run \`rustup toolchain install\` in this folder,\n` +
      '  or put micromamba on PATH, and it will be fetched from conda-forge.',
  );
}

/** Rust links build scripts with the system's C toolchain. */
export function ensureLinker() {
  if (process.platform === 'win32' || which('cc')) return;
  throw new SetupError(
    'Rust needs a C linker (`cc`). Install build-essential on Debian or Ubuntu, or run `xcode-select --install` on macOS.',
  );
}

/** Installs wasm-bindgen's command line, which must have exactly the version of the library in Cargo.lock. */
export async function ensureBindgen() {
  const version = /name = "wasm-bindgen"\r?\nversion = "(.+)"/.exec(read('Cargo.lock'))?.[1] ?? '';
  const root = join(CACHE, `wasm-bindgen-${version}`);
  const matches = () => output('wasm-bindgen', ['--version'])?.split(' ')[1] === version;
  putOnPath(join(root, 'bin'));
  if (matches()) return;
  say(`Building wasm-bindgen ${version} into ${root}, once: about a minute on two cores.`);
  // Its default feature is TLS, which the test runner does not need for a local browser.
  const flags = ['--locked', '--force', '--no-default-features', ...UNOPTIMISED];
  await run('cargo', ['install', `wasm-bindgen-cli@${version}`, ...flags, '--root', root]);
}

/** Installs wasm-pack, which only the tests need. */
export async function ensureWasmPack() {
  const root = join(CACHE, 'wasm-pack');
  putOnPath(join(root, 'bin'));
  if (which('wasm-pack')) return;
  say(`Building wasm-pack into ${root}, once: a few minutes on two cores.`);
  await run('cargo', ['install', 'wasm-pack', '--locked', ...UNOPTIMISED, '--root', root]);
}

/** Builds the optimised `tfc`, and returns its path. */
export async function buildCommand() {
  await ensureRust();
  await run('cargo', ['build', '--release', '--locked']);
  return join(TARGET_FOLDER, 'release', `tfc${EXE}`);
}
