/** A simulated collection of any size, used only for timing. */
import { randomLcg } from 'd3';
import { zipSync } from 'fflate';

const SIDE = 32;
const CLASSES = 50;

/** A BMP with four coloured quarters, two of which depend on the class. @param {number} kind @param {() => number} random */
function picture(kind, random) {
  const ofClass = randomLcg((kind + 1) / (CLASSES + 1));
  const quarters = [ofClass, random, random, ofClass].map((draw) =>
    [draw(), draw(), draw()].map((share) => share * 255),
  );
  const file = Buffer.alloc(54 + SIDE * SIDE * 3);
  file.write('BM');
  for (const [offset, value] of Object.entries({
    2: file.length,
    10: 54,
    14: 40,
    18: SIDE,
    22: SIDE,
    26: 1 + (24 << 16),
  }))
    file.writeUInt32LE(value, Number(offset));
  const cut = 5 + Math.floor(random() * 22);
  for (let pixel = 0; pixel < SIDE * SIDE; pixel += 1) {
    file.set(quarters[Number(pixel % SIDE >= cut) + 2 * Number(pixel / SIDE >= cut)] ?? [], 54 + pixel * 3);
  }
  return file;
}

/** A zip with 50 triplets a picture, and users and tags in proportion. @param {number} pictures */
export function syntheticZip(pictures) {
  const random = randomLcg(0.5);
  const [users, tags] = [pictures * 0.4, pictures];
  /** Draws one of `count` indices that belongs to the class. Low indices are more likely. @param {number} kind @param {number} count */
  const within = (kind, count) => kind + CLASSES * Math.floor(random() ** 2 * (count / CLASSES));
  /** @type {Set<string>} */
  const rows = new Set();
  while (rows.size < pictures * 50) {
    const user = Math.floor(random() * users);
    const kind = Math.floor(random() < 0.1 ? random() * CLASSES : user + Math.floor(random() * 3) * 7) % CLASSES;
    const image = rows.size < 2 * pictures ? rows.size % pictures : within(kind, pictures);
    rows.add(`u${user},t${within(image % CLASSES, tags)},${image}.bmp`);
  }
  const images = Array.from({ length: pictures }, (_, image) => image);
  const files = {
    'tags.csv': Buffer.from(['user,tag,image', ...rows].join('\n')),
    'classes.csv': Buffer.from(
      ['image,class', ...images.map((image) => `${image}.bmp,c${image % CLASSES}`)].join('\n'),
    ),
    ...Object.fromEntries(images.map((image) => [`images/${image}.bmp`, picture(image % CLASSES, random)])),
  };
  return zipSync(files, { level: 1 });
}

/** A table with no structure but a long tail, which is the hardest case for sparse work. @param {number} count */
export function syntheticTable(count) {
  const random = randomLcg(0.25);
  const draw = (/** @type {number} */ among) => Math.floor(among * random() ** 3);
  /** @type {Set<string>} */
  const rows = new Set();
  while (rows.size < count) rows.add(`u${draw(8000)},t${draw(20_000)},i${draw(20_000)}`);
  return ['user,tag,image', ...rows].join('\n');
}

/**
 * A table whose users, 400 tags and 900 images follow Zipf's law, and in which every user has at least two rows.
 * @param {number} users @param {number} rows
 */
export function longTailedTable(users, rows) {
  const random = randomLcg(0.3);
  /** @param {number} count @param {number} exponent */
  const zipf = (count, exponent) =>
    Math.floor((1 + random() * ((count + 1) ** (1 - exponent) - 1)) ** (1 / (1 - exponent))) - 1;
  const row = (/** @type {number} */ index) =>
    `u${index < 2 * users ? index % users : zipf(users, 0.8)},t${zipf(400, 0.9)},i${zipf(900, 0.6)}`;
  return ['user,tag,image', ...Array.from({ length: rows }, (_, index) => row(index))].join('\n');
}
