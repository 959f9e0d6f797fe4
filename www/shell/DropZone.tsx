import { useLayoutEffect, useState } from 'preact/hooks';
import { dropped } from '../import/chosen.ts';
import { filesTaker, openOrAdd } from '../import/importing.ts';
import { attempt } from '../state/activity.ts';
import { page, tab } from '../state/page.ts';
import { tryPicture } from '../views/recommend/tried.ts';
import { hasTags } from '../workspace/library.ts';

function lonePicture({ files }: DataTransfer): File | undefined {
  const [file] = files;
  const isPicture = file?.type.startsWith('image/') || /\.hei[cf]$/i.test(file?.name ?? '');
  return files.length === 1 && isPicture ? file : undefined;
}

/** A lone picture is tried on the model, unless it is one more for people to tag. */
function canTryPicture(): boolean {
  const { collection, route } = page;
  if (!collection || route.tagger !== undefined || route.view === 'class') return false;
  return collection.content?.pictures.length !== 0 && hasTags(tab.workspace.peek(), collection.id);
}

function drop(transfer: DataTransfer): void {
  const picture = lonePicture(transfer);
  const take = filesTaker.value;
  if (take) void attempt(async () => take((await dropped(transfer)).files as File[]));
  else if (picture && canTryPicture()) {
    page.update({ story: undefined, view: 'recommend', open: [...page.route.open, 'try'] });
    void tryPicture(picture);
  } else void attempt(async () => openOrAdd(await dropped(transfer)));
}

/** Makes the whole page a place to drop files, and says so while some are held over it. */
export function DropZone() {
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
      drop(transfer);
    });
    return () => controller.abort();
  }, []);
  if (!isOver || filesTaker.value) return null;
  return (
    <div class="drop-zone">
      {canTryPicture()
        ? 'Drop one picture to try it, or a collection to open it'
        : 'Drop a folder, a zip, or tables and pictures'}
    </div>
  );
}
