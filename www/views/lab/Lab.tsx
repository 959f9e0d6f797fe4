import { Answer } from '../../components/Answer.tsx';
import { Layout } from '../../components/Layout.tsx';
import { Link } from '../../components/Link.tsx';
import { labKeeper } from '../../engine/jobs.ts';
import type { LabOffer } from '../../pkg/model/tfc.js';
import { UNEDITED, useAnswer } from '../../state/answers.ts';
import { page } from '../../state/page.ts';
import { isParameter } from '../../state/scene.ts';
import { AXIS_KEYS, hasExperiment, NO_EXPERIMENT, pinned, requestOf } from './choices.ts';
import { ExperimentChoice, ModelList, SweepChoice } from './Design.tsx';
import { axesOf, modelsOf } from './experiment.ts';
import { Method } from './Method.tsx';
import { Notebook, SavedExperiment } from './Notebook.tsx';
import { Outside } from './Outside.tsx';
import { Questions } from './Questions.tsx';
import { Study } from './Study.tsx';
import { trialKeeper } from './trials.ts';
import { Versus } from './Versus.tsx';
import './lab.css';

labKeeper.value = trialKeeper;

function Bench({ offer }: { offer: LabOffer }) {
  const asked = requestOf(offer).experiment;
  const hasAxes = axesOf(asked).length > 0;
  const chosen = AXIS_KEYS.map(([key]) => isParameter(page.route[key]));
  const axes = useAnswer('axes', hasAxes ? { experiment: asked, chosen } : undefined);
  const request = requestOf(offer, axes.value?.parameters);
  const { experiment } = request;
  const { name } = experiment;
  const isSettled = axes.value?.parameters.length === axesOf(experiment).length || !axes.stale;
  return (
    <>
      <ExperimentChoice offer={offer} experiment={experiment} />
      {hasAxes && <SweepChoice offer={offer} experiment={experiment} offered={axes.value?.offered ?? []} />}
      {name === 'ab' ? (
        <Versus />
      ) : (
        modelsOf(experiment).length > 0 && <ModelList offer={offer} experiment={experiment} />
      )}
      {name === 'compare' && <Outside offer={offer} request={request} />}
      {isSettled && (name !== 'ab' || pinned()) && <Study key={name} request={request} />}
    </>
  );
}

export default function Lab() {
  // The offer depends on no parameter, so a change of one need not ask again.
  const offer = useAnswer('experiments', {}, { about: UNEDITED });
  const saved = page.route.saved;
  const isLive = hasExperiment() && saved === undefined;
  const content = (value: LabOffer) => (
    <div class="bench">
      {hasExperiment() && (
        <Link class="back" to={NO_EXPERIMENT}>
          ← All questions
        </Link>
      )}
      {isLive && <Bench offer={value} />}
      {saved !== undefined && <SavedExperiment id={saved} />}
      {!hasExperiment() && (
        <>
          <Questions offer={value} />
          <Notebook offer={value} />
        </>
      )}
    </div>
  );
  return (
    <Layout
      title="Does it work?"
      lead={!hasExperiment() && 'Hide some taggings, and see which models find them again. Choose a question.'}
      aside={isLive && offer.value && <Method offer={offer.value} />}
    >
      <Answer to={offer}>{content}</Answer>
    </Layout>
  );
}
