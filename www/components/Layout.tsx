import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { modelNamed, useScene } from '../state/scene.ts';
import { EditHistory } from './EditHistory.tsx';
import { Gauge } from './Gauge.tsx';
import { SaveMenu } from './SaveMenu.tsx';

interface Props {
  title: string;
  lead: ComponentChildren;
  /** The parameters that affect this view. */
  aside?: ComponentChildren;
  /** Whether it shows one of the three steps. */
  isStep?: boolean;
  children?: ComponentChildren;
}

/** A view: its title and introduction, with its controls beside it. On a phone, they open from the foot of the window. */
export function Layout({ title, lead, aside, isStep, children }: Props) {
  const { route, showsSoftStep } = useScene();
  const [isOpen, setOpen] = useState(false);
  const model = modelNamed(route.model);
  return (
    <div class="layout">
      <header>
        <h1>{title}</h1>
        {route.view !== 'lab' && <SaveMenu />}
        {lead && <p class="lead">{lead}</p>}
        {isStep && !showsSoftStep && model && model.family !== 'published' && (
          <p class="note">This is the paper’s model. The recommendations below are from another: {model.title}.</p>
        )}
      </header>
      <div class={isOpen ? 'side open' : 'side'}>
        <EditHistory />
        {aside && (
          <button type="button" class="side-toggle" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            Settings
          </button>
        )}
        <div class="side-controls">
          {aside}
          {isStep && <Gauge />}
        </div>
      </div>
      <div class="content">{children}</div>
    </div>
  );
}
