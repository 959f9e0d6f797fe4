/** Runs programs without a shell, so that the scripts work wherever Node does. */
import { spawn, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
/** Installed tools are kept here, outside the checkout. */
export const CACHE =
  process.env.TFC_TOOLS ??
  join(process.env.XDG_CACHE_HOME ?? process.env.LOCALAPPDATA ?? join(homedir(), '.cache'), 'tfc-workbench');
export const EXE = process.platform === 'win32' ? '.exe' : '';

/** A problem that the user must fix, such as a missing tool. It is shown without a stack trace. */
export class SetupError extends Error {}

/** Progress goes to standard error, which leaves `npm pack`'s own output clean. @param {string} text */
export const say = (text) => console.error(`\n▸ ${text}`);

/** @param {string} name */
export function which(name) {
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, name + EXE)).find((path) => existsSync(path));
}

/** @param {string} folder */
export function putOnPath(folder) {
  process.env.PATH = folder + delimiter + process.env.PATH;
}

/**
 * Returns a program's standard output, or undefined if the program is missing or fails.
 * @param {string} program @param {string[]} args
 */
export function output(program, args) {
  const result = spawnSync(program, args, { cwd: ROOT, encoding: 'utf8', maxBuffer: 2 ** 28 });
  return result.status === 0 ? result.stdout.trim() : undefined;
}

/**
 * @param {string} program @param {string[]} args @param {import('node:child_process').SpawnOptions} [options]
 * @returns {Promise<void>}
 */
export function run(program, args, options) {
  return new Promise((resolve, reject) => {
    const fail = (/** @type {string} */ why) => reject(new SetupError(`\`${program} ${args.join(' ')}\` ${why}.`));
    spawn(program, args, { cwd: ROOT, stdio: ['ignore', 2, 2], ...options })
      .on('error', (error) => fail(`could not start: ${error.message}`))
      .on('close', (status, signal) => (status === 0 ? resolve() : fail(`failed (${signal ?? `status ${status}`})`)));
  });
}

/** @param {string[]} args @param {import('node:child_process').SpawnOptions} [options] */
export function npm(args, options) {
  // On Windows npm is a shell script, so we run its JavaScript entry point instead.
  const script = process.env.npm_execpath;
  return script ? run(process.execPath, [script, ...args], options) : run('npm', args, options);
}

/** Runs a script's work, and ends with a plain message if something is missing. @param {() => Promise<unknown>} work */
export async function main(work) {
  try {
    await work();
  } catch (error) {
    console.error(error instanceof SetupError ? `\n✗ ${error.message}` : error);
    process.exit(1);
  }
}
