/** Simulated users for the sample. They illustrate the method, but are no evidence of its accuracy. */
import { group, randomLcg, randomLogNormal, sum } from 'd3';

/** @typedef {import('./pictures.js').Picture} Picture */
/** @typedef {[user: string, tag: string, image: string, expert: number]} Row */

const SEED = 0.6;
const USERS = 395;
/** Each expert names every picture of one subgroup exactly. */
const EXPERT_FIELDS = ['animal-bird', 'animal-marine', 'plant-flower', 'transport-air', 'musical-instrument'];
const MEDIAN_PICTURES = 44;
const STRAY_PICTURE = 0.08;
const STRAY_TAG = 0.01;

/** @param {Picture[]} pictures @returns {Row[]} */
export function simulate(pictures) {
  const random = randomLcg(SEED);
  const spread = randomLogNormal.source(random)(0, 0.7);
  /** @template T @param {T[]} items @param {(item: T) => number} weight */
  const draw = (items, weight = () => 1) => {
    let left = random() * sum(items, weight);
    const passes = (/** @type {T} */ item) => {
      left -= weight(item);
      return left < 0;
    };
    return /** @type {T} */ (items.find(passes) ?? items[0]);
  };

  const tastes = [...group(pictures, (picture) => picture.subgroup).values()];
  const appeal = new Map(pictures.map((picture) => [picture, 0.4 + spread()]));
  // Users prefer words from the picture's name, and words that are common in its subgroup, such as "fruit".
  const wordWeights = new Map(
    tastes.flatMap((taste) =>
      taste.map((picture) => {
        const shared = (/** @type {string} */ word) => taste.filter((other) => other.keywords.includes(word)).length;
        return [
          picture,
          picture.keywords.map((word) => ({
            word,
            weight: spread() * (shared(word) ** 0.7 + (picture.label.includes(word) ? 5 : 0)) ** 1.3,
          })),
        ];
      }),
    ),
  );

  /** @type {Row[]} */
  const rows = [];
  for (let number = 1; number <= USERS; number += 1) {
    const user = `u${String(number).padStart(3, '0')}`;
    const wanted = Math.min(200, Math.max(2, Math.round(MEDIAN_PICTURES * spread())));
    const liked = new Set(/** @type {Picture[][]} */ ([]));
    // A user's favourite subgroups tend to share a class, and hold more pictures than the user tags.
    while (liked.size < 2 || sum(liked, (taste) => taste.length) < 2 * wanted) {
      const classes = new Set([...liked].map((taste) => taste[0]?.class));
      liked.add(draw(tastes, (taste) => Math.sqrt(taste.length) * (classes.has(taste[0]?.class) ? 4 : 1)));
    }
    const [pool, seen] = [[...liked].flat(), new Set()];
    while (seen.size < wanted) {
      const picture = draw(random() < STRAY_PICTURE ? pictures : pool, (one) => appeal.get(one) ?? 1);
      if (seen.has(picture)) continue;
      seen.add(picture);
      const word = () =>
        draw(wordWeights.get(random() < STRAY_TAG ? draw(pictures) : picture) ?? [], ({ weight }) => weight).word;
      for (const tag of new Set(Array.from({ length: 1 + Math.floor(random() * 5) }, word)))
        rows.push([user, tag, picture.name, 0]);
    }
  }
  for (const [index, field] of EXPERT_FIELDS.entries()) {
    for (const { label, name, keywords } of pictures.filter(({ subgroup }) => subgroup === field)) {
      for (const tag of new Set([label, ...keywords])) rows.push([`expert${index + 1}`, tag, name, 1]);
    }
  }
  return rows;
}
