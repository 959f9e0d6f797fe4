import { useState } from 'preact/hooks';
import { fixed } from '../../components/format.ts';
import { Picture } from '../../components/Picture.tsx';
import type { ShownTriplet, TripletsView } from '../../pkg/model/tfc.js';
import { addTags, makeEdits } from '../../state/editing.ts';
import { useScene } from '../../state/scene.ts';
import { spelledAs } from '../../workspace/typed.ts';

const keyOf = ({ user, tag, image }: ShownTriplet) => JSON.stringify([user, tag, image.name]);

export function TripletEditor({ view }: { view: TripletsView }) {
  const scene = useScene();
  const [refusal, setRefusal] = useState<string>();
  const add = async (event: SubmitEvent) => {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const [user = '', tag = '', image = ''] = ['user', 'tag', 'image'].map((name) => String(form.get(name)).trim());
    const users = view.triplets.map((triplet) => triplet.user);
    if (user && tag) setRefusal(await addTags(scene, spelledAs(user, users), tag, image));
  };
  const originals = view.triplets.filter(({ source }) => !source);
  return (
    <>
      <ul class="toy-triplets" data-testid="triplets">
        {originals.map((triplet) => {
          const { user, tag, image } = triplet;
          return (
            <li key={keyOf(triplet)}>
              <b>{user}</b> “{tag}” <Picture image={image} />
              <button
                type="button"
                class="bare"
                aria-label={`Remove ${user}, ${tag}, ${image.title}`}
                disabled={originals.length === 1}
                onClick={() => makeEdits(scene, [{ kind: 'remove', user, tag, image: image.name }])}
              >
                ✕
              </button>
            </li>
          );
        })}
      </ul>
      <form class="row toy-form" onSubmit={add}>
        <input name="user" type="text" aria-label="New triplet's user" placeholder="user" required />
        <input name="tag" type="text" aria-label="New triplet's tag" placeholder="tag" required />
        <select name="image" aria-label="New triplet's picture">
          {view.images.map(({ name, title }) => (
            <option key={name} value={name}>
              {title}
            </option>
          ))}
        </select>
        <button type="submit">Add</button>
      </form>
      {refusal && (
        <p class="note" role="alert">
          Not added. {refusal}
        </p>
      )}
    </>
  );
}

export function Copies({ view }: { view: TripletsView }) {
  const copies = view.triplets.filter(({ source }) => source);
  if (copies.length === 0) return <p class="hint">Step 1 copies no triplet.</p>;
  return (
    <ul class="toy-triplets copies">
      {copies.map((copy) => (
        <li key={keyOf(copy)}>
          <b>{copy.user}</b> “{copy.tag}” {copy.source && <Picture image={copy.source} />} →{' '}
          <Picture image={copy.image} /> <small>{fixed(copy.weight)}</small>
        </li>
      ))}
    </ul>
  );
}
