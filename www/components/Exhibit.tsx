import type { ComponentChildren } from 'preact';
import { attempt } from '../state/activity.ts';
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
  return (
    <section
      id={name}
      class={more ? `exhibit ${more}` : 'exhibit'}
      data-exhibit={title}
      data-about={about}
      data-own-exports={hasOwnExports || undefined}
    >
      {children}
    </section>
  );
}
