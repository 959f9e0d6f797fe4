/** The class exercise as a student sees it, on a phone. */

import { Answer } from '../../components/Answer.tsx';
import { CopyBox } from '../../components/CopyBox.tsx';
import { download } from '../../components/download.ts';
import { plural } from '../../components/format.ts';
import { PictureRow } from '../../components/Picture.tsx';
import { Rename } from '../../components/Rename.tsx';
import { UNEDITED, useAnswer } from '../../state/answers.ts';
import { page, tab, tables } from '../../state/page.ts';
import { inWords } from '../../state/words.ts';
import {
  changeTags,
  changeWork,
  currentStudent,
  enrol,
  passDevice,
  studentsOn,
  tagsGiven,
} from '../../workspace/classroom.ts';
import { CHAT_LIMIT, handInText } from '../../workspace/handIn.ts';
import type { HandIn } from '../../workspace/tables.ts';
import { remove } from '../../workspace/workspace.ts';
import { Thin } from '../recommend/Thin.tsx';
import { handInFile } from './file.ts';
import { NAME_LENGTH, NameForm } from './NameForm.tsx';
import { Tagger } from './Tagger.tsx';
import './class.css';

/** Everyone gets the same pictures, so that tastes can meet. */
const PICTURES = 48;

function CorrectName({ work: { id, name } }: { work: HandIn }) {
  const rename = (name: string) => tab.dispatch((workspace) => changeWork(workspace, id, () => ({ name })));
  return <Rename name={name} maxLength={NAME_LENGTH} onRename={rename} />;
}

interface Props {
  data: string;
  work: HandIn;
}

function Welcome({ data }: { data: string }) {
  const start = (name: string) => {
    tab.dispatch((workspace) => enrol(workspace, data, name));
    page.update({ turn: undefined });
  };
  return (
    <>
      <h1>Tag some pictures</h1>
      <p>
        Tag those that you like, and skip the rest. You then get recommendations of your own. Nothing leaves this device
        until you hand in.
      </p>
      <NameForm
        onStart={start}
        earlier={studentsOn(tables.value, data).map(({ id, name, tagged }) => ({
          id,
          name,
          summary: plural(tagged.length, 'picture'),
          resume: (workspace) => passDevice(workspace, data, id),
          remove: (workspace) => remove(workspace, 'student', id),
        }))}
      />
    </>
  );
}

function Tagging({ work }: Props) {
  const found = useAnswer('search', { among: 'images', text: '', limit: PICTURES }).value?.found ?? [];
  const index = Math.min(found.length, page.route.turn) - 1;
  const image = found[index]?.image;
  if (!image) return null;
  const given = tagsGiven(work, image.name);
  const change = (how: (tags: string[]) => string[]) =>
    tab.dispatch((workspace) => changeTags(workspace, work.id, image.name, how));
  const turnTo = (turn: number) => page.update({ turn });
  return (
    <>
      <h1>
        Picture {index + 1} of {found.length}{' '}
        <small>
          {work.name}, you have tagged {work.tagged.length}
        </small>
      </h1>
      <Tagger key={image.name} image={image} given={given} onChange={change} />
      <div class="row moves">
        <button type="button" disabled={index === 0} onClick={() => turnTo(index)}>
          Back
        </button>
        <button type="button" class="primary" disabled={index === found.length - 1} onClick={() => turnTo(index + 2)}>
          {given.length > 0 ? 'Next' : 'Skip'}
        </button>
      </div>
      <button type="button" disabled={work.tagged.length === 0} onClick={() => page.update({ finished: true })}>
        See my recommendations, and hand in
      </button>
      <CorrectName work={work} />
    </>
  );
}

async function shareFile(work: HandIn): Promise<void> {
  const file = handInFile(work);
  const save = () => download(file, file.name);
  if (!navigator.canShare?.({ files: [file] })) return save();
  await navigator.share({ files: [file] }).catch((error: Error) => error.name === 'AbortError' || save());
}

function Finished({ data, work }: Props) {
  // The suffix keeps the student apart from the data's own users.
  const user = `${work.name} (you)`;
  const query = { user, tag: null };
  const own = work.tagged.flatMap(([image, tags]) => tags.map((tag) => ({ kind: 'add' as const, user, tag, image })));
  const list = useAnswer(
    'recommend',
    { query, model: null, hide: 'tagged', top: 6 },
    { about: { edits: [...page.edits, ...own] } },
  );
  const text = handInText(work);
  const fitsChat = text.length <= CHAT_LIMIT;
  const leave = () => {
    tab.dispatch((workspace) => passDevice(workspace, data));
    page.update({ finished: undefined, turn: undefined });
  };
  return (
    <>
      <h1>For you, {work.name}</h1>
      <Answer to={list}>
        {({ items, empty, thin }) => (
          <div data-testid="yours">
            {empty ? <p class="note">Nothing yet. {inWords(empty.reason)}</p> : <Thin pictures={thin} />}
            <PictureRow images={items.filter(({ weak }) => !weak).map(({ image }) => image)} />
          </div>
        )}
      </Answer>
      <h2>Hand in your {plural(work.tagged.length, 'picture')}</h2>
      {fitsChat && <CopyBox label="Your hand-in" action="Copy" text={text} />}
      <button type="button" class={fitsChat ? undefined : 'primary'} onClick={() => shareFile(work)}>
        Send it as a file
      </button>
      <p class="hint">
        {fitsChat
          ? 'Paste it into the class chat, or send the file.'
          : 'It is too long for a chat message, so send the file.'}{' '}
        It holds your name and tags. If you hand in again, only the latest counts.
      </p>
      <button type="button" onClick={() => page.update({ finished: undefined })}>
        Tag more pictures
      </button>
      <CorrectName work={work} />
      <button type="button" class="link" onClick={leave}>
        Pass this device to someone else
      </button>
    </>
  );
}

export default function Student() {
  const offer = useAnswer('experiments', {}, { about: UNEDITED });
  const screen = ({ fingerprint: data }: { fingerprint: string }) => {
    const work = currentStudent(tables.value, data);
    if (!work) return <Welcome data={data} />;
    const Screen = page.route.finished && work.tagged.length > 0 ? Finished : Tagging;
    return <Screen data={data} work={work} />;
  };
  return (
    <div class="student">
      <Answer to={offer}>{screen}</Answer>
    </div>
  );
}
