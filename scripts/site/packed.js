/**
 * Writes the binary files that the page fetches into www/generated, compressed. Their names end in .bin: some hosts
 * refuse any extension that they do not know, even .wasm, and others would decompress a .gz or .br file.
 */
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brotliCompressSync, constants, gzipSync } from 'node:zlib';
import { ROOT } from '../tools/shell.js';
import { ifChanged } from './stamp.js';

const GENERATED = join(ROOT, 'www', 'generated');

/**
 * Writes one file, or removes an earlier build's file if there is no content.
 * @param {string} name @param {Uint8Array | undefined} content @param {(content: Uint8Array) => Buffer} compress
 */
export function writePacked(name, content, compress = (bytes) => gzipSync(bytes, { level: 9 })) {
  const path = join(GENERATED, `${name}.bin`);
  mkdirSync(GENERATED, { recursive: true });
  if (content) writeFileSync(path, compress(content));
  else rmSync(path, { force: true });
}

/**
 * Packs the wasm modules with Brotli, which on the model alone saves three times the size of its own decoder.
 * @param {import('./wasm.js').Profile} profile
 */
export function packModules(profile) {
  const modules = { model: 'www/pkg/model/tfc_bg.wasm', reader: 'www/pkg/reader/tfc_bg.wasm' };
  const params = { [constants.BROTLI_PARAM_QUALITY]: profile === 'release' ? 11 : 5 };
  const read = (/** @type {string} */ path) => readFileSync(join(ROOT, path));
  const inputs = [...Object.values(modules), 'package-lock.json', 'scripts/site/packed.js'];
  return ifChanged('www/generated/model-stamp', inputs, profile, async () => {
    for (const [name, path] of Object.entries(modules))
      writePacked(name, read(path), (bytes) => brotliCompressSync(bytes, { params }));
    writePacked('brotli', read('node_modules/brotli-dec-wasm/pkg/brotli_dec_wasm_bg.wasm'));
  });
}
