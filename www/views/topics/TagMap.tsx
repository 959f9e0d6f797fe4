import { Answer } from '../../components/Answer.tsx';
import { Exhibit } from '../../components/Exhibit.tsx';
import { count } from '../../components/format.ts';
import { SearchBox } from '../../components/SearchBox.tsx';
import { Stepper } from '../../components/Stepper.tsx';
import { ZoomMap } from '../../components/ZoomMap.tsx';
import type { TopicsView } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { useScene } from '../../state/scene.ts';
import { Clustered, SelectedTag, type Shown } from './Clustered.tsx';
import { drawMap, pointedAt } from './drawMap.ts';
import { selectingTag } from './selection.ts';

const HEIGHT = 430;

function Iterations({ view, at }: { view: TopicsView; at: number }) {
  const { update } = useScene();
  const last = view.history.length - 1;
  const before = view.history[at - 1];
  const now = view.history[at];
  const moved = before && now?.filter((topic, tag) => topic !== before[tag]).length;
  const text =
    moved === undefined
      ? `Start${last === 0 ? ': no tag needed to move' : ''}`
      : `Iteration ${at} of ${last}: ${count(moved)} moved`;
  return (
    <Stepper
      label="Clustering iteration"
      at={at}
      last={last}
      text={text}
      onStep={(step, how) => update({ iteration: step === last ? undefined : step }, how)}
    />
  );
}

function PlayedMap(shown: Shown) {
  const { view, selection } = shown;
  const { route, update, edits, parameter } = useScene();
  const isGiven = parameter('clustering') === 'own' || edits.some(({ kind }) => kind === 'move');
  const map = useAnswer('map', {}, { background: true });
  const asked = route.iteration ?? -1;
  const iteration = view.history[asked] ? asked : view.history.length - 1;
  const topics = view.history[iteration] ?? [];
  const watched = selection.topic ?? 1;
  return (
    <>
      <div class="row map-tools">
        <div class="when-roomy">
          <SearchBox
            label="Find a tag"
            among="tags"
            value={route.word ?? ''}
            onChoose={(word) => update(selectingTag(word || undefined))}
          />
        </div>
        {!isGiven && <Iterations view={view} at={iteration} />}
      </div>
      <div class="column map-frame">
        <Answer to={map}>
          {(places) => (
            <>
              <ZoomMap
                name="tag_zoom"
                label="A map of the tags, coloured by topic. The list of topics and the search box make the same selections."
                height={HEIGHT}
                draw={(pen, frame) => drawMap(pen, { ...shown, iteration, ...frame, places })}
                onPick={(frame) =>
                  update(selectingTag(view.tags[pointedAt({ ...shown, iteration, ...frame, places })?.tag ?? -1]))
                }
              />
              <SelectedTag {...shown}>
                Each dot is a tag, coloured by its topic.
                {(route.iteration !== undefined || route.tour !== undefined) &&
                  ` Topic ${watched} has ${count(topics.filter((topic) => topic === watched).length)}.`}
                {places.dots.length < view.tags.length && ` Only the ${count(places.dots.length)} most used are drawn.`}
              </SelectedTag>
            </>
          )}
        </Answer>
      </div>
    </>
  );
}

export function TagMap() {
  return (
    <Exhibit name="tag-map" title="The map of tags">
      <Clustered>{(shown) => <PlayedMap {...shown} />}</Clustered>
    </Exhibit>
  );
}
