/** A figure is a component that reads its scene, takes no props, and fits the box that it is given. */
import type { ComponentChildren, FunctionComponent } from 'preact';
import { useAnswer } from '../state/answers.ts';
import { useScene } from '../state/scene.ts';
import { Controls } from './Controls.tsx';
import { EditHistory } from './EditHistory.tsx';
import { IsBoxed } from './size.ts';

export interface FigureSpec {
  title: string;
  Component: FunctionComponent;
  /** The parameters that change it, most telling first. A frame offers the first two that apply. */
  dials: string[];
}

/** By the names that the key `panel` uses. Each view's folder exports its own from `figures.ts`, the main one first. */
export type Figures = Record<string, FigureSpec>;

const USUAL_DIALS = 2;

/** A box of definite size. It takes the height that is left in a flex column. */
function FigureBox({ children }: { children: ComponentChildren }) {
  return (
    <div class="figure-box">
      <IsBoxed.Provider value>{children}</IsBoxed.Provider>
    </div>
  );
}

/** The models whose parameters can change the figures of the view. */
export function useFigureModels(): string[] {
  const { route, showsSoftStep, stepsModel } = useScene();
  if (route.view !== 'recommend' && !showsSoftStep) return [stepsModel];
  return route.compare ? [route.model, route.compare] : [route.model];
}

interface Props {
  figure: FigureSpec;
  /** The dials that a teacher has chosen. They replace the figure's own. */
  dials?: string[] | undefined;
}

/** A figure above its dials, as a lesson, Present and an embed show it. It fills a flex column. */
export function FigureFrame({ figure, dials }: Props) {
  const { isHidden } = useScene();
  const models = useFigureModels();
  const values = useAnswer('values', { models }).value;
  const offered = [...(values?.read ?? []), ...(values?.refused ?? [])];
  const own = figure.dials.filter((name) => offered.includes(name) && !isHidden(name)).slice(0, USUAL_DIALS);
  return (
    <div class="figure-frame">
      <FigureBox>
        <figure.Component />
      </FigureBox>
      <div class="figure-dials">
        <Controls show={dials ?? own} models={models} />
        <EditHistory />
      </div>
    </div>
  );
}
