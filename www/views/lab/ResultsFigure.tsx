import { Answer } from '../../components/Answer.tsx';
import type { LabOffer } from '../../pkg/model/tfc.js';
import { chosenExperiment } from './choices.ts';
import { useOffer, useRequest } from './request.ts';
import { Study } from './Study.tsx';

function Chosen({ offer }: { offer: LabOffer }) {
  const { request, isSettled } = useRequest(offer);
  const { name, about } = chosenExperiment(offer);
  return isSettled ? <Study key={name} request={request} about={about} /> : null;
}

/** The experiment that the URL describes, with its Run button. */
export function ResultsFigure() {
  return (
    <div class="bench column">
      <Answer to={useOffer()}>{(offer) => <Chosen offer={offer} />}</Answer>
    </div>
  );
}
