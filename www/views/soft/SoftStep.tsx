import { Controls } from '../../components/Controls.tsx';
import { Layout } from '../../components/Layout.tsx';
import { useScene } from '../../state/scene.ts';
import { FIGURES } from './figures.ts';
import { softStep } from './steps.ts';

/** Replaces the view of one of the paper's steps while Soft TFC is the model. */
export default function SoftStep() {
  const { route } = useScene();
  const step = softStep(route.model, route.view);
  const figure = step && FIGURES[step.panel];
  if (!figure) return null;
  return (
    <Layout isStep title={step.heading} lead={undefined} aside={<Controls show={figure.dials} models={['soft']} />}>
      <figure.Component />
    </Layout>
  );
}
