import type { ComponentChildren } from 'preact';
import { useId, useState } from 'preact/hooks';
import { GLOSSARY } from './glossary.ts';

const TIP_WIDTH = 300;

/** Text that shows a note on hover or focus. Escape puts the note away. */
export function Tip({ note, children }: { note: string; children: ComponentChildren }) {
  const id = useId();
  const [place, setPlace] = useState<Record<string, string>>();
  const show = (event: Event) => {
    const box = (event.currentTarget as HTMLElement).getBoundingClientRect();
    const left = `${Math.max(8, Math.min(box.left, innerWidth - TIP_WIDTH - 8))}px`;
    setPlace(
      box.bottom > innerHeight - 160
        ? { left, bottom: `${innerHeight - box.top}px` }
        : { left, top: `${box.bottom}px` },
    );
  };
  const hide = () => setPlace(undefined);
  return (
    <span onPointerLeave={(event) => event.pointerType === 'mouse' && hide()}>
      <button
        type="button"
        class="term"
        aria-describedby={place && id}
        onPointerEnter={show}
        onFocus={show}
        onClick={show}
        onBlur={hide}
        onKeyDown={(event) => event.key === 'Escape' && hide()}
      >
        {children}
      </button>
      {place && (
        <span class="tip" id={id} role="tooltip" style={place}>
          {note}
        </span>
      )}
    </span>
  );
}

/** A word of the glossary. */
export function Term({ of, children }: { of: keyof typeof GLOSSARY; children?: ComponentChildren }) {
  return <Tip note={GLOSSARY[of]}>{children ?? of}</Tip>;
}
