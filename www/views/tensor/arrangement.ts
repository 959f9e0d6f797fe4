/** Where each block of the tensor stands: in the cube, or in one of its three unfoldings. */
export type Place = [user: number, topic: number, image: number];
type Point = [x: number, y: number];

export interface Cell {
  /** Its centre and size, and how far its back face lies from its front. */
  x: number;
  y: number;
  width: number;
  height: number;
  depth: number;
}

export interface Heading {
  mode: number;
  member: number;
  at: Point;
  side: 'left' | 'right' | 'below' | 'above';
  /** The width or height that it may take. */
  room: number;
}

export interface Arrangement {
  cell(place: Place): Cell;
  /** The mode whose slices move as wholes. */
  sliced: 0 | 1;
  headings: Heading[];
  /** Outlines, each with how strongly it is drawn. */
  faces: [corners: Point[], strength: number][];
}

const upTo = (count: number) => [...Array(count).keys()];
const rectangle = ([x, y]: Point, width: number, height: number): Point[] => [
  [x, y],
  [x + width, y],
  [x + width, y + height],
  [x, y + height],
];

function cube([users, topics, images]: Place, total: number, totalHeight: number): Arrangement {
  const [left, right] = total < 560 ? [48, 84] : [Math.max(70, (total - 780) / 2), 130];
  const across = Math.min(640, total - left - right);
  // The pictures below the cube need up to 40 units.
  const upright = Math.min(totalHeight - Math.min(45, total / 8), 1.3 * across);
  const [wide, tall, deep] = [0.72 * across, 0.64 * upright, 0.34 * upright];
  const [width, height] = [wide / images, tall / users];
  const [stepX, stepY] = [0.28 * across, deep].map((depth) => depth / Math.max(1, topics - 1)) as Point;
  const corner = (topic: number, x = 0, y = 0): Point => [left + topic * stepX + x, deep + 5 - topic * stepY + y];
  const last = topics - 1;
  const every = Math.ceil(24 / width);
  return {
    sliced: 1,
    cell([user, topic, image]) {
      const [x, y] = corner(topic, (image + 0.5) * width, (user + 0.5) * height);
      const side = Math.min(width, height, 44);
      return { x, y, width: side, height: side, depth: 0.35 * side };
    },
    headings: [
      ...upTo(users).map(
        (member): Heading => ({
          mode: 0,
          member,
          at: corner(0, 0, (member + 0.5) * height),
          side: 'left',
          room: height,
        }),
      ),
      ...upTo(topics)
        .filter((member) => member % Math.ceil(15 / stepY) === 0)
        .map((member): Heading => ({ mode: 1, member, at: corner(member, wide + 10, tall), side: 'right', room: 0 })),
      ...upTo(images)
        .filter((member) => member % every === 0)
        .map(
          (member): Heading => ({
            mode: 2,
            member,
            at: corner(0, (member + 0.5) * width, tall + 3),
            side: 'below',
            room: every * width,
          }),
        ),
    ],
    faces: [
      ...upTo(topics).map((topic): [Point[], number] => [
        rectangle(corner(topic), wide, tall),
        topic === 0 ? 1 : topics > 3 ? 0.12 : 0.5,
      ]),
      [[corner(0), corner(last), corner(last, wide), corner(0, wide)], 1],
      [[corner(0, wide), corner(last, wide), corner(last, wide, tall), corner(0, wide, tall)], 1],
    ],
  };
}

/** The rows are of `mode`, and the slices of another lie side by side. */
function unfolding(counts: Place, total: number, totalHeight: number, mode: 0 | 1 | 2): Arrangement {
  const [sliced, inner] = (
    [
      [1, 2],
      [0, 2],
      [1, 0],
    ] as const
  )[mode];
  const left = mode === 1 ? Math.min(120, 0.25 * total) : 56;
  const [top, gap] = [24, total < 560 ? 2 : 6];
  const span = (total - left) / counts[sliced];
  const width = (span - gap) / counts[inner];
  const hasColumns = width >= 24;
  const height = Math.min(60, (totalHeight - top - (hasColumns ? 42 : 4)) / counts[mode]);
  const x = (slice: number, column: number) => left + slice * span + (column + 0.5) * width;
  const columns = (slice: number) =>
    upTo(hasColumns ? counts[inner] : 0).map(
      (member): Heading => ({
        mode: inner,
        member,
        at: [x(slice, member), top + counts[mode] * height + 3],
        side: 'below',
        room: width,
      }),
    );
  return {
    sliced,
    cell: (place) => ({
      x: x(place[sliced], place[inner]),
      y: top + (place[mode] + 0.5) * height,
      width: Math.min(width, 44),
      height: Math.min(height, 44),
      depth: 0,
    }),
    headings: [
      ...upTo(counts[mode]).map(
        (member): Heading => ({ mode, member, at: [left, top + (member + 0.5) * height], side: 'left', room: height }),
      ),
      ...upTo(counts[sliced]).flatMap((member): Heading[] => [
        { mode: sliced, member, at: [left + (member + 0.5) * span - gap / 2, top - 3], side: 'above', room: span },
        ...columns(member),
      ]),
    ],
    faces: upTo(counts[sliced]).map((slice) => [
      rectangle([left + slice * span, top], span - gap, counts[mode] * height),
      0.6,
    ]),
  };
}

/** `unfolded` is 0 for the cube, or the number of an unfolding. */
export const arrange = (counts: Place, width: number, height: number, unfolded: number): Arrangement =>
  unfolded === 0 ? cube(counts, width, height) : unfolding(counts, width, height, (unfolded - 1) as 0 | 1 | 2);
