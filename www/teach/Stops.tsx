/** The editor of a lesson's stops. */
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Dialog } from '../components/Dialog.tsx';
import { saveProject } from '../import/project.ts';
import { NUMBERS } from '../lesson/Caption.tsx';
import { isWithinLimit, packLesson, type Stop } from '../route/lesson.ts';
import { isKept, page, tab, tables } from '../state/page.ts';
import { figureNamedBy, useFigures } from '../views/figures.ts';
import { changeStop, type Draft, type DraftStop, moveStop, openDraft } from '../workspace/drafts.ts';
import { startLesson } from '../workspace/playing.ts';
import { put, type Reducer, remove } from '../workspace/workspace.ts';
import { captureView, panelsOnScreen } from './capture.ts';
import { showDialog } from './dialog.ts';
import { LessonLink } from './links.tsx';

const TEXTS = [
  ['caption', 'Caption'],
  ['question', 'Question, if any'],
  ['answer', 'Its answer, which is shown folded'],
] as const;

function Fields({ stop, onChange }: { stop: Stop; onChange(changes: Partial<Stop>): void }) {
  const first = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => void requestAnimationFrame(() => first.current?.focus()), []);
  const panels = panelsOnScreen();
  const isOnScreen = panels.some(([id]) => id === stop.state.panel);
  const figures = useFigures(stop.state) ?? {};
  const replaceView = () =>
    onChange({ needs: undefined, ...captureView(isOnScreen ? stop.state.panel : panels[0]?.[0]) });
  return (
    <div class="stop-fields">
      <label class="stacked">
        Title
        <input type="text" value={stop.title} onInput={(event) => onChange({ title: event.currentTarget.value })} />
      </label>
      {TEXTS.map(([name, label]) => (
        <label key={name} class="stacked">
          {label}
          <textarea
            ref={name === 'caption' ? first : undefined}
            rows={name === 'caption' ? 3 : 1}
            value={stop[name] ?? ''}
            onInput={(event) => onChange({ [name]: event.currentTarget.value })}
          />
        </label>
      ))}
      {stop.question?.trim() && (
        <label>
          <input
            type="checkbox"
            checked={!!stop.isHomework}
            onChange={(event) => onChange({ isHomework: event.currentTarget.checked })}
          />{' '}
          Set it as homework: students predict before they see the figure, and hand in their answers
        </label>
      )}
      <div class="row">
        {Object.keys(figures).length > 1 && (
          <label class="stacked">
            Its figure
            <select
              value={figureNamedBy(stop.state, figures)}
              onChange={(event) => onChange({ state: { ...stop.state, panel: event.currentTarget.value } })}
            >
              {Object.entries(figures).map(([id, { title }]) => (
                <option key={id} value={id}>
                  {title}
                </option>
              ))}
            </select>
          </label>
        )}
        <button type="button" onClick={replaceView}>
          Replace its view with the one on screen
        </button>
      </div>
    </div>
  );
}

export function play(lesson: string | undefined): void {
  showDialog();
  tab.dispatch((workspace) => startLesson(workspace, lesson), 'push');
}

function StopList({ draft: { id: owner, stops } }: { draft: Draft }) {
  const [opened, setOpened] = useState(stops.at(-1)?.caption === '' ? stops.at(-1)?.id : undefined);
  const [removals, setRemovals] = useState<{ stop: DraftStop; undo: Reducer }[]>([]);
  // A browser takes the focus from an element that is moved.
  const moved = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    moved.current?.focus();
    moved.current = null;
  });
  const row = (stop: DraftStop, index: number) => {
    const move = (label: string, text: string, direction: -1 | 1) => (
      <button
        type="button"
        class="small"
        aria-label={`${label} stop ${index + 1}`}
        aria-disabled={!stops[index + direction]}
        onClick={({ currentTarget }) => {
          moved.current = currentTarget;
          tab.dispatch((workspace) => moveStop(workspace, owner, stop.id, direction));
        }}
      >
        {text}
      </button>
    );
    const removeStop = () =>
      setRemovals([
        { stop, undo: tab.dispatch((workspace) => remove(workspace, 'stop', owner, stop.id)) },
        ...removals,
      ]);
    const isOpen = stop.id === opened;
    return (
      <li key={stop.id}>
        <div class="row">
          <button
            type="button"
            class="link grow"
            aria-expanded={isOpen}
            onClick={() => setOpened(isOpen ? undefined : stop.id)}
          >
            {index + 1}. {stop.title}
          </button>
          {move('Move up', '↑', -1)}
          {move('Move down', '↓', 1)}
          <button type="button" class="small" aria-label={`Remove stop ${index + 1}`} onClick={removeStop}>
            Remove
          </button>
        </div>
        {isOpen && (
          <Fields
            stop={stop}
            onChange={(changes) => tab.dispatch((workspace) => changeStop(workspace, owner, stop.id, changes))}
          />
        )}
      </li>
    );
  };
  return (
    <>
      <ol class="stops">{stops.map(row)}</ol>
      <div class="row">
        {removals.map((removal) => (
          <button
            key={removal.stop.id}
            type="button"
            class="link"
            onClick={() => {
              tab.dispatch(removal.undo);
              setRemovals(removals.filter((other) => other !== removal));
            }}
          >
            Put “{removal.stop.title}” back
          </button>
        ))}
      </div>
    </>
  );
}

function Editor({ draft }: { draft: Draft }) {
  const { id, title, stops } = draft;
  const sources = [...new Set(stops.flatMap(({ madeOn }) => madeOn ?? []))];
  const lesson = packLesson(draft);
  return (
    <>
      <label class="stacked">
        The lesson’s title
        <input
          type="text"
          value={title}
          onInput={({ currentTarget: { value } }) =>
            tab.dispatch((workspace) => put(workspace, 'lesson', id, '', { title: value }))
          }
        />
      </label>
      <StopList draft={draft} />
      {sources.length > 1 && (
        <p class="note">
          These stops were made on different collections: {sources.join(', ')}. A lesson plays all its stops on the one
          that is open.
        </p>
      )}
      <p class="hint">
        {stops.length === 0 && 'Close this, set up a view, and choose “Add this view as a stop”. '}
        {isKept(id) ? 'Everything is kept as you type.' : 'This browser is not keeping the lesson, so copy its link.'} A
        caption can quote the live model, with{' '}
        {[...NUMBERS.keys()]
          .slice(0, 9)
          .map((name) => `{{${name}}}`)
          .join(' ')}
        .
      </p>
      {stops.length > 0 && (
        <>
          <div class="row">
            <button type="button" onClick={() => play(lesson)}>
              Play it
            </button>
            {page.collection?.content && isWithinLimit(draft) && (
              <button type="button" onClick={() => saveProject({ lesson })}>
                Save it in a project file
              </button>
            )}
          </div>
          <LessonLink lesson={draft} link={lesson} />
        </>
      )}
    </>
  );
}

export function Stops() {
  const draft = openDraft(tables.value);
  if (!draft) return null;
  return (
    <Dialog title="Your lesson" onClose={() => showDialog()}>
      <Editor key={draft.id} draft={draft} />
    </Dialog>
  );
}
