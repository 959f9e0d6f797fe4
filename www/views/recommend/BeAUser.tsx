import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Answer } from '../../components/Answer.tsx';
import { Picture, PictureRow, Thumbnail } from '../../components/Picture.tsx';
import { keepInSight } from '../../components/reveal.ts';
import { SearchBox } from '../../components/SearchBox.tsx';
import { useIsBoxed, useWidth } from '../../components/size.ts';
import type { Edit } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { addTags, takeBackEdits } from '../../state/editing.ts';
import { catalogue, useScene } from '../../state/scene.ts';
import { inWords } from '../../state/words.ts';
import { editKey } from '../../workspace/edits.ts';
import { useList } from './Ranking.tsx';
import { Thin } from './Thin.tsx';

const YOU = 'you (new)';
const isYours = (edit: Edit): edit is Extract<Edit, { kind: 'add' }> => edit.kind === 'add' && edit.user === YOU;

function Tagger({ image }: { image: string }) {
  const scene = useScene();
  const [model, setModel] = useState('soft');
  const isBoxed = useIsBoxed();
  const suggestions = useAnswer('suggest', { model, user: YOU, image });
  const [refusal, setRefusal] = useState<string>();
  const alongside = { user: YOU, tag: undefined, why: undefined, tagging: image };
  const add = async (tag: string) => tag && setRefusal(await addTags(scene, YOU, tag, image, alongside));
  return (
    <div class="tagger">
      {suggestions.value && <Picture image={suggestions.value.image} />}
      <div>
        <div class="row">
          <SearchBox
            label="Your tag"
            among="tags"
            value=""
            placeholder="Type and press Enter"
            waitsForEnter
            onChoose={add}
          />
          {!isBoxed && (
            <label class="stacked">
              Suggestions from
              <select value={model} onChange={(event) => setModel(event.currentTarget.value)}>
                {catalogue.value.models
                  .filter(({ suggests, family, name }) => suggests && (family !== 'published' || name === 'tfc'))
                  .map(({ name, title }) => (
                    <option key={name} value={name}>
                      {title}
                    </option>
                  ))}
              </select>
            </label>
          )}
        </div>
        {refusal && (
          <p class="note" role="alert">
            Not added. {refusal}
          </p>
        )}
        <Answer to={suggestions}>
          {({ tags }) => (
            <div class="chips" data-testid="suggestions">
              {tags.slice(0, isBoxed ? 4 : undefined).map((tag) => (
                <button key={tag} type="button" class="chip" onClick={() => add(tag)}>
                  + {tag}
                </button>
              ))}
            </div>
          )}
        </Answer>
      </div>
    </div>
  );
}

/** Repeats the list here, where the tagging happens. */
function YourList() {
  const isBoxed = useIsBoxed();
  return (
    <Answer to={useList()}>
      {({ user, items, empty, thin }) =>
        user === YOU && (
          <>
            <h3>Recommended for you {isBoxed && thin !== null && <small>It improves as you tag more.</small>}</h3>
            {empty && <p class="note">There is nothing yet. {inWords(empty.reason)}</p>}
            <PictureRow images={items.slice(0, isBoxed ? 10 : undefined).map(({ image }) => image)} />
            {!empty && !isBoxed && <Thin pictures={thin} />}
          </>
        )
      }
    </Answer>
  );
}

function YourTags() {
  const scene = useScene();
  const remove = (edit: Extract<Edit, { kind: 'add' }>) =>
    takeBackEdits(
      scene,
      (all) => all.filter((other) => editKey(other) === editKey(edit)),
      `Removed “${edit.tag}” from ${edit.image}.`,
    );
  return (
    <>
      <h3>Your tags</h3>
      <div class="chips">
        {scene.edits.filter(isYours).map((edit) => (
          <button key={editKey(edit)} type="button" class="chip" title="Remove" onClick={() => remove(edit)}>
            “{edit.tag}” on {edit.image} ✕
          </button>
        ))}
      </div>
    </>
  );
}

/** The width of a picture in the picker, with its gap. */
const PICKER_STEP = 50;

export default function BeAUser() {
  const { edits, route, update } = useScene();
  const isBoxed = useIsBoxed();
  const [host, width] = useWidth<HTMLDivElement>();
  const [text, setText] = useState('');
  const pictures = useAnswer('search', { among: 'images', text, limit: 24 });
  const chosen = route.tagging ?? pictures.value?.found[0]?.name;
  const search = (typed: string) => {
    setText(typed);
    update({ tagging: undefined }, 'replace');
  };
  const tagCount = edits.filter(isYours).length;
  const earlierCount = useRef(tagCount);
  useLayoutEffect(() => {
    const hasGrown = tagCount > earlierCount.current;
    earlierCount.current = tagCount;
    return hasGrown && !isBoxed ? keepInSight(['.your-list']) : undefined;
  }, [tagCount]);
  return (
    <div ref={host} class="be-a-user">
      <label class="stacked">
        Find a picture
        <input type="search" value={text} onInput={(event) => search(event.currentTarget.value)} />
      </label>
      <Answer to={pictures}>
        {({ found }) => (
          <div class="picker">
            {found.slice(0, Math.floor(width / PICKER_STEP)).map(
              ({ name, image }) =>
                image && (
                  <button
                    key={name}
                    type="button"
                    aria-pressed={name === chosen}
                    onClick={() => update({ tagging: name })}
                  >
                    <Thumbnail image={image} />
                  </button>
                ),
            )}
            {found.length === 0 && <p class="hint">No picture has that name.</p>}
          </div>
        )}
      </Answer>
      {chosen && <Tagger key={chosen} image={chosen} />}
      <div class="your-list">
        {tagCount > 0 ? (
          <YourList />
        ) : (
          <p class="hint">
            The model knows nothing about you yet. Tag a picture, and your recommendations will appear here.
          </p>
        )}
      </div>
      {tagCount > 0 && !isBoxed && <YourTags />}
    </div>
  );
}
