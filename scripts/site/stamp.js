import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { ROOT } from '../tools/shell.js';

/** The files at or under a path, sorted. @param {string} path @returns {string[]} */
export function filesUnder(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesUnder(join(path, name)));
}

/**
 * Runs `make`, unless the hash in the stamp file shows that it has already run on the same inputs.
 * @param {string} stamp @param {string[]} inputs @param {string} variant @param {() => Promise<void>} make
 */
export async function ifChanged(stamp, inputs, variant, make) {
  const hash = createHash('sha256').update(variant);
  for (const file of inputs.flatMap((input) => filesUnder(resolve(ROOT, input)))) hash.update(readFileSync(file));
  const [digest, path] = [hash.digest('hex'), resolve(ROOT, stamp)];
  if (existsSync(path) && readFileSync(path, 'utf8') === digest) return;
  // If `make` fails halfway, its outputs no longer match the previous inputs either.
  rmSync(path, { force: true });
  await make();
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, digest);
}
