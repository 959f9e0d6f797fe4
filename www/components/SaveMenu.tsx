import { useId, useState } from 'preact/hooks';
import { DownloadError } from '../engine/packed.ts';
import { Exports } from './Exhibit.tsx';
import type { PictureFormat } from './snapshot.ts';

async function save(panel: HTMLElement, format: PictureFormat): Promise<void> {
  const { saveSnapshot } = await import('./snapshot.ts').catch((error) => {
    throw new DownloadError('This part of the page', error);
  });
  await saveSnapshot(panel, `tfc-${panel.id}`, format, panel.dataset.about);
}

/** Offers each panel of the view as an SVG or PNG file. */
export function SaveMenu() {
  const id = useId();
  const [panels, setPanels] = useState<HTMLElement[]>([]);
  const [position, setPosition] = useState<Record<string, string>>();
  const prepare = ({ currentTarget }: { currentTarget: HTMLElement }) => {
    const { bottom, right } = currentTarget.getBoundingClientRect();
    setPosition({ top: `${bottom + scrollY + 4}px`, right: `${document.documentElement.clientWidth - right}px` });
    setPanels([...document.querySelectorAll<HTMLElement>('[data-exhibit]:not([data-own-exports])')]);
  };
  return (
    <>
      <button type="button" class="small save-figure" popovertarget={id} onClick={prepare}>
        Save figure
      </button>
      <ul id={id} class="save-menu" popover="auto" style={position}>
        {panels.map((panel) => (
          <li key={panel.id}>
            {panel.dataset.exhibit}
            <Exports
              title={panel.dataset.exhibit ?? ''}
              onSave={(format) => {
                document.getElementById(id)?.hidePopover();
                return save(panel, format);
              }}
            />
          </li>
        ))}
        {panels.length === 0 && <li>There is no figure to save here.</li>}
      </ul>
    </>
  );
}
