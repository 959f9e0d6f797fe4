import { checkNode, ensurePackages, runPackage } from '../tools/packages.js';
import { say } from '../tools/shell.js';
import { packModules } from './packed.js';
import { ifChanged } from './stamp.js';
import { buildWasm } from './wasm.js';
import { findWeights } from './weights.js';

/**
 * Installs any missing tools, and builds what the page imports: the wasm modules and the sample.
 * @param {import('./wasm.js').Profile} profile
 */
export async function buildAssets(profile) {
  checkNode();
  const [weights] = await Promise.all([ensurePackages().then(findWeights), buildWasm(profile)]);
  // The modules below import npm packages, so they are loaded only once those are installed.
  await ifChanged(
    'www/generated/stamp',
    ['scripts/sample', 'scripts/site/packed.js', 'package-lock.json', 'www/pkg/reader/tfc_bg.wasm'],
    weights ? 'with weights' : '',
    async () => {
      say('Making the sample collection.');
      await (await import('../sample/write.js')).writeCollections(weights);
    },
  );
  await packModules(profile);
}

/**
 * Builds the site into dist/ and the JavaScript API into lib/.
 * @param {import('./wasm.js').Profile} profile
 */
export async function buildSite(profile) {
  await buildAssets(profile);
  say('Bundling the page.');
  await Promise.all([(await import('./bundle.js')).bundle(), runPackage('typescript', ['-p', 'api'])]);
}
