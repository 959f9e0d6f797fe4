/** Downloads MobileNet's published weights, and stores the part that the site needs. */
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CACHE, ROOT, SetupError, say } from '../tools/shell.js';

/** @type {{ path: string, sha256: string, cached: string }} */
const SOURCE = JSON.parse(readFileSync(join(ROOT, 'src', 'descriptors', 'mobilenet', 'source.json'), 'utf8'));
const ADDRESS = `${(process.env.HF_ENDPOINT ?? 'https://huggingface.co').replace(/\/$/, '')}/${SOURCE.path}`;
const SECONDS = 120;

/** The page and the JavaScript API both load the weights from this file. */
const PACKED = join(ROOT, 'www', 'pkg', 'mobilenet', 'weights.safetensors');

const isGenuine = (/** @type {Buffer} */ file) => createHash('sha256').update(file).digest('hex') === SOURCE.sha256;
const genuineAt = (/** @type {string} */ path) =>
  [path]
    .filter(existsSync)
    .map((found) => readFileSync(found))
    .find(isGenuine);

async function download() {
  const response = await fetch(ADDRESS, { signal: AbortSignal.timeout(SECONDS * 1000) });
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
  say(`Downloading MobileNet's weights into ${CACHE}: 10 MB.`);
  const file = await download().catch((error) => {
    say(
      `They could not be downloaded (${error.cause?.message ?? error.message}), so the site will lack the descriptor mobilenet. ` +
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
