/** npm runs this before it packs, and when it installs from a git URL. */
import { realpathSync } from 'node:fs';
import { buildSite } from './site/build.js';
import { main, ROOT } from './tools/shell.js';

// It also runs after a plain install in the checkout, where nobody asked for a build.
const { npm_command: command = '', INIT_CWD: startedIn = '.' } = process.env;
const isOwnInstall = ['install', 'ci'].includes(command) && realpathSync(startedIn) === realpathSync(ROOT);
if (!isOwnInstall) await main(() => buildSite('release'));
