/** The reader chooses pictures, and the model recommends others. The pictures are drawn before the model has loaded. */
import type { Edit } from '../pkg/model/tfc.js';
import { useAnswer } from '../state/answers.ts';
import { builtInPictureUrl } from '../state/pictures.ts';
import { useScene } from '../state/scene.ts';

const YOU = 'you (new)';
const PICKS = 3;
const LISTED = 10;

/** Pictures of the sample, each with the tag that choosing it gives it. */
const OFFERED = Object.entries({
  fox: 'animal',
  violin: 'music',
  pizza: 'food',
  rocket: 'space',
  tulip: 'flower',
  'soccer-ball': 'sport',
  dolphin: 'sea',
  watermelon: 'fruit',
  locomotive: 'train',
  doughnut: 'sweet',
  'top-hat': 'clothing',
  castle: 'building',
});

export function Opening() {
  const { edits, update } = useScene();
  const added = edits.filter((edit) => edit.kind === 'add');
  const picks = added.map(({ image }) => image);
  const list = useAnswer(
    'recommend',
    picks.length > 0 ? { query: { user: YOU, tag: null }, model: null, hide: 'tagged', top: LISTED } : undefined,
  );
  const toggle = (image: string, tag: string) => {
    const others = added.filter((edit) => edit.image !== image);
    const picked: Edit[] = picks.includes(image) ? [] : [{ kind: 'add', user: YOU, tag, image }];
    update({ edits: [...others, ...picked].slice(-PICKS) });
  };
  const items = list.value?.items ?? [];
  const heading =
    picks.length === 0 ? 'Your recommendations appear here' : list.stale ? 'TFC is working…' : 'TFC recommends';
  return (
    <div class="opening-figure">
      <h2>
        Choose three, to give each its tag{' '}
        <small>
          {picks.length} of {PICKS}
        </small>
      </h2>
      <div class="offered">
        {OFFERED.map(([name, tag]) => (
          <button
            key={name}
            type="button"
            class="picture"
            aria-pressed={picks.includes(`${name}.webp`)}
            onClick={() => toggle(`${name}.webp`, tag)}
          >
            <img src={builtInPictureUrl(`images/${name}.webp`)} alt={name.replace('-', ' ')} />
            {picks.includes(`${name}.webp`) && <span>“{tag}”</span>}
          </button>
        ))}
      </div>
      <h2 aria-live="polite">{heading}</h2>
      <ol class={list.stale ? 'given-back stale' : 'given-back'}>
        {Array.from({ length: LISTED }, (_, index) => {
          const image = items[index]?.image;
          return (
            <li key={image?.name ?? index} data-recommendation={image?.name} aria-hidden={!image}>
              {image?.path && <img src={builtInPictureUrl(image.path)} alt={image.title} title={image.title} />}
            </li>
          );
        })}
      </ol>
    </div>
  );
}
