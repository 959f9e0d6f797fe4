/** Where the sheets, rows and marks of a small tensor stand, in the units of its drawing. */
import type { Sheets, ShownTriplet } from '../../pkg/model/tfc.js';

/**
 * The columns are always pictures. `sheet`, `stack` and `person` have a sheet for each person, with a row for each tag.
 * `tags` adds up the people, and `people` and `patterns` add up the tags.
 */
export type Side = 'sheet' | 'stack' | 'person' | 'tags' | 'people' | 'patterns';

export const CELL = 34;
export const LEFT = 82;
/** The room above the front sheet, for the sheets behind it or for the patterns. */
export const ABOVE = 78;
export const RIGHT = 78;
const DEPTHS: Record<Side, [x: number, y: number]> = {
  sheet: [0, 0],
  stack: [74, 66],
  person: [46, 50],
  tags: [0, 0],
  people: [0, 0],
  patterns: [0, 0],
};

export interface Row {
  /** The tags of a topic, one tag, or one person. */
  names: string[];
  top: number;
  height: number;
}

export type Layout = ReturnType<typeof layOut>;

const inOrder = <T>(items: T[], order: string[], nameOf: (item: T) => string) =>
  items.toSorted((a, b) => order.indexOf(nameOf(a)) - order.indexOf(nameOf(b)));

/** `order` lists names of tags and pictures in the order wanted. The person in `front` has the front sheet. */
export function layOut(sheets: Sheets, side: Side, front: string, order: string[]) {
  const images = inOrder(sheets.images, order, ({ name }) => name);
  const tags = inOrder(sheets.tags, order, ({ name }) => name);
  const topics = [...new Set(tags.map(({ topic }) => topic))].map((topic) =>
    tags.filter((tag) => tag.topic === topic).map(({ name }) => name),
  );
  const isByPerson = side === 'people' || side === 'patterns';
  const [width, height] = [images.length * CELL, Math.max(tags.length, sheets.users.length) * CELL];
  const stacked = (groups: string[][]): Row[] => {
    const unit = height / groups.flat().length;
    return groups.map((names, index) => ({
      names,
      top: groups.slice(0, index).flat().length * unit,
      height: names.length * unit,
    }));
  };
  const rows = stacked(
    isByPerson ? sheets.users.map((user) => [user]) : side === 'person' ? topics : topics.flat().map((tag) => [tag]),
  );
  const people = [front, ...sheets.users.filter((user) => user !== front)];
  const offset = (user: string): [number, number] => {
    const depth = people.indexOf(user) / Math.max(1, people.length - 1);
    return [DEPTHS[side][0] * depth, -DEPTHS[side][1] * depth];
  };
  const x = (image: string) => (images.findIndex(({ name }) => name === image) + 0.5) * CELL;
  const y = (name: string) => {
    const { top = 0, height = 0 } = rows.find(({ names }) => names.includes(name)) ?? {};
    return top + height / 2;
  };
  return {
    images,
    people,
    rows,
    topics: stacked(topics),
    isByPerson,
    width,
    height,
    offset,
    x,
    y,
    /** The centre of a triplet's mark on its own sheet. */
    at: ({ user, tag, image }: Pick<ShownTriplet, 'user' | 'tag'> & { image: { name: string } }): [number, number] => [
      x(image.name),
      y(isByPerson ? user : tag),
    ],
  };
}
