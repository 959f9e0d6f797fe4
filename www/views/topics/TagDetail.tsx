import { Answer } from '../../components/Answer.tsx';
import { Exhibit } from '../../components/Exhibit.tsx';
import { Formula } from '../../components/Formula.tsx';
import { figure, fixed, plural } from '../../components/format.ts';
import { Picture } from '../../components/Picture.tsx';
import { Scroller } from '../../components/Scroller.tsx';
import { useIsBoxed } from '../../components/size.ts';
import { Term, Tip } from '../../components/Term.tsx';
import { Bar, Topic } from '../../components/Topic.tsx';
import type { TagView } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { useScene } from '../../state/scene.ts';
import { Clustered, type Shown } from './Clustered.tsx';
import { MoveTag } from './MoveTag.tsx';
import { selectingTag } from './selection.ts';

function Silhouette({ tag }: { tag: TagView }) {
  const a = fixed(tag.a);
  const b = fixed(tag.b);
  if (tag.alone || !tag.nearest)
    return <p>{tag.alone ? 'It is alone in its topic' : 'There is only one topic'}, so its silhouette is 0.</p>;
  return (
    <>
      <p class="hint when-roomy">These are its mean distances, from 0 to 1, to the tags of two topics.</p>
      <dl class="distances">
        <dt>
          Its own <Topic topic={tag.topic} />
        </dt>
        <dd>
          <Bar share={tag.a} /> a = {a}
        </dd>
        <dt>
          The nearest <Topic topic={tag.nearest} />
        </dt>
        <dd>
          <Bar share={tag.b} /> b = {b}
        </dd>
      </dl>
      <Formula
        tex={String.raw`s = \frac{b-a}{\max(a,b)} = \frac{${b}-${a}}{${fixed(Math.max(tag.a, tag.b))}} = ${fixed(tag.silhouette)}`}
      />
    </>
  );
}

function Weights({ tag }: { tag: TagView }) {
  const { parameter } = useScene();
  const isScaled = parameter('weighting') === 'scaled';
  return (
    <>
      <div class="when-roomy">
        <Formula
          tex={String.raw`w = \frac{\mathit{tf}(U,K)}{\mathit{tf}(U)} \times \frac{\mathit{tf}(I,K)}{\mathit{tf}(I)} \times \bigl(1 - d(T,\text{centroid})\bigr)${isScaled ? String.raw`\times w_1` : ''}`}
        />
      </div>
      <Scroller label="Weights of some of this tag's triplets">
        <table>
          <thead>
            <tr>
              <th scope="col">Triplet</th>
              <th scope="col">
                <Tip note="The share of this user’s tagging that falls in the topic: tf(U, K) / tf(U).">
                  User’s share
                </Tip>
              </th>
              <th scope="col">
                <Tip note="The share of this picture’s tags that fall in the topic: tf(I, K) / tf(I).">
                  Picture’s share
                </Tip>
              </th>
              <th scope="col">
                <Term of="centroid">Tag’s fit</Term>
              </th>
              {isScaled && <th scope="col">Step 1</th>}
              <th scope="col">Weight</th>
            </tr>
          </thead>
          <tbody>
            {tag.weights.map(({ triplet, factors, value, cell }) => (
              <tr key={JSON.stringify([triplet.user, triplet.image.name])}>
                <th scope="row">
                  <span class="triplet">
                    <Picture image={triplet.image} />
                    <span>
                      {triplet.user}
                      <small>{triplet.source ? 'copy' : 'original'}</small>
                    </span>
                  </span>
                </th>
                <td>{fixed(factors.interest, 3)}</td>
                <td>× {fixed(factors.relation, 3)}</td>
                <td>× {fixed(factors.similarity, 3)}</td>
                {isScaled && <td>× {fixed(triplet.weight, 3)}</td>}
                <td class="total">
                  {figure(value)}
                  {cell !== value && <small>cell holds {figure(cell)}</small>}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
      <p class="hint when-roomy">
        If several tags of a topic fall in one cell of the tensor, it holds the largest weight.
      </p>
    </>
  );
}

function Parts({ view }: Shown) {
  const { route, update } = useScene();
  const isBoxed = useIsBoxed();
  const asked = useAnswer('tag', { tag: route.word || null });
  const isStale = useAnswer('topics', {}).stale || asked.stale;
  return (
    <Answer to={asked}>
      {(tag) => (
        <section class={isBoxed ? 'column' : 'panel'}>
          <header>
            <h2>
              “{tag.name}” <small>{plural(tag.uses, 'row')}</small>
            </h2>
            {!isBoxed && (
              <button type="button" class="small" onClick={() => update(selectingTag(undefined))}>
                Close
              </button>
            )}
          </header>
          <div class="halves wide-last">
            <div>
              <h3 class="when-roomy">Does it belong in its topic?</h3>
              <Silhouette tag={tag} />
              <MoveTag key={tag.name} tag={tag} cards={view.cards} isStale={isStale} />
            </div>
            <div class="column">
              <h3 class="when-roomy">What do its triplets weigh? (equation 7)</h3>
              <Weights tag={tag} />
            </div>
          </div>
        </section>
      )}
    </Answer>
  );
}

/** The selected tag's silhouette and weights, opened into their parts. */
export function TagDetail() {
  return (
    <Exhibit name="tag" title="One tag">
      <Clustered>{(shown) => <Parts {...shown} />}</Clustered>
    </Exhibit>
  );
}
