/** The figure that a lesson's stop, a slide or an embedded page shows. */
import { FigureFrame } from '../components/Figure.tsx';
import { lazy } from '../components/lazy.tsx';
import { type Fragment, patch } from '../route/fragment.ts';
import { page } from '../state/page.ts';
import { hasCatalogue } from '../state/scene.ts';
import { figureNamedBy, useFigures } from '../views/figures.ts';

const PictureDialog = lazy(() => import('../views/data/PictureDialog.tsx'));

interface Props {
  /** The state that it began in. Selecting something in the figure then does not change which figure it is. */
  start: Fragment;
  dials?: string[] | undefined;
}

export function Shown({ start, dials }: Props) {
  const { collection, fragment, route } = page;
  const state = start.view === fragment.view ? patch(start, { panel: route.panel }) : fragment;
  const own = useFigures(fragment);
  const hasPanel = !!own && Object.hasOwn(own, route.panel ?? '');
  const isPicture = route.panel === 'picture' || (!hasPanel && !!start.picture && route.picture !== undefined);
  const figures = useFigures(isPicture ? { view: 'data' } : fragment);
  const name = figures && (isPicture ? 'picture' : figureNamedBy(state, figures));
  const figure = name && figures[name];
  if (!figure || !collection || !hasCatalogue.value) return <p class="waiting">Starting the model…</p>;
  // The dials that the stop has set come first, since its text is probably about them.
  const ordered = figure.dials.toSorted((a, b) => Number(b in start) - Number(a in start));
  return (
    <>
      {route.edits === null && <p class="note">The edits in this link are damaged, so they are left out.</p>}
      <FigureFrame key={`${collection.id} ${name}`} figure={{ ...figure, dials: ordered }} dials={dials} />
      {route.picture !== undefined && !isPicture && <PictureDialog />}
    </>
  );
}
