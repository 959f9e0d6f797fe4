import { Answer } from '../../components/Answer.tsx';
import { Layout } from '../../components/Layout.tsx';
import { Link } from '../../components/Link.tsx';
import type { LabOffer } from '../../pkg/model/tfc.js';
import { page } from '../../state/page.ts';
import { chosenExperiment, hasExperiment, NO_EXPERIMENT, pinned } from './choices.ts';
import { ExperimentChoice, ModelList, SweepChoice } from './Design.tsx';
import { axesOf, modelsOf } from './experiment.ts';
import { Method } from './Method.tsx';
import { Notebook, SavedExperiment } from './Notebook.tsx';
import { Outside } from './Outside.tsx';
import { Questions } from './Questions.tsx';
import { useOffer, useRequest } from './request.ts';
import { Study } from './Study.tsx';
import { Versus } from './Versus.tsx';

function Bench({ offer }: { offer: LabOffer }) {
  const { request, offered, isSettled } = useRequest(offer);
  const { experiment } = request;
  const { name, about } = chosenExperiment(offer);
  return (
    <>
      <ExperimentChoice offer={offer} experiment={experiment} />
      {axesOf(experiment).length > 0 && <SweepChoice offer={offer} experiment={experiment} offered={offered} />}
      {name === 'ab' ? (
        <Versus />
      ) : (
        modelsOf(experiment).length > 0 && <ModelList offer={offer} experiment={experiment} />
      )}
      {name === 'compare' && <Outside offer={offer} request={request} />}
      {isSettled && (name !== 'ab' || pinned()) && <Study key={name} request={request} about={about} />}
    </>
  );
}

export default function Lab() {
  const offer = useOffer();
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
      lead={!hasExperiment() && 'The lab hides some taggings and sees which models find them again.'}
      aside={isLive && offer.value && <Method offer={offer.value} />}
    >
      <Answer to={offer}>{content}</Answer>
    </Layout>
  );
}
