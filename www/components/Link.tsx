import type { ComponentChildren } from 'preact';
import type { Changes } from '../route/fragment.ts';
import { useScene } from '../state/scene.ts';

interface Props {
  to: Changes;
  class?: string;
  title?: string;
  'aria-current'?: 'page' | 'step';
  children: ComponentChildren;
}

/** A link to the present state with some changes. A plain click applies them as any control does. */
export function Link({ to, children, ...rest }: Props) {
  const { hashAfter, update } = useScene();
  const follow = (event: MouseEvent) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    update(to);
  };
  return (
    <a {...rest} href={hashAfter(to)} onClick={follow}>
      {children}
    </a>
  );
}
