/** What a teacher can do: play, write and present lessons, and run the class exercise. */

import { useState } from 'preact/hooks';
import { Dialog } from '../components/Dialog.tsx';
import { plural } from '../components/format.ts';
import { BUILT_IN_LESSONS } from '../lesson/builtIn.ts';
import { linked } from '../lesson/linked.ts';
import { assignmentOf, type Lesson, packLesson } from '../route/lesson.ts';
import { notify } from '../state/activity.ts';
import { page, tab, tables } from '../state/page.ts';
import { createDraft, draftsIn, editDraft } from '../workspace/drafts.ts';
import { openStory } from '../workspace/navigation.ts';
import { remove } from '../workspace/workspace.ts';
import { Classroom } from './Classroom.tsx';
import { dialog, showDialog } from './dialog.ts';
import { Homework } from './Homework.tsx';
import { play, Stops } from './Stops.tsx';

interface Offered {
  lesson: Lesson;
  /** Its value of the fragment's `lesson`. */
  link: string;
  /** Only the reader's own drafts have an id. */
  id?: string;
}

const keyOf = ({ id, link }: Offered) => id ?? link;

function removeDraft(id: string, title: string): void {
  const undo = tab.dispatch((workspace) => remove(workspace, 'lesson', id));
  showDialog();
  notify({ kind: 'info', text: `“${title}” is removed.`, key: id, undo: () => tab.dispatch(undo) });
}

/** Opens a draft in the editor. Without an id, it makes a new draft of the lesson. */
function write(lesson: Lesson, id?: string): void {
  page.update({ tour: undefined });
  tab.dispatch((workspace) => (id ? editDraft(workspace, id) : createDraft(workspace, lesson)));
  showDialog(lesson.stops.length > 0 ? 'stops' : undefined);
}

const fillScreen = () => document.documentElement.requestFullscreen?.().catch(() => 'It fills the window instead.');

function present(step: 'push' | 'replace'): void {
  showDialog();
  page.update({ stage: 'present' }, step);
  fillScreen();
}

function StoryRow() {
  const open = (stage?: 'present') => {
    showDialog();
    tab.dispatch((workspace) => openStory(workspace, 'start', stage), 'push');
    if (stage) fillScreen();
  };
  return (
    <li class="row">
      <span class="grow">
        The story <small>about ten minutes</small>
      </span>
      <button type="button" class="small" aria-label="Read: The story" onClick={() => open()}>
        Read
      </button>
      <button type="button" class="small" aria-label="Present: The story" onClick={() => open('present')}>
        Present
      </button>
    </li>
  );
}

function Row({ lesson, link, id, onCollect }: Offered & { onCollect(): void }) {
  const button = (text: string, onClick: () => void) => (
    <button type="button" class="small" aria-label={`${text}: ${lesson.title}`} onClick={onClick}>
      {text}
    </button>
  );
  return (
    <li class="row">
      <span class="grow">
        {lesson.title} <small>{plural(lesson.stops.length, 'stop')}</small>
      </span>
      {assignmentOf(lesson) && button('Set and collect', onCollect)}
      {lesson.stops.length > 0 && button('Play', () => play(link))}
      {lesson.stops.length > 0 &&
        button('Present', () => {
          play(link);
          present('replace');
        })}
      {id
        ? button('Edit', () => write(lesson, id))
        : button('Edit a copy', () => write({ ...lesson, title: `${lesson.title} (copy)` }))}
      {id && button('Remove', () => removeDraft(id, lesson.title))}
    </li>
  );
}

function Menu() {
  const [collecting, setCollecting] = useState<string>();
  const offered: Offered[] = [
    ...[...BUILT_IN_LESSONS].map(([link, lesson]) => ({ link, lesson })),
    ...draftsIn(tables.value).map((lesson) => ({ id: lesson.id, lesson, link: packLesson(lesson) })),
  ];
  const [{ lesson }, link = ''] = [linked.value, page.route.lesson];
  if (lesson && offered.every((one) => one.link !== link)) offered.unshift({ lesson, link });
  const chosen = offered.find((one) => keyOf(one) === collecting);
  const assignment = chosen && assignmentOf(chosen.lesson);
  if (assignment) return <Homework assignment={assignment} link={chosen.link} />;
  return (
    <Dialog title="Teach with it" onClose={() => showDialog()}>
      <h3>Lessons</h3>
      <ul class="stops">
        <StoryRow />
        {offered.map((one) => (
          <Row key={keyOf(one)} {...one} onCollect={() => setCollecting(keyOf(one))} />
        ))}
      </ul>
      <button type="button" onClick={() => write({ title: 'My lesson', stops: [] })}>
        Write a lesson
      </button>
      <h3>In the room</h3>
      <div class="row">
        <button type="button" onClick={() => present('push')}>
          Present this view
        </button>
        <button type="button" onClick={() => showDialog('class')}>
          Class exercise
        </button>
      </div>
      <p class="hint">
        Presenting shows one large figure at a time, with its dials, and the arrow keys or a clicker move to the next.
        In the exercise, students tag pictures on their phones, and you model the class.
      </p>
    </Dialog>
  );
}

export default function Teach() {
  const Shown = dialog.value && { menu: Menu, stops: Stops, class: Classroom }[dialog.value];
  return Shown ? <Shown /> : null;
}
