import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { npm, ROOT, run, SetupError, say } from './shell.js';

export function checkNode() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (!(major > 22 || (major === 22 && minor >= 12) || (major === 20 && minor >= 19)))
    throw new SetupError(`Vite needs Node 22.12 or later, or 20.19; this is ${process.version}.`);
}

/** Installs the npm packages, unless they were already installed from this lock file. */
export async function ensurePackages() {
  const stamp = join(ROOT, 'node_modules', '.tfc-lock');
  const wanted = createHash('sha256')
    .update(readFileSync(join(ROOT, 'package-lock.json')))
    .digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return;
  say('Installing npm packages: about 400 MB, half a minute.');
  // `npm pack --dry-run` and `npm install -g` pass their settings on to this install.
  await npm([
    'ci',
    '--ignore-scripts',
    '--include=dev',
    '--no-audit',
    '--no-fund',
    '--no-dry-run',
    '--no-global',
    '--prefix',
    ROOT,
  ]);
  writeFileSync(stamp, wanted);
}

/**
 * Runs an installed package's command.
 * @param {string} name @param {string[]} args @param {import('node:child_process').SpawnOptions} [options]
 */
export function runPackage(name, args, options) {
  const folder = join(ROOT, 'node_modules', name);
  const [script = ''] = Object.values(JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).bin);
  return run(process.execPath, [join(folder, script), ...args], options);
}
