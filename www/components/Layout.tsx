import { type ComponentChildren, createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { modelNamed, useScene } from '../state/scene.ts';
import { Controls } from './Controls.tsx';
import { EditHistory } from './EditHistory.tsx';
import { Gauge } from './Gauge.tsx';
import { SaveMenu } from './SaveMenu.tsx';

/** The tour's panel, which the shell provides. */
export const TourPanel = createContext<ComponentChildren>(null);

interface Props {
  title: string;
  lead: ComponentChildren;
  /** The parameters that affect this view. */
  aside?: ComponentChildren;
  /** Whether it shows one of the three steps. */
  isStep?: boolean;
  children?: ComponentChildren;
}

/** A view: its title and account, with its controls beside it. */
export function Layout({ title, lead, aside, isStep, children }: Props) {
  const { route, showsSoftStep, stepsModel } = useScene();
  const isTouring = route.tour !== undefined;
  const tour = useContext(TourPanel);
  const model = modelNamed(route.model);
  return (
    <div class={isTouring ? 'layout touring' : 'layout'}>
      <header>
        <h1>{title}</h1>
        {route.view !== 'lab' && <SaveMenu />}
        {!isTouring && lead && <p class="lead">{lead}</p>}
        {isStep && !showsSoftStep && model && model.family !== 'published' && (
          <p class="note">This is the paper’s model. The recommendations below are from another: {model.title}.</p>
        )}
      </header>
      <div class="side">
        {isTouring && tour}
        <div class="side-controls">
          {route.stage === 'embed' ? (
            <Controls title="Try" show={route.dials} models={[...new Set([route.model, stepsModel])]} />
          ) : (
            <>
              <EditHistory />
              {aside}
              {isStep && <Gauge />}
            </>
          )}
        </div>
      </div>
      <div class="content">{children}</div>
    </div>
  );
}
