/** One picture's nearest under each descriptor that the collection has. */

import { Answer } from '../../components/Answer.tsx';
import { Exhibit } from '../../components/Exhibit.tsx';
import { fixed } from '../../components/format.ts';
import { Enlarge, Thumbnail } from '../../components/Picture.tsx';
import { useIsBoxed } from '../../components/size.ts';
import type { Descriptor, FeedbackView, ImageProfile } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { useScene } from '../../state/scene.ts';
import { COLOURS } from './colours.ts';
import { Feedback, Mark } from './Feedback.tsx';

const WORDS = {
  cedd: [
    'CEDD sees colour',
    'The strip under each picture shows its colours. Pictures with the same mix are alike to CEDD, whatever they show.',
  ],
  mobilenet: [
    'MobileNet sees shapes too',
    'The bars show the 16 of its 576 learnt features that are strongest in the first picture.',
  ],
  own: ['Your own features', 'The bars show the features that are strongest in the first picture.'],
};

function Colours({ profile }: { profile: number[] }) {
  return (
    <span class="colour-mix" aria-hidden="true">
      {profile.map((amount, colour) => {
        const [name, background] = COLOURS[colour] ?? [];
        return amount > 0 && <span key={name} title={name} style={{ flexGrow: amount, background }} />;
      })}
    </span>
  );
}

function Features({ profile, reach }: { profile: number[]; reach: number }) {
  const bar = (value: number, index: number) => `M${index + 0.5} 1v${-Math.max(0.04, Math.min(1, value / reach))}`;
  return (
    <svg class="feature-bars" viewBox={`0 0 ${profile.length} 1`} preserveAspectRatio="none" aria-hidden="true">
      <path d={profile.map(bar).join('')} />
    </svg>
  );
}

function Column({ view, descriptor }: { view: FeedbackView; descriptor: Exclude<Descriptor, 'auto'> }) {
  const { isHidden, update } = useScene();
  const isBoxed = useIsBoxed();
  const asked = useAnswer('neighbours', { image: view.image.name, descriptor });
  const usual = useAnswer('values', {}).value?.autoDescriptor;
  const agreement = useAnswer('agreement', { descriptor }, { background: true }).value;
  const [title, hint] = WORDS[descriptor];
  const judged = asked.value?.nearest.filter(({ sameClass }) => sameClass !== null) ?? [];
  const reach = asked.value?.subject.profile[0] || 1;
  const card = ({ image, sameClass, profile }: ImageProfile, index: number) => (
    <li key={image.name}>
      <button
        type="button"
        class={index === 0 ? 'card first' : 'card'}
        onClick={() => update({ image: image.name, round: undefined })}
      >
        <Thumbnail image={image} captioned={!isBoxed} />
        {descriptor === 'cedd' ? <Colours profile={profile} /> : <Features profile={profile} reach={reach} />}
        <small class="when-roomy">{image.title}</small>
        {index > 0 && sameClass !== null && <Mark positive={sameClass} />}
      </button>
      {!isBoxed && <Enlarge image={image} />}
    </li>
  );
  return (
    <section data-descriptor={descriptor}>
      <header class="row">
        <h3>
          {title}{' '}
          {judged.length > 0 && (
            <small>
              {judged.filter(({ sameClass }) => sameClass).length} of {judged.length} are of its class
            </small>
          )}
        </h3>
        {descriptor === view.descriptor ? (
          <small>In use</small>
        ) : (
          !isHidden('descriptor') && (
            <button
              type="button"
              class="small"
              onClick={() =>
                update({
                  parameters: { descriptor: descriptor === usual ? undefined : descriptor },
                  image: view.image.name,
                })
              }
            >
              Use this
            </button>
          )
        )}
      </header>
      <Answer to={asked}>{({ subject, nearest }) => <ol>{[subject, ...nearest].map(card)}</ol>}</Answer>
      <p class="hint when-roomy">
        {hint}{' '}
        {typeof agreement?.sameClass === 'number' && (
          <>
            Across the collection, <b>{fixed(agreement.sameClass, 1)} of 7</b> are of a picture’s class.
          </>
        )}
      </p>
      {!isBoxed && !!agreement?.examples.length && (
        <p class="hint examples">
          It improves most on CEDD for these pictures:
          {agreement.examples.map((image) => (
            <button
              key={image.name}
              type="button"
              class="bare"
              onClick={() => update({ image: image.name, round: undefined })}
            >
              <Thumbnail image={image} />
            </button>
          ))}
        </p>
      )}
    </section>
  );
}

export function Sight() {
  return (
    <Exhibit name="descriptors" title="Its nearest by each descriptor">
      <Feedback>
        {({ view }) => (
          <div class="sight">
            {view.descriptors.map((one) => one !== 'auto' && <Column key={one} view={view} descriptor={one} />)}
          </div>
        )}
      </Feedback>
    </Exhibit>
  );
}
