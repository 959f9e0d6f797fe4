/** How a teacher takes in hand-ins, for the class exercise and for homework alike. */
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { plural } from '../components/format.ts';
import { filesTaker } from '../import/importing.ts';
import { Picker } from '../import/Picker.tsx';
import { beginWork, messageOf } from '../state/activity.ts';
import { UNEDITED, useAnswer } from '../state/answers.ts';
import { tab, tables } from '../state/page.ts';
import { dismissHandIns, handInsOf, isDismissed, takeHandIns } from '../workspace/classroom.ts';
import { handInsIn } from '../workspace/handIn.ts';
import type { AnyHandIn } from '../workspace/tables.ts';
import type { Reducer } from '../workspace/workspace.ts';
import { type HandInFile, readHandInFiles } from './handInFiles.ts';

/** The most files that a message names. */
const MAX_NAMED = 10;

interface Props {
  /** The owner of the rows that hold the hand-ins. */
  owner: string;
  /** Says what a student did instead, if their hand-in does not belong here. */
  mismatch(handIn: AnyHandIn): string | undefined;
}

interface Status {
  sentences: string[];
  /** The hand-ins that were left out because the teacher had removed them. */
  dismissed?: AnyHandIn[];
}

const namesOf = (handIns: { name: string }[]) => [...new Set(handIns.map(({ name }) => name))].join(', ');

function takeIn({ owner, mismatch }: Props, files: HandInFile[]): Status {
  const perFile = files.map(({ path, text }) => handInsIn(text).map((found) => ({ found, path })));
  const all = perFile.flat();
  const sound = all.flatMap(({ found }) => ('isDamaged' in found ? [] : found));
  // A student who saw that their message was cut may have sent it again.
  const damaged = all.flatMap(({ found, path }, index) => {
    if (!('isDamaged' in found)) return [];
    const isResent = all.slice(index).some((later) => later.found.name === found.name && 'id' in later.found);
    const name = found.name && path ? `${found.name} (${path})` : (found.name ?? (path || 'one without a name'));
    return isResent ? [] : { name };
  });
  const fitting = sound.filter((one) => !mismatch(one));
  const before = handInsOf(tables.value, owner).length;
  tab.dispatch((workspace) => takeHandIns(workspace, owner, fitting));
  const added = handInsOf(tables.value, owner).length - before;
  const dismissed = fitting.filter((one) => isDismissed(tables.value, owner, one));
  const blank = files.flatMap(({ path }, index) => (path && perFile[index]?.length === 0 ? path : []));
  const more = blank.length > MAX_NAMED ? ` and ${blank.length - MAX_NAMED} more` : '';
  const sentences = [
    sound.length > 0 && `Found ${plural(sound.length, 'hand-in')}, and ${plural(added, 'new student')}.`,
    all.length + blank.length === 0 && 'There is no hand-in in that. Each has “tfc2” before its code.',
    blank.length > 0 && `There is no hand-in in ${blank.slice(0, MAX_NAMED).join(', ')}${more}.`,
    damaged.length > 0 && `Cut short or damaged: ${namesOf(damaged)}. Ask them to send it again, as a file.`,
    ...[...new Set(sound.flatMap((one) => mismatch(one) ?? []))].map(
      (activity) => `Left out, since they ${activity}: ${namesOf(sound.filter((one) => mismatch(one) === activity))}.`,
    ),
    dismissed.length > 0 && `Left out, since you removed them: ${namesOf(dismissed)}.`,
  ];
  return { sentences: sentences.filter((sentence) => sentence !== false), dismissed };
}

export function Collect(props: Props) {
  const [status, setStatus] = useState<Status>({ sentences: [] });
  const latest = useRef(props);
  latest.current = props;
  const take = (files: Promise<HandInFile[]>) =>
    files
      .then((read) => takeIn(latest.current, read))
      .then(setStatus, (error) => setStatus({ sentences: [messageOf(error)] }))
      .finally(beginWork());
  const takeFiles = (files: Blob[]) => take(readHandInFiles(files));
  useLayoutEffect(() => {
    filesTaker.value = takeFiles;
    return () => {
      filesTaker.value = undefined;
    };
  }, []);
  const readmit = () => {
    tab.dispatch((workspace) => takeHandIns(workspace, props.owner, status.dismissed ?? [], true));
    setStatus({ sentences: [] });
  };
  return (
    <>
      <textarea
        rows={2}
        aria-label="Paste the whole chat here"
        placeholder="Drop their files or a zip of them on the page, or paste the whole chat here"
        onInput={({ currentTarget: box }) => {
          const text = box.value;
          box.value = '';
          // Inserted text fires an event for each line, and all but the first find the box emptied.
          if (text) void take(Promise.resolve([{ path: '', text }]));
        }}
      />
      <Picker label="Choose their files" testId="hand-ins" onChosen={({ files }) => takeFiles(files)} />
      <div role="status" class="intake">
        {status.sentences.map((sentence) => (
          <p key={sentence}>{sentence}</p>
        ))}
        {!!status.dismissed?.length && (
          <button type="button" class="link" onClick={readmit}>
            Take them in after all
          </button>
        )}
      </div>
    </>
  );
}

/** The students' names, numbered where two are the same. */
export function useDistinctNames(students: AnyHandIn[]): string[] {
  const names = students.map(({ name }) => name);
  const { value, stale } = useAnswer('studentNames', { names }, { about: UNEDITED });
  return (!stale && value) || names;
}

/** Gives the heading of the students who are in, a button that removes one, and the buttons for all of them. */
export function useRoster(owner: string, students: AnyHandIn[]) {
  const [undos, setUndos] = useState<Reducer[]>([]);
  const remove = (gone: AnyHandIn[]) =>
    setUndos([...undos, tab.dispatch((workspace) => dismissHandIns(workspace, owner, gone))]);
  const putBack = () => {
    tab.dispatch(undos.at(-1) as Reducer);
    setUndos(undos.slice(0, -1));
  };
  return {
    heading: students.length > 0 ? `${plural(students.length, 'student is', 'students are')} in` : 'Nobody is in yet',
    removeButton: (student: AnyHandIn, name = student.name) => (
      <button type="button" class="bare remove" aria-label={`Remove ${name}`} onClick={() => remove([student])}>
        ✕
      </button>
    ),
    buttons: (
      <>
        {students.length > 0 && (
          <button type="button" class="link" onClick={() => remove(students)}>
            Remove all
          </button>
        )}
        {undos.length > 0 && (
          <button type="button" class="link" onClick={putBack}>
            Undo the removal
          </button>
        )}
      </>
    ),
  };
}
