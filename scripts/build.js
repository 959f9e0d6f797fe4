/** Builds the site for publishing. With `--dev`, it uses the quick profile instead. */
import { buildSite } from './site/build.js';
import { main } from './tools/shell.js';

await main(() => buildSite(process.argv.includes('--dev') ? 'quick' : 'release'));
