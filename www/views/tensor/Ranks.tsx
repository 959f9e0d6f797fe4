import { Answer } from '../../components/Answer.tsx';
import { Disclosure } from '../../components/Disclosure.tsx';
import { Exhibit } from '../../components/Exhibit.tsx';
import { count, percent } from '../../components/format.ts';
import { useIsBoxed, useSize } from '../../components/size.ts';
import type { Spectra } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { useScene } from '../../state/scene.ts';
import { describeEffect } from '../recommend/Causes.tsx';
import { useList } from '../recommend/Ranking.tsx';
import { MODES, Spectrum } from './Spectrum.tsx';
import { Tucker } from './Tucker.tsx';

/** A box of this width and height also has room for the core and the factors. */
const ROOMY = [740, 500] as const;

function Details({ modes, kept: [least, most] }: Spectra) {
  const [from, to] = [Math.floor(100 * least + 1e-9), Math.ceil(100 * most - 1e-9)].map((share) =>
    percent(share / 100),
  );
  return (
    <>
      <Tucker modes={modes} />
      <p class="hint">
        The core says how strongly each user pattern, topic pattern and picture pattern occur together. The rebuilt
        tensor keeps {from === to ? from : `between ${from} and ${to}`} of the original’s sum of squared weights.
      </p>
      <ul class="hint">
        {modes.map(({ energy, exactValues, values }, index) => (
          <li key={index}>
            {MODES[index]?.name}: the kept patterns hold{' '}
            {energy < 1 - 1e-9 && energy > 0.995 ? 'over 99%' : percent(energy)}.
            {exactValues < values.length &&
              ` The first ${count(exactValues)} strengths are exact, and the others are estimated.`}
          </li>
        ))}
      </ul>
    </>
  );
}

export function Ranks() {
  const { stepsModel } = useScene();
  const list = useList(stepsModel).value;
  const isBoxed = useIsBoxed();
  const [host, width, height] = useSize<HTMLDivElement>(0);
  return (
    <Exhibit name="ranks" title="The ranks">
      <div ref={host} class="column">
        <p class="explains">
          Each chart shows the patterns from strongest to weakest. Drag a handle to set the <b>rank</b>, which is the
          number of patterns kept.
        </p>
        <Answer to={useAnswer('spectra', {})}>
          {(spectra) => (
            <>
              <div class="spectra fills">
                {spectra.modes.map((mode, index) => (
                  <Spectrum key={index} mode={mode} index={index} />
                ))}
              </div>
              <p class="effect" role="status">
                {list && describeEffect(list)}
                {spectra.modes.some(({ approximate }) => approximate) && ' Step 3 is approximate at this size.'}
              </p>
              {width >= ROOMY[0] && height >= ROOMY[1] && <Tucker modes={spectra.modes} />}
              {!isBoxed && (
                <Disclosure name="core" title="How the patterns rebuild the tensor">
                  <Details {...spectra} />
                </Disclosure>
              )}
            </>
          )}
        </Answer>
      </div>
    </Exhibit>
  );
}
