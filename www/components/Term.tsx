import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { GLOSSARY } from './glossary.ts';

const TIP_WIDTH = 300;

/** Text that shows a note on hover or focus. Escape puts the note away. */
export function Tip({ note, children }: { note: string; children: ComponentChildren }) {
  const id = useId();
  const [position, setPosition] = useState<Record<string, string>>();
  const show = (event: Event) => {
    const box = (event.currentTarget as HTMLElement).getBoundingClientRect();
    const left = `${Math.max(8, Math.min(box.left, innerWidth - TIP_WIDTH - 8))}px`;
    setPosition(
      box.bottom > innerHeight - 160
        ? { left, bottom: `${innerHeight - box.top}px` }
        : { left, top: `${box.bottom}px` },
    );
  };
  const hide = () => setPosition(undefined);
  const tip = useRef<HTMLElement>(null);
  const isShown = position !== undefined;
  useLayoutEffect(() => {
    if (!isShown) return;
    // As a popover, it is not cut by the figure's box.
    tip.current?.showPopover();
    const onKeyDown = (event: KeyboardEvent) => {
      if (event.key !== 'Escape') return;
      // This press must not also close a dialog or end a presentation.
      event.preventDefault();
      hide();
    };
    addEventListener('keydown', onKeyDown, { capture: true });
    return () => removeEventListener('keydown', onKeyDown, { capture: true });
  }, [isShown]);
  return (
    <span onPointerLeave={(event) => event.pointerType === 'mouse' && hide()}>
      <button
        type="button"
        class="term"
        aria-describedby={position && id}
        onPointerEnter={show}
        onFocus={show}
        onClick={show}
        onBlur={hide}
      >
        {children}
      </button>
      {position && (
        <span ref={tip} popover="manual" class="tip" id={id} role="tooltip" style={position}>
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
