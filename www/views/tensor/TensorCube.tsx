/** The tensor as a cube, which unfolds into its three matrices. */

import { useLayoutEffect, useRef } from 'preact/hooks';
import { Answer } from '../../components/Answer.tsx';
import { Exhibit } from '../../components/Exhibit.tsx';
import { count, plural } from '../../components/format.ts';
import { Picture } from '../../components/Picture.tsx';
import { clearAt, rem, useWidth } from '../../components/size.ts';
import { Term } from '../../components/Term.tsx';
import { Topic } from '../../components/Topic.tsx';
import type { Cube } from '../../pkg/model/tfc.js';
import { beginWork } from '../../state/activity.ts';
import { useAnswer } from '../../state/answers.ts';
import { useScene } from '../../state/scene.ts';
import { isDark } from '../../state/theme.ts';
import { arrange, HEIGHT } from './arrangement.ts';
import { countsOf, drawCube, isWhole } from './drawCube.ts';

const MOVE_MS = 1600;
const FORMS = ['The cube', 'Unfold by user', 'by topic', 'by picture'];
const NOUNS = ['user', 'topic', 'picture'];

function Drawing({ cube, unfolded }: { cube: Cube; unfolded: number }) {
  const [host, width] = useWidth<HTMLDivElement>();
  const canvas = useRef<HTMLCanvasElement>(null);
  const earlier = useRef(unfolded);
  const counts = countsOf(cube);
  const to = arrange(counts, width, unfolded);
  useLayoutEffect(() => {
    const pen = canvas.current?.getContext('2d');
    if (!pen || width === 0) return;
    const isStill = earlier.current === unfolded || matchMedia('(prefers-reduced-motion: reduce)').matches;
    const [from, start, end] = [arrange(counts, width, earlier.current), performance.now(), beginWork()];
    earlier.current = unfolded;
    const paint = () => {
      const progress = isStill ? 1 : Math.min(1, (performance.now() - start) / MOVE_MS);
      clearAt(pen, width, HEIGHT);
      drawCube(pen, cube, from, to, progress);
      host.current?.classList.toggle('moving', progress < 1);
      if (progress < 1) request = requestAnimationFrame(paint);
      else end();
    };
    let request = requestAnimationFrame(paint);
    return () => {
      cancelAnimationFrame(request);
      end();
    };
  }, [cube, width, unfolded, isDark.value]);

  const headings = [
    cube.users,
    cube.topics.map((topic) => (
      <Topic key={topic.number} topic={{ ...topic, label: topic.label.split(', ')[0] ?? '' }} />
    )),
    cube.images.map((image) => <Picture key={image.name} image={image} />),
  ];
  return (
    <div ref={host} class="cube" style={{ height: rem(HEIGHT) }}>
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

function Caption({ cube, unfolded }: { cube: Cube; unfolded: number }) {
  const [users, topics, images] = cube.shape;
  const rows = cube.shape[unfolded - 1];
  const noun = NOUNS[unfolded - 1];
  if (rows && noun) {
    return (
      <p class="hint">
        The same numbers, with the cube’s slices laid side by side: an <Term of="unfolding" />. It has a row for each of{' '}
        {plural(rows, noun)}, and {count((users * topics * images) / rows)} columns. Rows that look alike make a
        pattern.
      </p>
    );
  }
  return (
    <p class="hint">
      {plural(users, 'user')} go down, {plural(images, 'picture')} across, and {plural(topics, 'topic')} back.{' '}
      {isWhole(cube)
        ? 'A block is a filled cell: that user links that topic with that picture.'
        : 'Each label stands for a whole group of alike ones. The larger a block, the more those users link those topics with those pictures.'}
    </p>
  );
}

export function TensorCube() {
  const { route, update } = useScene();
  const unfolded = route.unfold;
  return (
    <Exhibit name="cube" title="The tensor">
      <div class="chips">
        {FORMS.map((form, place) => (
          <button
            key={form}
            type="button"
            class="chip"
            aria-pressed={place === unfolded}
            onClick={() => update({ unfold: place })}
          >
            {form}
          </button>
        ))}
      </div>
      <Answer to={useAnswer('cube', {}, { background: true })}>
        {(cube) => (
          <>
            <Drawing cube={cube} unfolded={unfolded} />
            <Caption cube={cube} unfolded={unfolded} />
          </>
        )}
      </Answer>
    </Exhibit>
  );
}
