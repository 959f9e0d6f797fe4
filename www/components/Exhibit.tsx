import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import { DownloadError } from '../engine/packed.ts';
import { attempt } from '../state/activity.ts';
import { useScene } from '../state/scene.ts';
import type { PictureFormat } from './snapshot.ts';

export function Exports({ title, onSave }: { title: string; onSave(format: PictureFormat): Promise<void> }) {
  return (
    <span class="exports">
      {(['svg', 'png'] as const).map((format) => (
        <button
          key={format}
          type="button"
          class="link"
          aria-label={`${format.toUpperCase()} of ${title}`}
          onClick={() => attempt(() => onSave(format))}
        >
          {format.toUpperCase()}
        </button>
      ))}
    </span>
  );
}

interface Props {
  /** Its id, and its name in the fragment's `panel`. */
  name: string;
  title: string;
  class?: string;
  /** What an export needs to say, since the page says it outside the panel. */
  about?: string;
  hasOwnExports?: boolean;
  children: ComponentChildren;
}

/** A part of a view that stands by itself: it can be exported, presented or embedded. */
export function Exhibit({ name, title, class: more, about, hasOwnExports, children }: Props) {
  const { route } = useScene();
  const host = useRef<HTMLElement>(null);
  const save = async (format: PictureFormat) => {
    const { saveSnapshot } = await import('./snapshot.ts').catch((error) => {
      throw new DownloadError('This part of the page', error);
    });
    if (host.current) await saveSnapshot(host.current, `tfc-${name}`, format, about);
  };
  return (
    <section
      ref={host}
      id={name}
      class={['exhibit', more, route.panel === name && 'staged'].filter(Boolean).join(' ')}
      data-exhibit={title}
    >
      {children}
      {!hasOwnExports && <Exports title={title} onSave={save} />}
    </section>
  );
}
