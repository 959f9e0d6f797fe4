import { useLayoutEffect, useState } from 'preact/hooks';
import { Picture } from '../../components/Picture.tsx';
import { rem, unit, useIsBoxed, useSize } from '../../components/size.ts';
import type { Gallery } from '../../pkg/model/tfc.js';

const LEAST_CELL = 92;

/** Rows have one height, so that only those in sight need to exist. */
export function Grid({
  gallery,
  images,
  height: naturalHeight,
}: {
  gallery: Gallery;
  images: number[];
  height: number;
}) {
  const [host, width, height] = useSize<HTMLDivElement>(naturalHeight);
  const isBoxed = useIsBoxed();
  const [scrolled, setScrolled] = useState(0);
  useLayoutEffect(() => host.current?.scrollTo(0, 0), [images]);
  const columns = Math.max(1, Math.floor(width / LEAST_CELL));
  const cell = (width || LEAST_CELL) / columns;
  const first = Math.max(0, Math.floor(scrolled / cell) - 1);
  const drawn = images.slice(first * columns, (first + Math.ceil(height / cell) + 3) * columns);
  const style = {
    height: rem(Math.ceil(images.length / columns) * cell),
    paddingTop: rem(first * cell),
    gridTemplateColumns: `repeat(${columns}, 1fr)`,
    gridAutoRows: rem(cell),
    '--picture': rem(cell - 8),
  };
  return (
    <div
      ref={host}
      class="picture-grid fills"
      style={isBoxed ? undefined : { height: rem(height) }}
      onScroll={(event) => setScrolled(event.currentTarget.scrollTop / unit.value)}
    >
      <ul style={style}>
        {drawn.map((image) => (
          <li key={image}>
            <Picture
              image={{
                name: gallery.names[image] ?? '',
                title: gallery.titles[image] ?? '',
                path: gallery.paths[image] ?? null,
              }}
            />
          </li>
        ))}
      </ul>
    </div>
  );
}
