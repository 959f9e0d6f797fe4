import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Answer } from '../../components/Answer.tsx';
import { count } from '../../components/format.ts';
import { useWidth } from '../../components/size.ts';
import type { TagMap as Places, TopicsView } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { isDark } from '../../state/theme.ts';
import { dotNear, drawMap, type Scene } from './drawMap.ts';
import { type Selection, selectTag } from './selection.ts';

interface Props {
  view: TopicsView;
  selection: Selection;
  iteration: number;
}

function Canvas({ view, selection, iteration, places }: Props & { places: Places }) {
  const [host, width] = useWidth<HTMLDivElement>();
  const canvas = useRef<HTMLCanvasElement>(null);
  const [hovered, setHovered] = useState<number>();
  const scene: Scene = {
    view,
    places,
    selection,
    iteration,
    hovered,
    width,
    height: Math.min(420, Math.max(300, width * 0.75)),
  };
  useLayoutEffect(() => {
    if (canvas.current && width > 0) drawMap(canvas.current, scene);
  }, [view, places, selection.tag, selection.topic, iteration, hovered, width, isDark.value]);
  const tagAt = (event: MouseEvent) => dotNear(scene, event.offsetX, event.offsetY)?.tag;
  return (
    <div ref={host} class="tag-map">
      <canvas
        ref={canvas}
        role="img"
        aria-label="A map of the tags, coloured by topic. The list of topics and the search box make the same selections."
        style={{ height: `${scene.height}px`, cursor: hovered === undefined ? 'default' : 'pointer' }}
        onPointerMove={(event) => setHovered(tagAt(event))}
        onPointerLeave={() => setHovered(undefined)}
        onClick={(event) => selectTag(view.tags[tagAt(event) ?? -1])}
      />
    </div>
  );
}

export function TagMap(props: Props) {
  const map = useAnswer('map', {}, { background: true });
  return (
    <figure class="map-frame">
      <Answer to={map}>
        {(places) => (
          <>
            <Canvas {...props} places={places} />
            <figcaption>
              Each dot is a tag, near others that are given to the same pictures. Long distances mean little.
              {places.dots.length < props.view.tags.length &&
                ` Only the ${count(places.dots.length)} most used are drawn.`}
            </figcaption>
          </>
        )}
      </Answer>
    </figure>
  );
}
