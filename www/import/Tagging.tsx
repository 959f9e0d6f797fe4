/** The dialog in which people take turns to tag a collection's pictures. */
import { useState } from 'preact/hooks';
import { Dialog } from '../components/Dialog.tsx';
import { download } from '../components/download.ts';
import { count, plural } from '../components/format.ts';
import { Notices } from '../components/Notices.tsx';
import { Rename, tidyName } from '../components/Rename.tsx';
import { type Content, typedCsv } from '../engine/files.ts';
import type { Changes } from '../route/fragment.ts';
import { attempt, notify } from '../state/activity.ts';
import { useAnswer } from '../state/answers.ts';
import { dropUnknownSelections } from '../state/editing.ts';
import { isKept, page, tab } from '../state/page.ts';
import { pictureUrl } from '../state/pictures.ts';
import { update } from '../workspace/navigation.ts';
import { renamePerson, spelledAs, type } from '../workspace/typed.ts';
import type { OpenCollection } from '../workspace/workspace.ts';
import { addTo } from './importing.ts';
import { Picker } from './Picker.tsx';

const PAGE_SIZE = 60;

function close(changes: Changes = {}): void {
  page.update({ ...changes, tagger: undefined });
  void attempt(() => dropUnknownSelections(page));
}

export function Tagging({ collection, content }: { collection: OpenCollection; content: Content }) {
  const { id } = collection;
  const { pictures } = content;
  const [name, setName] = useState(page.route.tagger ?? '');
  const [shown, setShown] = useState(PAGE_SIZE);
  const images = new Set(pictures.map((picture) => picture.name));
  const filled = page.typed.filter(({ image, text }) => images.has(image) && text.trim());
  const people = [...new Set(filled.map((box) => box.user))];
  const user = spelledAs(tidyName(name), people);
  const texts = new Map(page.typed.filter((box) => box.user === user).map(({ image, text }) => [image, text]));
  const taggedBy = (person: string) => filled.filter((box) => box.user === person).length;

  const [editing, setEditing] = useState<string>();
  // A tag that is half typed may look like a stop word.
  const finished = [...texts].flatMap(([image, text]) => (image === editing ? [] : text));
  const refusals = useAnswer('spelling', { texts: finished }, { unobtrusive: true }).value?.refusals;

  const become = (person: string) => {
    setName(person);
    page.update({ tagger: person }, 'replace');
  };
  const write = (image: string, text: string) =>
    tab.dispatch((workspace) => update(type(workspace, collection, { user, image, text }), { tagger: user }));
  const rename = (given: string) => {
    const to = spelledAs(
      given,
      people.filter((other) => other !== user),
    );
    const undoRename = tab.dispatch((workspace) => renamePerson(workspace, id, user, to));
    become(to);
    const undo = () => {
      tab.dispatch(undoRename);
      become(user);
    };
    notify({ kind: 'info', text: `The tags of ${user} are now those of ${to}.`, key: 'rename', about: id, undo });
  };
  const downloadCsv = () => {
    const file = people.length === 1 ? `${people.join().replace(/[^\p{L}\p{N}]+/gu, '-')}-tags.csv` : 'tags.csv';
    return attempt(async () => download(await typedCsv(content, filled), file));
  };
  return (
    <Dialog title={`Tag ${plural(pictures.length, 'picture')}`} onClose={() => close()} wide>
      <p>
        Give your name, then type tags with commas between them. The next person gives another name.{' '}
        {isKept(id) ? 'This browser keeps everything as it is typed.' : 'This browser is not keeping them.'}
      </p>
      <div class="row taggers">
        <label class="stacked">
          Your name
          <input
            type="text"
            autofocus={name === ''}
            autocomplete="off"
            maxLength={100}
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
            onChange={(event) => become(event.currentTarget.value)}
          />
        </label>
        {people.map((person) => (
          <button key={person} type="button" class="chip" aria-pressed={person === user} onClick={() => become(person)}>
            {person} <small>{count(taggedBy(person))}</small>
          </button>
        ))}
        {people.includes(user) && <Rename key={`rename ${user}`} name={user} maxLength={100} onRename={rename} />}
        <span class="spacer" />
        <Picker label="Add pictures or tables" testId="add-tags" onChosen={(chosen) => addTo(id, chosen)} />
      </div>
      <Notices />
      <ul class="tagging">
        {pictures.slice(0, shown).map(({ key, name: image, path }) => (
          <li key={key}>
            <label>
              <img class="picture" src={pictureUrl(collection, path)} alt="" loading="lazy" />
              <small>{image}</small>
              <input
                type="text"
                placeholder="tags"
                autocomplete="off"
                maxLength={2000}
                disabled={user === ''}
                value={texts.get(image) ?? ''}
                onFocus={() => setEditing(image)}
                onBlur={() => setEditing(undefined)}
                onInput={(event) => write(image, event.currentTarget.value)}
              />
            </label>
          </li>
        ))}
      </ul>
      <div class="row actions">
        <button
          type="button"
          class="primary"
          disabled={people.length === 0}
          onClick={() => close({ view: undefined, why: undefined })}
        >
          Model these tags
        </button>
        <button type="button" disabled={people.length === 0} onClick={downloadCsv}>
          Download the CSV
        </button>
        {shown < pictures.length && (
          <button type="button" onClick={() => setShown(shown + PAGE_SIZE)}>
            Show more pictures
          </button>
        )}
        <small role="status">
          {user === ''
            ? 'Give your name to begin.'
            : `${user} has tagged ${count(taggedBy(user))} of ${count(pictures.length)}.`}{' '}
          {refusals?.[0]}
        </small>
      </div>
    </Dialog>
  );
}
