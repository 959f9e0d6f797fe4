/** Shows one figure in the whole window: presented without a lesson, or embedded in another page. */
import { useLayoutEffect, useMemo } from 'preact/hooks';
import type { Route } from '../route/keys.ts';
import { page } from '../state/page.ts';
import { figureNamedBy, useFigures } from '../views/figures.ts';
import { Bar } from './Bar.tsx';
import { Shown } from './Shown.tsx';

type Slide = [view: Route['view'], panel: string];

const STEPS: Slide[] = [
  ['propagation', 'rounds'],
  ['propagation', 'flows'],
  ['topics', 'tag-map'],
  ['topics', 'silhouettes'],
  ['topics', 'topics'],
  ['topics', 'topic-tags'],
  ['topics', 'tag'],
  ['tensor', 'cube'],
  ['tensor', 'patterns'],
  ['tensor', 'ranks'],
  ['tensor', 'slice'],
];
const SOFT_STEPS: Slide[] = [
  ['propagation', 'similar-pictures'],
  ['topics', 'similar-tags'],
  ['tensor', 'similar-users'],
];
const PARTS = ['cube', 'patterns', 'ranks', 'slice'] as const;

/** The usual slides. If the one on screen is not among them, it follows the others of its view. */
function slidesWith(current: Slide): Slide[] {
  const slides: Slide[] = [
    ['data', 'collection'],
    ['data', 'sparsity'],
    ...(page.route.model === 'soft' ? SOFT_STEPS : STEPS),
    ['recommend', 'list'],
    ['recommend', 'why'],
    ['lab', 'results'],
  ];
  if (slides.some((slide) => slide.join() === current.join())) return slides;
  return slides.toSpliced(slides.findLastIndex(([view]) => view === current[0]) + 1, 0, current);
}

function Presented() {
  const { fragment, route } = page;
  const figures = useFigures(fragment);
  const name = figures && figureNamedBy(fragment, figures);
  useLayoutEffect(() => void (name && name !== route.panel && page.update({ panel: name }, 'replace')), [name]);
  const current: Slide = [route.view, name ?? route.panel ?? ''];
  const slides = slidesWith(current);
  const goTo = (position: number) => {
    const [view, panel] = slides[position - 1] ?? current;
    const experiment = route.experiment ?? (view === 'lab' ? 'compare' : undefined);
    page.update({ view, panel, experiment, part: PARTS.find((part) => part === panel) ?? route.part });
  };
  return (
    <>
      <Bar
        title={<h1>{name && figures[name]?.title}</h1>}
        position={slides.findIndex((slide) => slide.join() === current.join()) + 1}
        total={slides.length}
        onMove={goTo}
      />
      <main class="slide">
        <Shown start={fragment} />
      </main>
    </>
  );
}

function Embedded() {
  const start = useMemo(() => page.fragment, [page.route.view, page.route.panel]);
  return (
    <main class="slide embedded">
      <Shown start={start} dials={page.route.dials} />
      <a href={page.hashAfter({ stage: undefined, dials: undefined })} target="_blank" rel="noreferrer">
        Open in TFC Workbench
      </a>
    </main>
  );
}

export default function Slides() {
  return page.route.stage === 'present' ? <Presented /> : <Embedded />;
}
