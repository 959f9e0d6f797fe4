/** The class exercise as the teacher sees it: the link to join, who is in, and the model of them. */

import { useState } from 'preact/hooks';
import { encode } from 'uqr';
import { CopyBox } from '../components/CopyBox.tsx';
import { Dialog } from '../components/Dialog.tsx';
import { plural } from '../components/format.ts';
import { beginWork, messageOf } from '../state/activity.ts';
import { UNEDITED, useAnswer } from '../state/answers.ts';
import { collections, named, page, tab, tables } from '../state/page.ts';
import { handInsOf } from '../workspace/classroom.ts';
import { isBuiltIn } from '../workspace/library.ts';
import { switchTo } from '../workspace/navigation.ts';
import type { AnyHandIn } from '../workspace/tables.ts';
import { Collect, useDistinctNames, useRoster } from './Collect.tsx';
import { showDialog } from './dialog.ts';
import { DataOfLink, useLink } from './links.tsx';
import { modelClass } from './pool.ts';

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
  const students = handInsOf(tables.value, key).filter((handIn) => 'tagged' in handIn);
  const names = useDistinctNames(students);
  const roster = useRoster(key, students);
  const [status, setStatus] = useState('');
  const fingerprints = [offer?.fingerprint ?? '', ...(named.value?.fingerprints ?? [])];
  const mismatch = (handIn: AnyHandIn) => {
    if ('answers' in handIn) return `answered the assignment “${handIn.title}”`;
    return fingerprints.some((one) => one.startsWith(handIn.data)) ? undefined : 'tagged another collection';
  };
  const model = (isAlone: boolean) => {
    setStatus('Making the collection…');
    modelClass(students, isAlone)
      .then(
        () => showDialog(),
        (error) => setStatus(messageOf(error)),
      )
      .finally(beginWork());
  };
  const link = useLink({ view: 'class' });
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
            <Collect key={key} owner={key} mismatch={mismatch} />
            <h3>3. {roster.heading}</h3>
            <ul class="chips" data-testid="students">
              {students.map((student, index) => (
                <li key={student.id} class="chip">
                  {names[index]} <small>{plural(student.tagged.length, 'picture')}</small>{' '}
                  {roster.removeButton(student, names[index])}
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
                </>
              )}
              {roster.buttons}
            </div>
            <p class="hint" role="status">
              {status || (students.length > 0 && 'Either makes a new collection, and leaves this one as it is.')}
            </p>
          </section>
        )}
      </div>
    </Dialog>
  );
}
