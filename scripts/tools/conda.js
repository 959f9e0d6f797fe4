import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE, run, say, which } from './shell.js';

/**
 * Installs packages from conda-forge if micromamba is on PATH. Returns the folder of their programs, if it exists.
 * @param {string} name @param {string[]} packages @param {string} size
 */
export async function fromConda(name, packages, size) {
  const prefix = join(CACHE, name);
  const programs = join(prefix, process.platform === 'win32' ? 'Library' : '', 'bin');
  if (!existsSync(programs) && which('micromamba')) {
    say(`Installing ${packages.join(', ')} from conda-forge into ${prefix}: ${size}.`);
    const flags = ['-y', '-q', '-p', prefix, '--override-channels', '-c', 'conda-forge'];
    await run('micromamba', ['create', ...flags, ...packages]).catch((error) => {
      rmSync(prefix, { recursive: true, force: true });
      say(error.message);
    });
  }
  return existsSync(programs) ? programs : undefined;
}
