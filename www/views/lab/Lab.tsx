import { Answer } from '../../components/Answer.tsx';
import { Layout } from '../../components/Layout.tsx';
import type { LabOffer } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { experimentOf, pinned, requestOf } from './choices.ts';
import { ExperimentChoice, ModelList, SweepChoice } from './Design.tsx';
import { Method } from './Method.tsx';
import { Study } from './Study.tsx';
import { Versus } from './Versus.tsx';
import './lab.css';

function Bench({ offer }: { offer: LabOffer }) {
  const { name, about, models } = experimentOf(offer);
  const request = requestOf(offer);
  return (
    <div class="bench">
      <ExperimentChoice offer={offer} />
      <p class="about">{about}</p>
      {name === 'sweep' && <SweepChoice offer={offer} request={request} />}
      {name === 'ab' ? <Versus /> : models.length > 0 && <ModelList chosen={request.models} />}
      {(name !== 'ab' || pinned()) && <Study key={name} request={request} />}
    </div>
  );
}

export default function Lab() {
  // The offer depends on no parameter, so a change of one need not ask again.
  const offer = useAnswer('experiments', {}, { about: { model: 'tfc', settings: [], edits: [] } });
  return (
    <Layout
      title="Does it work?"
      lead="Hide some taggings, and see which models find them again. Every model gets the same questions."
      aside={offer.value && <Method offer={offer.value} />}
    >
      <Answer to={offer}>{(value) => <Bench offer={value} />}</Answer>
    </Layout>
  );
}
