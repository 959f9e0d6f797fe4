/** The class exercise as the teacher sees it: the link to join, who is in, and the model of them. */

import { useLayoutEffect, useState } from 'preact/hooks';
import { encode } from 'uqr';
import { CopyBox } from '../components/CopyBox.tsx';
import { Dialog } from '../components/Dialog.tsx';
import { plural } from '../components/format.ts';
import { filesTaker } from '../import/importing.ts';
import { Picker } from '../import/Picker.tsx';
import { beginWork, messageOf } from '../state/activity.ts';
import { UNEDITED, useAnswer } from '../state/answers.ts';
import { collections, named, page, tab, tables } from '../state/page.ts';
import { dismissHandIns, handInsOf, takeHandIns } from '../workspace/classroom.ts';
import { isBuiltIn } from '../workspace/library.ts';
import { switchTo } from '../workspace/navigation.ts';
import type { HandIn } from '../workspace/tables.ts';
import type { Reducer } from '../workspace/workspace.ts';
import { showDialog } from './dialog.ts';
import { DataOfLink, useLink } from './links.tsx';
import { type Intake, modelClass, takeIn } from './pool.ts';

/** A chat's whole export is far smaller. */
const MOST_BYTES = 20e6;
/** A QR code of more could not be read from across a room. */
const MOST_LETTERS = 1000;

function QrCode({ text }: { text: string }) {
  const { size, data } = encode(text, { border: 3 });
  const squares = data.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')));
  return (
    <svg
      class="qr-code"
      viewBox={`0 0 ${size} ${size}`}
      role="img"
      aria-label="The link as a QR code"
      shape-rendering="crispEdges"
    >
      <rect width={size} height={size} fill="#fff" />
      <path d={squares.join('')} fill="#000" />
    </svg>
  );
}

export function Classroom() {
  const key = page.collection?.id ?? '';
  const offer = useAnswer('experiments', {}, { about: UNEDITED }).value;
  const students = handInsOf(tables.value, key);
  const names = useAnswer('studentNames', { names: students.map(({ name }) => name) }, { about: UNEDITED });
  const [status, setStatus] = useState<Intake>({ text: '' });
  const [undos, setUndos] = useState<Reducer[]>([]);
  const report = (work: () => Promise<Intake>) =>
    work()
      .then(setStatus, (error) => setStatus({ text: messageOf(error) }))
      .finally(beginWork());
  const take = (text: string) => takeIn(key, text, [offer?.fingerprint ?? '', ...(named.value?.fingerprints ?? [])]);
  const takeFiles = (files: Blob[]) =>
    report(async () => {
      if (files.some(({ size }) => size > MOST_BYTES)) throw new Error('A file of over 20 MB is no hand-in.');
      return take((await Promise.all(files.map((file) => file.text()))).join('\n'));
    });
  useLayoutEffect(() => {
    filesTaker.value = takeFiles;
    return () => {
      filesTaker.value = undefined;
    };
  }, [offer]);
  const remove = (gone: HandIn[]) =>
    setUndos([...undos, tab.dispatch((workspace) => dismissHandIns(workspace, key, gone))]);
  const putBack = () => {
    tab.dispatch(undos.at(-1) as Reducer);
    setUndos(undos.slice(0, -1));
  };
  const readmit = () => {
    tab.dispatch((workspace) => takeHandIns(workspace, key, status.dismissed ?? [], true));
    setStatus({ text: '' });
  };
  const model = (isAlone: boolean) =>
    report(async () => {
      setStatus({ text: 'Making the collection…' });
      await modelClass(students, isAlone);
      showDialog();
      return { text: '' };
    });
  const link = useLink({ view: 'class' });
  const nameAt = (index: number) => (names.stale ? undefined : names.value?.[index]) ?? students[index]?.name;
  const origin = named.value?.classOf ?? '';
  const hasOrigin = isBuiltIn(origin) || collections.value.some(({ id }) => id === origin);
  return (
    <Dialog title="Class exercise" wide onClose={() => showDialog()}>
      {hasOrigin && (
        <p class="note">
          This collection was made of a class, so what is below would start a new exercise on it.{' '}
          <button
            type="button"
            class="primary"
            onClick={() => tab.dispatch((workspace) => switchTo(workspace, origin), 'push')}
          >
            Back to that class, for late hand-ins
          </button>
        </p>
      )}
      <div class="halves">
        <section>
          <h3>1. Students open this</h3>
          {link.length <= MOST_LETTERS && <QrCode text={link} />}
          <CopyBox label="The students’ link" action="Copy link" text={link} />
          {/^(localhost|127\.|\[::1)/.test(location.hostname) && (
            <p class="note">
              This address is of your own computer, which phones can’t reach. Put the site on a web host.
            </p>
          )}
          <DataOfLink />
        </section>
        {offer && (
          <section class="hand-ins">
            <h3>2. They hand in</h3>
            <textarea
              rows={2}
              aria-label="Paste the whole chat here"
              placeholder="Paste the whole chat here, or drop their files on the page"
              onInput={({ currentTarget: box }) => {
                const text = box.value;
                box.value = '';
                // Inserted text fires an event for each line, and all but the first find the box emptied.
                if (text) void report(async () => take(text));
              }}
            />
            <Picker label="Choose their files" testId="hand-ins" onChosen={({ files }) => takeFiles(files)} />
            <p role="status">
              {status.text}{' '}
              {!!status.dismissed?.length && (
                <button type="button" class="link" onClick={readmit}>
                  Take them in after all
                </button>
              )}
            </p>
            <h3>
              3.{' '}
              {students.length > 0 ? `${plural(students.length, 'student is', 'students are')} in` : 'Nobody is in yet'}
            </h3>
            <ul class="chips" data-testid="students">
              {students.map((student, index) => (
                <li key={student.id} class="chip">
                  {nameAt(index)} <small>{plural(student.tagged.length, 'picture')}</small>{' '}
                  <button
                    type="button"
                    class="bare"
                    aria-label={`Remove ${nameAt(index)}`}
                    onClick={() => remove([student])}
                  >
                    ✕
                  </button>
                </li>
              ))}
            </ul>
            <div class="row">
              {students.length > 0 && (
                <>
                  <button type="button" class="primary" onClick={() => model(true)}>
                    Model the class alone
                  </button>
                  <button type="button" onClick={() => model(false)}>
                    Add it to this collection
                  </button>
                  <button type="button" class="link" onClick={() => remove(students)}>
                    Remove all
                  </button>
                </>
              )}
              {undos.length > 0 && (
                <button type="button" class="link" onClick={putBack}>
                  Undo the removal
                </button>
              )}
            </div>
            {students.length > 0 && <p class="hint">Either makes a new collection, and leaves this one as it is.</p>}
          </section>
        )}
      </div>
    </Dialog>
  );
}
