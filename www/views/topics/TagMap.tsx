import { Answer } from '../../components/Answer.tsx';
import { count } from '../../components/format.ts';
import { ZoomMap } from '../../components/ZoomMap.tsx';
import type { TopicsView } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { useScene } from '../../state/scene.ts';
import { drawMap, pointedAt } from './drawMap.ts';
import { type Selection, selectingTag } from './selection.ts';

interface Props {
  view: TopicsView;
  selection: Selection;
  iteration: number;
}

export function TagMap(props: Props) {
  const { update } = useScene();
  const map = useAnswer('map', {}, { background: true });
  return (
    <figure class="map-frame">
      <Answer to={map}>
        {(places) => (
          <>
            <ZoomMap
              name="tag_zoom"
              label="A map of the tags, coloured by topic. The list of topics and the search box make the same selections."
              height={360}
              draw={(pen, frame) => drawMap(pen, { ...props, ...frame, places })}
              onPick={(frame) =>
                update(selectingTag(props.view.tags[pointedAt({ ...props, ...frame, places })?.tag ?? -1]))
              }
            />
            <figcaption>
              Each dot is a tag, near others on the same pictures. Zoom in to read more of them.
              {places.dots.length < props.view.tags.length &&
                ` Only the ${count(places.dots.length)} most used are drawn.`}
            </figcaption>
          </>
        )}
      </Answer>
    </figure>
  );
}
