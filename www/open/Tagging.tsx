/** The dialog in which people take turns to tag a collection's pictures. */
import { useState } from 'preact/hooks';
import { download } from '../components/download.ts';
import { count, plural } from '../components/format.ts';
import { Notices } from '../components/Notices.tsx';
import { withReader } from '../engine/reader.ts';
import { forget, type } from '../library/library.ts';
import type { Typed } from '../library/store.ts';
import { asEdits, moving, sheetOf, spelledAs, tagsIn, undoing } from '../library/typed.ts';
import { attempt, dismiss, type Notice, notify } from '../state/activity.ts';
import { useAnswer } from '../state/answers.ts';
import { pictureUrl, shownOwn } from '../state/collection.ts';
import { dropUnknownSelections } from '../state/editing.ts';
import { entryWith, isKept } from '../state/entries.ts';
import type { Own } from '../state/own.ts';
import { type Changes, field, update } from '../state/url.ts';
import { Dialog } from './Dialog.tsx';
import { Picker } from './Picker.tsx';
import { addFiles, strays } from './session.ts';

const PAGE_SIZE = 60;

const focus = (element: HTMLElement | null) => element?.focus();
const folded = (name: string) => name.trim().normalize().replace(/\s+/g, ' ');

function close(changes: Changes = {}): void {
  update({ ...changes, tagger: undefined });
  void attempt(dropUnknownSelections);
}

function downloadCsv(own: Own, people: string[]): Promise<void> {
  const name = people.length === 1 ? `${people.join().replace(/[^\p{L}\p{N}]+/gu, '-')}-tags.csv` : 'tags.csv';
  const edits = asEdits(sheetOf(own.id).value, own);
  return attempt(async () => download(await withReader((reader) => reader.call((api) => api.addedCsv(edits))), name));
}

/** Until someone has typed, the pictures can still go to the collection that was open before. */
function Rehome({ own }: { own: Own }) {
  const { id, chosen, before } = strays.value ?? {};
  if (id !== own.id || !chosen || !before || !entryWith(before.id)) return null;
  const move = async () => {
    await addFiles(chosen, before);
    const entry = entryWith(own.id);
    if (entry && shownOwn.value?.id !== own.id) await attempt(() => forget(entry, () => {}));
  };
  return (
    <button type="button" onClick={move}>
      Add the pictures to {before.name}
    </button>
  );
}

/** Mends a misspelt name, also where the right one has tags already. */
function Rename({ user, onRename }: { user: string; onRename(name: string): void }) {
  const [isOpen, setOpen] = useState(false);
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const name = folded(String(new FormData(event.currentTarget as HTMLFormElement).get('name')));
    setOpen(false);
    if (name && name !== user) onRename(name);
  };
  if (!isOpen) {
    return (
      <button type="button" class="link" onClick={() => setOpen(true)}>
        Misspelt? Rename {user}
      </button>
    );
  }
  return (
    <form class="row" onSubmit={submit}>
      <input
        ref={focus}
        name="name"
        type="text"
        aria-label={`New name for ${user}`}
        defaultValue={user}
        maxLength={100}
      />
      <button type="submit">Rename</button>
    </form>
  );
}

export function Tagging({ own }: { own: Own }) {
  const [name, setName] = useState(field('tagger') ?? '');
  const [shown, setShown] = useState(PAGE_SIZE);
  const images = new Set(own.pictured.map((picture) => picture.name));
  const sheet = sheetOf(own.id).value;
  const filled = sheet.filter(({ image, text }) => images.has(image) && tagsIn(text).length > 0);
  const people = [...new Set(filled.map((one) => one.user))];
  const user = spelledAs(folded(name), people);
  const texts = new Map(sheet.filter((one) => one.user === user).map(({ image, text }) => [image, text]));
  const taggedBy = (person: string) => filled.filter((one) => one.user === person).length;

  const [editing, setEditing] = useState<string>();
  // A tag that is half typed may look like a stop word.
  const finished = [...texts].flatMap(([image, text]) => (image === editing ? [] : tagsIn(text)));
  const refusals = useAnswer('spelling', { tags: [...new Set(finished)] }, { unobtrusive: true }).value?.refusals;

  const become = (person: string) => {
    setName(person);
    update({ tagger: person }, 'replace');
  };
  const write = (changes: Typed[]) => {
    type(own.id, changes);
    update({ tagger: user }, 'replace');
  };
  const rename = (to: string) => {
    const changes = moving(sheet, (one) => (one.user === user ? { ...one, user: to } : one));
    const earlier = undoing(sheet, changes);
    const undo = async () => {
      type(own.id, earlier);
      become(user);
    };
    type(own.id, changes);
    become(to);
    const notice: Notice = { kind: 'info', text: `The tags of ${user} are now those of ${to}.`, about: own.id, undo };
    notify(notice);
    // Undo puts back whole boxes, which is right only until one of them changes.
    const renamed = sheetOf(own.id).value;
    const stop = sheetOf(own.id).subscribe((now) => {
      if (now === renamed) return;
      dismiss(notice);
      stop();
    });
  };
  return (
    <Dialog title={`Tag ${plural(own.pictured.length, 'picture')}`} onClose={() => close()} wide>
      <p>
        Give your name, then type tags with commas between them. The next person gives another name.{' '}
        {isKept(own.id) ? 'This browser keeps all as it is typed.' : 'This browser is not keeping them.'}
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
        {people.includes(user) && (
          <Rename
            key={`rename ${user}`}
            user={user}
            onRename={(to) =>
              rename(
                spelledAs(
                  to,
                  people.filter((other) => other !== user),
                ),
              )
            }
          />
        )}
        <span class="spacer" />
        <Picker label="Add pictures or tables" testId="add-tags" onChosen={(chosen) => addFiles(chosen, own)} />
        {sheet.length === 0 && <Rehome own={own} />}
      </div>
      <Notices />
      <ul class="tagging">
        {own.pictured.slice(0, shown).map(({ name: image, path }) => (
          <li key={path}>
            <label>
              <img class="picture" src={pictureUrl(path)} alt="" loading="lazy" />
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
                onInput={(event) => write([{ user, image, text: event.currentTarget.value }])}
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
        <button type="button" disabled={people.length === 0} onClick={() => downloadCsv(own, people)}>
          Download the CSV
        </button>
        {shown < own.pictured.length && (
          <button type="button" onClick={() => setShown(shown + PAGE_SIZE)}>
            Show more pictures
          </button>
        )}
        <small role="status">
          {user === ''
            ? 'Give your name to begin.'
            : `${user} has tagged ${count(taggedBy(user))} of ${count(own.pictured.length)}.`}{' '}
          {refusals?.[0]}
        </small>
      </div>
    </Dialog>
  );
}
