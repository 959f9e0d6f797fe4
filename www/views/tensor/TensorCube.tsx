/** The tensor as a cube, which unfolds into its three matrices. */

import { useLayoutEffect, useRef } from 'preact/hooks';
import { Answer } from '../../components/Answer.tsx';
import { Exhibit } from '../../components/Exhibit.tsx';
import { count, plural } from '../../components/format.ts';
import { Picture } from '../../components/Picture.tsx';
import { clearAt, rem, useSize } from '../../components/size.ts';
import type { Cube } from '../../pkg/model/tfc.js';
import { beginWork } from '../../state/activity.ts';
import { useAnswer } from '../../state/answers.ts';
import { useScene } from '../../state/scene.ts';
import { isDark } from '../../state/theme.ts';
import { arrange } from './arrangement.ts';
import { countsOf, drawCube, isWhole } from './drawCube.ts';
import { RANKS } from './lowRanks.ts';
import { ShortTopic } from './SliceTable.tsx';

const MOVE_MS = 1600;
const HEIGHT = 400;
const FORMS = ['As a cube', 'Unfolded by user', 'Unfolded by topic', 'Unfolded by picture'];
const NOUNS = ['user', 'topic', 'picture'];

function Drawing({ cube, unfolded }: { cube: Cube; unfolded: number }) {
  const [host, width, height] = useSize<HTMLDivElement>(HEIGHT);
  const canvas = useRef<HTMLCanvasElement>(null);
  const earlier = useRef(unfolded);
  const counts = countsOf(cube);
  const to = arrange(counts, width, height, unfolded);
  useLayoutEffect(() => {
    const pen = canvas.current?.getContext('2d');
    if (!pen || width === 0 || height === 0) return;
    const isStill = earlier.current === unfolded || matchMedia('(prefers-reduced-motion: reduce)').matches;
    const from = arrange(counts, width, height, earlier.current);
    earlier.current = unfolded;
    const paint = (progress: number) => {
      clearAt(pen, width, height);
      drawCube(pen, cube, from, to, progress);
      host.current?.classList.toggle('moving', progress < 1);
    };
    if (isStill) return paint(1);
    const [start, end] = [performance.now(), beginWork()];
    const advance = () => {
      const progress = Math.min(1, (performance.now() - start) / MOVE_MS);
      paint(progress);
      if (progress < 1) request = requestAnimationFrame(advance);
      else end();
    };
    let request = requestAnimationFrame(advance);
    return () => {
      cancelAnimationFrame(request);
      end();
    };
  }, [cube, width, height, unfolded, isDark.value]);

  const headings = [
    // One name would not describe a whole group of users, so their axis is labelled once.
    counts[0] === cube.shape[0] ? cube.users : cube.users.map((_, index) => index === counts[0] >> 1 && 'users'),
    cube.topics.map((topic) => <ShortTopic key={topic.number} topic={topic} />),
    cube.images.map((image) => <Picture key={image.name} image={image} />),
  ];
  return (
    <div ref={host} class="cube fills" style={{ '--height': rem(HEIGHT) }}>
      <canvas ref={canvas} role="img" aria-label="The tensor’s blocks, each as large as its weight." />
      {to.headings.map(({ mode, member, at: [x, y], side, room }, place) => (
        <span
          key={place}
          class={side}
          style={{ left: rem(x), top: rem(y), '--picture': rem(Math.min(36, room - 1)), '--slot': rem(room) }}
        >
          {headings[mode]?.[member]}
        </span>
      ))}
    </div>
  );
}

function describe(cube: Cube, unfolded: number): string {
  const [users, topics, images] = cube.shape;
  const [rows, noun] = [cube.shape[unfolded - 1], NOUNS[unfolded - 1]];
  if (rows && noun) {
    const columns = count((users * topics * images) / rows);
    return `These are the same numbers laid flat, with a row for each of ${plural(rows, noun)}, and ${columns} columns. Similar rows make a pattern.`;
  }
  const gained = `${isDark.value ? 'White' : 'Black'} blocks were ${isWhole(cube) ? 'empty' : 'nearly empty'} before.`;
  if (cube.rebuilt) return `Step 3 rebuilds the tensor from as many patterns as the ranks keep. ${gained}`;
  const block = isWhole(cube) ? 'Each block is a filled cell.' : 'Each block adds up a group of similar cells.';
  return `A tensor is a table with three directions: here ${plural(users, 'user')}, ${plural(topics, 'topic')} and ${plural(images, 'picture')}. ${block}`;
}

export function TensorCube() {
  const { parameter, route, update } = useScene();
  // The ranks change only the reconstruction, so setting one shows it.
  const rebuilt = route.cube ? route.cube === 'rebuilt' : RANKS.some((name) => parameter(name) !== undefined);
  const cube = useAnswer('cube', { rebuilt }, { background: true });
  return (
    <Exhibit name="cube" title="The tensor">
      <p class="explains">{cube.value && describe(cube.value, route.unfold)}</p>
      <div class="figure-options">
        <select
          aria-label="Arrangement"
          value={route.unfold}
          onChange={(event) => update({ unfold: event.currentTarget.selectedIndex })}
        >
          {FORMS.map((form, index) => (
            <option key={form} value={index}>
              {form}
            </option>
          ))}
        </select>
        <label>
          <input
            type="checkbox"
            checked={rebuilt}
            onChange={() => update({ cube: rebuilt ? 'original' : 'rebuilt' })}
          />{' '}
          After step 3
        </label>
      </div>
      <Answer to={cube}>{(value) => <Drawing cube={value} unfolded={route.unfold} />}</Answer>
    </Exhibit>
  );
}
