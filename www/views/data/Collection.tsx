/** The map and the grid of all pictures, under one filter. */

import { Answer } from '../../components/Answer.tsx';
import { Exhibit } from '../../components/Exhibit.tsx';
import { count, plural } from '../../components/format.ts';
import { SearchBox } from '../../components/SearchBox.tsx';
import type { Gallery } from '../../pkg/model/tfc.js';
import { parseChanges, unset } from '../../route/fragment.ts';
import { useAnswer } from '../../state/answers.ts';
import { useScene } from '../../state/scene.ts';
import { ClassKey } from './ClassKey.tsx';
import { Grid } from './Grid.tsx';
import { PictureMap } from './PictureMap.tsx';

const FILTERS = ['with_class', 'with_topic', 'with_tag', 'with_user'] as const;
const HEIGHT = 400;
const KEY_HEIGHT = 44;
/** Of a menu. */
const MOST_OPTIONS = 500;

function Menu({
  label,
  name,
  options,
}: {
  label: string;
  name: 'with_class' | 'with_topic';
  options: [string, string][];
}) {
  const { update, route } = useScene();
  if (options.length === 0) return null;
  return (
    <label class="stacked">
      {label}
      <select
        value={route[name] ?? ''}
        onChange={(event) => update(parseChanges({ [name]: event.currentTarget.value || undefined }))}
      >
        <option value="">any</option>
        {options.slice(0, MOST_OPTIONS).map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}

function Filtered({ gallery }: { gallery: Gallery }) {
  const { stepsModel, update, route } = useScene();
  const { with_class = null, with_topic: topic = null, with_tag: tag = null, with_user: user = null } = route;
  const about = { model: stepsModel };
  const filtered = useAnswer('filter', { class: with_class, topic, tag, user }, { about });
  const map = useAnswer('imageMap', {}, { background: true });
  const topics = useAnswer('topicNames', {}, { about }).value?.labels ?? [];
  const box = (label: string, among: 'tags' | 'users', name: 'with_tag' | 'with_user') => (
    <SearchBox
      label={label}
      among={among}
      placeholder="any"
      value={route[name] ?? ''}
      onChoose={(text) => update({ [name]: text || undefined })}
    />
  );
  const images = filtered.value?.images ?? [];
  const positions = map.value?.positions.length === 2 * gallery.names.length ? map.value.positions : undefined;
  return (
    <>
      <div class="row filters">
        <Menu
          label="Class"
          name="with_class"
          options={gallery.classes.map(([name, size]) => [name, `${name} (${count(size)})`])}
        />
        <Menu
          label="Topic"
          name="with_topic"
          options={topics.map((label, at) => [`${at + 1}`, `${at + 1} ${label}`])}
        />
        {box('Tag', 'tags', 'with_tag')}
        {box('User', 'users', 'with_user')}
        <output>
          {count(images.length)} of {plural(gallery.names.length, 'picture')}
        </output>
        {FILTERS.some((name) => route[name] !== undefined) && (
          <button type="button" class="link" onClick={() => update(unset(...FILTERS))}>
            Show all
          </button>
        )}
      </div>
      {filtered.refusal && <p class="note">{filtered.refusal}</p>}
      <div class="collection">
        {positions ? (
          <div>
            <PictureMap
              gallery={gallery}
              positions={positions}
              images={images}
              height={gallery.classes.length > 0 ? HEIGHT - KEY_HEIGHT : HEIGHT}
            />
            <ClassKey gallery={gallery} images={images} />
          </div>
        ) : (
          <p class="waiting">{map.refusal ?? 'Laying out the map…'}</p>
        )}
        <Grid gallery={gallery} images={images} height={HEIGHT} />
      </div>
      <p class="hint">
        Pictures lie near those that{' '}
        {map.value?.isByDescriptors === false ? 'have the same tags' : 'look alike to the model'}. Zoom in to see more
        of them. The grid starts with the most tagged. Select any to open it.
      </p>
    </>
  );
}

export function Collection() {
  return (
    <Exhibit name="collection" title="The collection">
      <Answer to={useAnswer('gallery', {})}>{(gallery) => <Filtered gallery={gallery} />}</Answer>
    </Exhibit>
  );
}
