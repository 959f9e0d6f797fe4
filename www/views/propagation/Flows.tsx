import { Disclosure } from '../../components/Disclosure.tsx';
import { Exhibit } from '../../components/Exhibit.tsx';
import { count, fixed, plural } from '../../components/format.ts';
import { Picture } from '../../components/Picture.tsx';
import type { FeedbackView, Flow } from '../../pkg/model/tfc.js';
import { Mark } from './Rounds.tsx';

function FlowList({ flows, total }: { flows: Flow[]; total: number }) {
  return (
    <ul class="flows">
      {flows.map(({ image, weight, newTags }) => (
        <li key={image.name}>
          <Picture image={image} />
          <span>
            {newTags.length > 0 ? `+ ${newTags.join(', ')}` : 'no new words'}
            <small>weight {fixed(weight)}</small>
          </span>
        </li>
      ))}
      {total > flows.length && <li>and {count(total - flows.length)} more</li>}
    </ul>
  );
}

/** Where a picture's tags travel, beside what a plain threshold would do. */
export function Flows({ view }: { view: FeedbackView }) {
  const { threshold, count: passing, sameClass, examples } = view.threshold;
  const gets = `It gets tags from ${plural(view.getsCount, 'picture')}`;
  if (view.triplets === 0) {
    return (
      <section id="flows">
        <h2>{gets}</h2>
        <p class="hint">It has none of its own to give.</p>
        <FlowList flows={view.gets} total={view.getsCount} />
      </section>
    );
  }
  return (
    <>
      <Exhibit name="flows" title="Where its tags go">
        <div class="halves">
          <section>
            <h2>Its tags go to {plural(view.givesCount, 'picture')}</h2>
            <p class="hint">Each gets a copy of its {plural(view.triplets, 'triplet')}. These words are new to them:</p>
            <FlowList flows={view.gives} total={view.givesCount} />
          </section>
          <section>
            <h2>A plain threshold would reach {count(passing)}</h2>
            <p class="hint">
              That is every picture with similarity above {threshold}, and {count(passing - sameClass)} of them are of
              another class.
              {passing > examples.length && ' A sample, from most to least alike:'}
            </p>
            <ul class="marked">
              {examples.map(({ image, positive }) => (
                <li key={image.name}>
                  <Picture image={image} />
                  <Mark positive={positive} />
                </li>
              ))}
            </ul>
          </section>
        </div>
      </Exhibit>
      <Disclosure name="gets" title={gets}>
        <FlowList flows={view.gets} total={view.getsCount} />
      </Disclosure>
    </>
  );
}
