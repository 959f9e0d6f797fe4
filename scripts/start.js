/** Builds the site with the quick profile, or with `--release` as it is published, and serves it. */
import { buildSite } from './site/build.js';
import { main } from './tools/shell.js';

await main(async () => {
  const args = process.argv.slice(2);
  await buildSite(args.includes('--release') ? 'release' : 'quick');
  await (await import('../bin/serve.js')).serve(args.filter((argument) => argument !== '--release'));
});
