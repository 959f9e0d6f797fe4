import { useLayoutEffect, useState } from 'preact/hooks';
import { attempt } from '../state/activity.ts';
import { shownOwn } from '../state/collection.ts';
import { field } from '../state/url.ts';
import { dropped } from './chosen.ts';
import { Dialog } from './Dialog.tsx';
import { filesTaker, lonePicture, pictureTaker } from './drop.ts';
import { OwnActions } from './OwnActions.tsx';
import { Picker } from './Picker.tsx';
import { QuestionDialog } from './Questions.tsx';
import { Report } from './Report.tsx';
import { asked, isReportOpen, openOrAdd, running } from './session.ts';
import { Tagging } from './Tagging.tsx';

/** Makes the whole page a place to drop files, and says so while some are held over it. */
function DropZone() {
  const [isOver, setOver] = useState(false);
  useLayoutEffect(() => {
    const controller = new AbortController();
    // Dragging one of the page's own pictures offers a file too.
    let isFromPage = false;
    const listen = (type: 'dragover' | 'dragleave' | 'drop', act: (transfer: DataTransfer) => void) => {
      const listener = (event: DragEvent) => {
        if (isFromPage || !event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        act(event.dataTransfer);
      };
      addEventListener(type, listener, controller);
    };
    const track = (event: Event) => {
      isFromPage = event.type === 'dragstart';
    };
    for (const type of ['dragstart', 'dragend']) addEventListener(type, track, controller);
    listen('dragover', () => setOver(true));
    listen('dragleave', () => setOver(false));
    listen('drop', (transfer) => {
      setOver(false);
      const picture = lonePicture(transfer);
      if (filesTaker.value) filesTaker.value([...transfer.files]);
      else if (picture && pictureTaker.value) pictureTaker.value(picture);
      else void attempt(async () => openOrAdd(await dropped(transfer)));
    });
    return () => controller.abort();
  }, []);
  const text = pictureTaker.value
    ? 'Drop one picture to try it, or a collection to open it'
    : 'Drop a folder, a zip, or tables and pictures';
  return isOver && !filesTaker.value ? <div class="drop-zone">{text}</div> : null;
}

function closeReport(): void {
  isReportOpen.value = false;
}

/** The header's controls for opening files, and the dialogs that opening leads to. */
export function OpenBar() {
  const own = shownOwn.value;
  return (
    <>
      <Picker label="Open files" testId="open-files" onChosen={openOrAdd} />
      <Picker label="Open a folder" testId="open-folder" folder onChosen={openOrAdd} />
      {running.value && (
        <button type="button" onClick={() => running.value?.abort()}>
          Stop reading
        </button>
      )}
      <OwnActions />
      <DropZone />
      {own && field('tagger') !== undefined && <Tagging key={own.id} own={own} />}
      {isReportOpen.value && own && (
        <Dialog title={`What was read from ${own.name}`} onClose={closeReport}>
          <Report own={own} />
        </Dialog>
      )}
      {asked.value && (
        <QuestionDialog
          {...asked.value}
          onClose={() => {
            asked.value = undefined;
          }}
        />
      )}
    </>
  );
}
