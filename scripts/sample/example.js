/**
 * The story's made-up example. Person A asks for "fruit", and each step earns one recommendation: step 1 the cherries,
 * step 2 the blueberries, and step 3 the lemon. The banana's closest look-alike is the moon.
 */

/** @type {Record<string, string>} */
export const EXAMPLE_CLASSES = {
  'strawberry.webp': 'food',
  'cherries.webp': 'food',
  'grapes.webp': 'food',
  'blueberries.webp': 'food',
  'lemon.webp': 'food',
  'banana.webp': 'food',
  'crescent-moon.webp': 'space',
  'glowing-star.webp': 'space',
  'rocket.webp': 'vehicles',
  'small-airplane.webp': 'vehicles',
};

const TAGGINGS = {
  A: { strawberry: 'fruit', grapes: 'juicy', banana: 'fruit' },
  B: { strawberry: 'juicy', blueberries: 'fruit', lemon: 'fruit', banana: 'fruit' },
  C: { cherries: 'fruit', grapes: 'fruit', lemon: 'juicy' },
  D: { 'crescent-moon': 'night', 'glowing-star': 'sky', rocket: 'flying' },
  E: { 'crescent-moon': 'sky', 'glowing-star': 'night' },
  F: { 'glowing-star': 'night', 'small-airplane': 'fast' },
};

/** @type {import('./simulate.js').Row[]} */
export const EXAMPLE_ROWS = Object.entries(TAGGINGS).flatMap(([user, tags]) =>
  Object.entries(tags).map(
    ([image, tag]) => /** @type {import('./simulate.js').Row} */ ([user, tag, `${image}.webp`, 0]),
  ),
);
