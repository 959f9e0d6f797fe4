/** The map and the grid of all pictures, under one filter. */

import { useState } from 'preact/hooks';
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
import { useItemNoun } from './noun.ts';
import { PictureMap } from './PictureMap.tsx';

const FILTERS = ['with_class', 'with_topic', 'with_tag', 'with_user'] as const;
const HEIGHT = 450;
/** A menu offers at most this many options. */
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
  const noun = useItemNoun();
  const isFiltered = FILTERS.some((name) => route[name] !== undefined);
  const [isAsked, setAsked] = useState(false);
  const hasFilters = isAsked || isFiltered;
  return (
    <>
      <div class="row filters">
        <output>
          {isFiltered && `${count(images.length)} of `}
          {plural(gallery.names.length, noun)}
        </output>
        <button
          type="button"
          class="small"
          aria-expanded={hasFilters}
          onClick={() => {
            setAsked(!hasFilters);
            update(unset(...FILTERS));
          }}
        >
          {hasFilters ? 'Show all' : 'Filter'}
        </button>
        {hasFilters && (
          <div class="filter-boxes">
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
          </div>
        )}
      </div>
      {filtered.refusal && <p class="note">{filtered.refusal}</p>}
      <div class="collection fills">
        {positions ? (
          <div class="column">
            <PictureMap gallery={gallery} positions={positions} images={images} height={HEIGHT} />
          </div>
        ) : (
          <p class="waiting">{map.refusal ?? 'Laying out the map…'}</p>
        )}
        <div class="column">
          <Grid gallery={gallery} images={images} height={HEIGHT} />
        </div>
      </div>
      <ClassKey gallery={gallery} images={images} />
      <p class="hint">
        Nearby {noun}s {map.value?.isByDescriptors === false ? 'have the same tags' : 'look alike to the model'}. Select
        one to open it.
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
