import { useState } from 'preact/hooks';
import { Answer } from '../../components/Answer.tsx';
import { count } from '../../components/format.ts';
import { Picture, Thumbnail } from '../../components/Picture.tsx';
import { SearchBox } from '../../components/SearchBox.tsx';
import { Term } from '../../components/Term.tsx';
import type { Edit } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { addTags, takeBackEdits } from '../../state/editing.ts';
import { catalogue, useScene } from '../../state/scene.ts';
import { editKey } from '../../workspace/edits.ts';
import { useList } from './Ranking.tsx';
import { Thin } from './Thin.tsx';

const YOU = 'you (new)';
const isYours = (edit: Edit): edit is Extract<Edit, { kind: 'add' }> => edit.kind === 'add' && edit.user === YOU;

function Tagger({ image }: { image: string }) {
  const scene = useScene();
  const [model, setModel] = useState('tfc');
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
            placeholder="type, then Enter"
            waitsForEnter
            onChoose={add}
          />
          <label class="stacked">
            or one suggested by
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
        </div>
        {refusal && (
          <p class="note" role="alert">
            Not added. {refusal}
          </p>
        )}
        <Answer to={suggestions}>
          {({ tags }) => (
            <div class="chips" data-testid="suggestions">
              {tags.map((tag) => (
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

/** The list again, here where the tagging happens. */
function YourList() {
  return (
    <Answer to={useList()}>
      {({ user, items, empty, thin }) =>
        user === YOU && (
          <>
            <h3>Recommended for you</h3>
            {empty && <p class="note">Nothing yet. {empty.reason}</p>}
            {!empty && <Thin pictures={thin} />}
            <span class="picture-row large">
              {items.map(({ image }) => (
                <Picture key={image.name} image={image} />
              ))}
            </span>
          </>
        )
      }
    </Answer>
  );
}

export default function BeAUser() {
  const scene = useScene();
  const { edits, route, update } = scene;
  const [text, setText] = useState('');
  const pictures = useAnswer('search', { among: 'images', text, limit: 24 });
  const chosen = route.tagging ?? pictures.value?.found[0]?.name;
  const search = (typed: string) => {
    setText(typed);
    update({ tagging: undefined }, 'replace');
  };
  const yours = edits.filter(isYours);
  return (
    <div class="be-a-user">
      <p class="hint">
        You start with no history: a <Term of="cold start" />. Each tag that you give is added to the data, and all
        three steps run again.
      </p>
      <label class="stacked">
        Find a picture
        <input type="search" value={text} onInput={(event) => search(event.currentTarget.value)} />
      </label>
      <Answer to={pictures}>
        {({ found, total }) => (
          <>
            <div class="picker">
              {found.map(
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
            </div>
            <p class="hint">
              {count(found.length)} of {count(total)} shown
            </p>
          </>
        )}
      </Answer>
      {chosen && <Tagger key={chosen} image={chosen} />}
      {yours.length > 0 && (
        <>
          <h3>Your tags</h3>
          <div class="chips">
            {yours.map((edit) => (
              <button
                key={editKey(edit)}
                type="button"
                class="chip"
                title="Remove"
                onClick={() =>
                  takeBackEdits(
                    scene,
                    (all) => all.filter((other) => editKey(other) === editKey(edit)),
                    `Removed “${edit.tag}” from ${edit.image}.`,
                  )
                }
              >
                “{edit.tag}” on {edit.image} ✕
              </button>
            ))}
          </div>
          <YourList />
        </>
      )}
    </div>
  );
}
