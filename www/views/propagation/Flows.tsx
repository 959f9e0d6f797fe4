import { Exhibit } from '../../components/Exhibit.tsx';
import { count, fixed, plural } from '../../components/format.ts';
import { Picture } from '../../components/Picture.tsx';
import { useIsBoxed } from '../../components/size.ts';
import type { FeedbackView, Flow, ThresholdView } from '../../pkg/model/tfc.js';
import { About, type Linked, Links, Mark } from './Feedback.tsx';

function FlowList({ flows, total }: { flows: Flow[]; total: number }) {
  return (
    <ul class="flows">
      {flows.map(({ image, weight, newTags }) => (
        <li key={image.name}>
          <Picture image={image} />
          <span>
            {newTags.length > 0 ? `+ ${newTags.join(', ')}` : 'no new tags'}
            <small>weight {fixed(weight)}</small>
          </span>
        </li>
      ))}
      {total > flows.length && <li>and {count(total - flows.length)} more</li>}
    </ul>
  );
}

export const receivedTitle = ({ getsCount }: FeedbackView): string =>
  getsCount === 0 ? 'It gets no tags from other pictures' : `It gets tags from ${plural(getsCount, 'picture')}`;

export function Received() {
  const isBoxed = useIsBoxed();
  return (
    <Links>
      {({ view }) => (
        <section class="column">
          {isBoxed && <About view={view}>{receivedTitle(view)}</About>}
          <FlowList flows={view.gets} total={view.getsCount} />
        </section>
      )}
    </Links>
  );
}

function Given({ view, summary }: Linked) {
  if (summary.method === 'none') return <About view={view}>Step 1 is off, so no tags are copied</About>;
  if (view.givesCount === 0) return <About view={view}>No picture qualifies for a copy of its tags</About>;
  return (
    <>
      <About view={view}>Its tags go to {plural(view.givesCount, 'picture')}</About>
      <p class="hint when-roomy">Each gets its {plural(view.triplets, 'triplet')}, with these new tags:</p>
      <FlowList flows={view.gives} total={view.givesCount} />
    </>
  );
}

function Threshold({ threshold, count: passing, sameClass, examples }: ThresholdView) {
  return (
    <>
      <h2>A plain threshold would reach {count(passing)}</h2>
      {passing > 0 && (
        <p class="hint">
          Their similarity is above {threshold}, but {count(passing - sameClass)} of them are of another class.
          {passing > examples.length && <span class="when-roomy"> This sample runs from most to least alike:</span>}
        </p>
      )}
      <ul class="marked">
        {examples.map(({ image, positive }) => (
          <li key={image.name}>
            <Picture image={image} />
            <Mark positive={positive} />
          </li>
        ))}
      </ul>
    </>
  );
}

function Gets({ view }: { view: FeedbackView }) {
  return (
    <>
      <About view={view}>{receivedTitle(view)}</About>
      {view.triplets === 0 && <p class="hint">It has no tags of its own to give.</p>}
      <FlowList flows={view.gets} total={view.getsCount} />
    </>
  );
}

/** Where a picture's tags travel, beside what a plain threshold would do, or else beside the tags that it gets. */
export function Flows() {
  return (
    <Exhibit name="flows" title="Where its tags go">
      <Links>
        {(linked) =>
          linked.view.triplets === 0 ? (
            <Gets view={linked.view} />
          ) : (
            <div class="halves">
              <section class="column">
                <Given {...linked} />
              </section>
              <section class="column">
                {linked.view.threshold ? <Threshold {...linked.view.threshold} /> : <Gets view={linked.view} />}
              </section>
            </div>
          )
        }
      </Links>
    </Exhibit>
  );
}
