import type { ComponentChildren } from 'preact';
import { useScene } from '../state/scene.ts';

interface Props {
  /** Its name in the fragment's `open` list. */
  name: string;
  title: string;
  children: ComponentChildren;
}

/** Detail that opens on demand, and asks the model nothing while it is closed. A link remembers it. */
export function Disclosure({ name, title, children }: Props) {
  const { route, update } = useScene();
  const isOpen = route.open.includes(name);
  const toggle = () => update({ open: isOpen ? route.open.filter((other) => other !== name) : [...route.open, name] });
  return (
    <section class="disclosure" id={name}>
      <h2>
        <button type="button" aria-expanded={isOpen} onClick={toggle}>
          {title}
        </button>
      </h2>
      {isOpen && children}
    </section>
  );
}
