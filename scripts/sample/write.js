/** Writes the sample, the toy and the story's example: as zips for the command line, and already parsed for the page. */
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { csvFormatRows } from 'd3';
import { zipSync } from 'fflate';
import { initSync, MobileNet, readFiles } from '../../www/pkg/reader/tfc.js';
import { writePacked } from '../site/packed.js';
import { writeWeights } from '../site/weights.js';
import { ROOT } from '../tools/shell.js';
import { EXAMPLE_CLASSES, EXAMPLE_ROWS } from './example.js';
import { loadPictures } from './pictures.js';
import { simulate } from './simulate.js';
import { TOY_ROWS, toyClass } from './toy.js';

const PUBLIC = join(ROOT, 'www', 'public');

const table = (/** @type {(string | number)[][]} */ rows) =>
  Buffer.from(`${csvFormatRows(rows.map((row) => row.map(String)))}\n`);

/**
 * @param {string} name @param {import('./simulate.js').Row[]} rows
 * @param {import('./pictures.js').Picture[]} pictures @param {MobileNet | undefined} network
 */
function write(name, rows, pictures, network) {
  /** @type {Record<string, Uint8Array>} */
  const files = {
    'tags.csv': table([['user', 'tag', 'image', 'expert'], ...rows]),
    'classes.csv': table([['image', 'class'], ...pictures.map((picture) => [picture.name, picture.class])]),
    ...Object.fromEntries(pictures.map((picture) => [`images/${picture.name}`, readFileSync(picture.file)])),
  };
  // A fixed date keeps the build reproducible.
  writeFileSync(join(PUBLIC, `${name}.zip`), zipSync(files, { mtime: '2020-01-01T12:00' }));
  const collection = readFiles(Object.keys(files), Object.values(files));
  writePacked(name, collection);
  writePacked(`mobilenet-${name}`, network?.recordAll(Object.keys(files), Object.values(files)));
}

/** @param {Uint8Array | undefined} weights MobileNet's published weights, if they are available. */
export async function writeCollections(weights) {
  initSync({ module: readFileSync(join(ROOT, 'www', 'pkg', 'reader', 'tfc_bg.wasm')) });
  const images = join(PUBLIC, 'sample', 'images');
  rmSync(images, { recursive: true, force: true });
  mkdirSync(images, { recursive: true });
  const packed = weights && MobileNet.pack(weights);
  writeWeights(packed);
  writePacked('mobilenet-weights', packed);
  const network = packed && new MobileNet(packed);
  const pictures = loadPictures();
  for (const { file, name } of pictures) copyFileSync(file, join(images, `${name}.bin`));
  write('sample', simulate(pictures), pictures, network);
  const inToy = pictures.filter(({ name }) => TOY_ROWS.some((row) => row[2] === name));
  write(
    'toy',
    TOY_ROWS,
    inToy.map((picture) => ({ ...picture, class: toyClass(picture.name) })),
    network,
  );
  const inExample = pictures.flatMap((picture) => {
    const kind = EXAMPLE_CLASSES[picture.name];
    return kind ? { ...picture, class: kind } : [];
  });
  write('example', EXAMPLE_ROWS, inExample, undefined);
}
