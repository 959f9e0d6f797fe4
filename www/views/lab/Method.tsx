/** The side panel: how models are tested, and the parameters that they share. */

import { Controls } from '../../components/Controls.tsx';
import type { Experiment, LabOffer, StudyRequest } from '../../pkg/model/tfc.js';
import { parseChanges } from '../../route/fragment.ts';
import { page } from '../../state/page.ts';
import { modelNamed } from '../../state/scene.ts';
import { isRepeated, requestOf } from './choices.ts';
import { MeasureChoice } from './Design.tsx';
import { metricOf, modelsOf, scoringOf } from './experiment.ts';

function Count({ label, name, value, most }: { label: string; name: 'at' | 'repeats'; value: number; most: number }) {
  return (
    <label class="control">
      {label}
      <input
        type="number"
        min={1}
        max={most}
        value={value}
        onChange={(event) => page.update(parseChanges({ [name]: event.currentTarget.value }))}
      />
    </label>
  );
}

function Lists({ offer, experiment }: { offer: LabOffer; experiment: Experiment }) {
  const scored = metricOf(experiment);
  if (!scored) return null;
  const models = modelsOf(experiment);
  const metrics = offer.measures.filter(({ isMetric }) => isMetric);
  const putFirst = (first: string) => page.update({ models: [first, ...models.filter((name) => name !== first)] });
  return (
    <>
      {experiment.name !== 'sweep' && <MeasureChoice label="Metric" measures={metrics} experiment={experiment} />}
      {scored.metric === 'recall' && <p class="hint">Recall is the share of the hidden items that reach the list.</p>}
      <Count label="Length of list, N" name="at" value={scored.top} most={offer.maxTop} />
      {experiment.name !== 'sweep' && models.length > 1 && (
        <label class="control">
          Test against
          <select value={models[0]} onChange={(event) => putFirst(event.currentTarget.value)}>
            {models.map((name) => (
              <option key={name} value={name}>
                {modelNamed(name)?.title}
              </option>
            ))}
          </select>
        </label>
      )}
    </>
  );
}

function Parameters({ request: { experiment, settings } }: { request: StudyRequest }) {
  const models = modelsOf(experiment);
  const own = models.map((name) => `group:${name}`);
  // The claims and figures choose their own models.
  const tested =
    models.length > 0 ? models : experiment.name === 'ablation' ? ['tuned'] : ['tfc', 'tfc-full', 'tf-threshold'];
  const always = scoringOf(experiment)?.protocols.includes('cold-users') ? ['given', 'seed'] : ['seed'];
  const side = { models, always };
  // Each rung has its own parameters.
  if (experiment.name === 'ladder')
    return <Controls title="Parameters" show={['descriptor', ...always]} {...side} models={['tfc']} />;
  if (experiment.name !== 'ab') {
    return (
      <>
        <Controls
          title="Parameters"
          show={[...new Set(['descriptor', ...always, ...settings.map(([name]) => name)])]}
          more={['experts', ...own]}
          models={tested}
          always={always}
        />
        {!page.isHidden('all') && <p class="hint">Parameters set in the other views apply here too.</p>}
      </>
    );
  }
  return (
    <>
      <Controls title="B: the model’s settings" show={own} {...side} />
      <Controls
        title="B: spread tags"
        show={['descriptor', 'propagation']}
        more={['group:spreading', 'group:feedback']}
        {...side}
      />
      <Controls
        title="B: find topics"
        show={['clustering', 'topics']}
        more={['group:topics', 'group:tripartite', 'group:weights']}
        {...side}
      />
      <Controls title="B: factorise" show={['image_rank']} more={['group:ranks']} {...side} />
      <Controls title="B: data and seed" show={[]} more={['group:cleaning', ...always]} {...side} />
    </>
  );
}

export function Method({ offer }: { offer: LabOffer }) {
  const request = requestOf(offer);
  return (
    <>
      {!page.isHidden('all') && (
        <section class="controls">
          <h2>How to test</h2>
          <Lists offer={offer} experiment={request.experiment} />
          {isRepeated(request.experiment) && (
            <Count label="Repeats" name="repeats" value={request.repeats} most={offer.maxRepeats} />
          )}
        </section>
      )}
      <Parameters request={request} />
    </>
  );
}
