import type { ComponentChildren } from 'preact';
import { useId, useRef } from 'preact/hooks';

interface Props {
  label: ComponentChildren;
  class?: string;
  children: ComponentChildren;
}

/** The least distance between a menu and the window's edge, in pixels. */
const MARGIN = 8;

/** A button that opens a list of actions. Choosing one, Escape, or leaving it closes the list. */
export function Menu({ label, class: more, children }: Props) {
  const id = useId();
  const opener = useRef<HTMLButtonElement>(null);
  const list = useRef<HTMLDivElement>(null);
  const close = () => list.current?.togglePopover(false);
  /** The list opens toward the middle of the window, and scrolls if it is still too long. */
  const position = () => {
    if (!opener.current || !list.current) return;
    const { top, right, bottom } = opener.current.getBoundingClientRect();
    const { clientWidth, clientHeight } = document.documentElement;
    const isAbove = top > 2 * (clientHeight - bottom);
    const fromRight = Math.max(MARGIN, clientWidth - right);
    Object.assign(list.current.style, {
      top: `${scrollY + (isAbove ? top - 4 : bottom + 4)}px`,
      right: `${fromRight}px`,
      translate: isAbove ? '0 -100%' : '',
      maxWidth: `${clientWidth - fromRight - MARGIN}px`,
      maxHeight: `${(isAbove ? top : clientHeight - bottom) - 2 * MARGIN}px`,
    });
  };
  return (
    <div
      class={more ? `menu ${more}` : 'menu'}
      onFocusOut={({ currentTarget, relatedTarget }) => {
        if (relatedTarget instanceof Node && !currentTarget.contains(relatedTarget)) close();
      }}
    >
      <button ref={opener} type="button" popovertarget={id} onClick={position}>
        {label}
      </button>
      <div
        ref={list}
        id={id}
        popover="auto"
        // It closes before the action runs, so that a dialog gives the focus back to the menu's button.
        onClickCapture={({ target }) => (target as Element).closest('button, a') && close()}
      >
        {children}
      </div>
    </div>
  );
}
