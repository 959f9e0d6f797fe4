import { run, say, which } from './shell.js';

/**
 * Installs packages when run as root on Debian, and otherwise does nothing. It never calls sudo.
 * @param {string[]} packages @param {string} size @param {string[]} [flags]
 */
export async function installFromDebian(packages, size, flags = []) {
  if (packages.length === 0 || process.getuid?.() !== 0 || !which('apt-get')) return;
  say(`Installing ${packages.join(', ')} with apt-get: up to ${size}, a minute or two.`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  await run('apt-get', ['update', '-qq'])
    .then(() => run('apt-get', ['install', '-y', '-qq', ...flags, ...packages], { env }))
    .catch((error) => say(error.message));
}
