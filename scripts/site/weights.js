/** Downloads MobileNet's published weights, and stores the part that the site needs. */
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE, ROOT, SetupError, say } from '../tools/shell.js';

/** @type {{ path: string, sha256: string, cached: string }} */
const SOURCE = JSON.parse(readFileSync(join(ROOT, 'src', 'descriptors', 'mobilenet', 'source.json'), 'utf8'));
const ADDRESS = `${(process.env.HF_ENDPOINT ?? 'https://huggingface.co').replace(/\/$/, '')}/${SOURCE.path}`;
const SECONDS = 120;

/** The JavaScript API loads the weights from this file. */
const PACKED = join(ROOT, 'www', 'pkg', 'mobilenet', 'weights.safetensors');

const isGenuine = (/** @type {Buffer} */ file) => createHash('sha256').update(file).digest('hex') === SOURCE.sha256;
const genuineAt = (/** @type {string} */ path) =>
  [path]
    .filter(existsSync)
    .map((found) => readFileSync(found))
    .find(isGenuine);

/** @param {Error} error @returns {Error} */
const rootCause = (error) => (error.cause instanceof Error ? rootCause(error.cause) : error);

async function download() {
  // These are the values that the hub's own client takes as true.
  if (/^(1|on|yes|true)$/i.test(process.env.HF_HUB_OFFLINE ?? '')) throw new Error('HF_HUB_OFFLINE is set');
  say(`Downloading MobileNet's weights into ${CACHE}: 10 MB.`);
  // Node's own fetch ignores HTTPS_PROXY and NO_PROXY. The import is late because the build installs the package.
  const { EnvHttpProxyAgent, fetch } = await import('undici');
  const signal = AbortSignal.timeout(SECONDS * 1000);
  const response = await fetch(ADDRESS, { dispatcher: new EnvHttpProxyAgent(), signal });
  if (!response.ok) throw new Error(`status ${response.status}`);
  const file = Buffer.from(await response.arrayBuffer());
  if (!isGenuine(file)) throw new Error('the downloaded file has the wrong checksum');
  return file;
}

/** Reads the weights from `TFC_WEIGHTS`, the user's cache or Hugging Face. If the download fails, it warns and returns undefined. */
export async function findWeights() {
  const given = process.env.TFC_WEIGHTS;
  const cached = join(CACHE, SOURCE.cached);
  const found = genuineAt(given ?? cached);
  if (found) return found;
  if (given) throw new SetupError(`TFC_WEIGHTS names ${given}, which is not MobileNet's weights. Get ${ADDRESS}`);
  const file = await download().catch((error) => {
    say(
      `MobileNet's weights could not be downloaded (${rootCause(error).message}), so the site will lack the descriptor mobilenet. ` +
        `To have it, get ${ADDRESS} by other means, set TFC_WEIGHTS to that file, and build again.`,
    );
  });
  if (!file) return undefined;
  mkdirSync(CACHE, { recursive: true });
  writeFileSync(cached, file);
  return file;
}

/** @param {Uint8Array | undefined} packed */
export function writeWeights(packed) {
  rmSync(PACKED, { force: true });
  mkdirSync(join(PACKED, '..'), { recursive: true });
  if (packed) writeFileSync(PACKED, packed);
}
