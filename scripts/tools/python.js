import { createHash } from 'node:crypto';
import { existsSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ensureLinker, ensureRust, TARGET_FOLDER } from './rust.js';
import { CACHE, EXE, run, SetupError, say, which } from './shell.js';

const PACKAGES = [
  'pyttb~=1.8',
  'scipy',
  'scikit-learn',
  'implicit',
  'pandas',
  'pytrec-eval-terrier',
  'maturin',
  'pytest',
  'nbclient',
  'ipykernel',
  'huggingface-hub',
  'ruff==0.17.8',
  'mypy==2.5.0',
];

/** Returns the path of a Python that has the libraries with which we compare results and speed. */
export async function ensurePython() {
  const folder = join(CACHE, 'python');
  const python = join(folder, process.platform === 'win32' ? 'Scripts' : 'bin', `python${EXE}`);
  const stamp = join(folder, `installed-${createHash('sha256').update(PACKAGES.join()).digest('hex').slice(0, 8)}`);
  if (existsSync(stamp)) return python;
  const system = which('python3') ?? which('python');
  if (!system) throw new SetupError('Install Python 3.11 or later, to run pyttb, SciPy and scikit-learn.');
  say(`Installing pyttb, scikit-learn, implicit and the other peers into ${folder}: about 500 MB, a minute.`);
  try {
    await run(system, ['-m', 'venv', folder]);
    await run(python, ['-m', 'pip', 'install', '--quiet', ...PACKAGES]);
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    throw error;
  }
  writeFileSync(stamp, '');
  return python;
}

/**
 * Builds the package's wheel, and returns its path.
 * @param {string} python @param {'dev' | 'release'} profile
 */
export async function buildWheel(python, profile) {
  await ensureRust();
  ensureLinker();
  const folder = join(TARGET_FOLDER, 'wheels');
  rmSync(folder, { recursive: true, force: true });
  await run(python, ['-m', 'maturin', 'build', '--profile', profile, '--interpreter', python, '--out', folder]);
  return join(folder, readdirSync(folder)[0] ?? '');
}

/**
 * Installs the package beside the build's other outputs, and returns an environment in which `python` imports it.
 * @param {string} python @param {'dev' | 'release'} profile
 */
export async function installPackage(python, profile) {
  const folder = join(TARGET_FOLDER, `python-${profile}`);
  const wheel = await buildWheel(python, profile);
  rmSync(folder, { recursive: true, force: true });
  await run(python, ['-m', 'pip', 'install', '--quiet', '--no-deps', '--target', folder, wheel]);
  return { ...process.env, PYTHONPATH: folder };
}
