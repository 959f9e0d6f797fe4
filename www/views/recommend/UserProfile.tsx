import { Disclosure } from '../../components/Disclosure.tsx';
import { percent, plural, topicColour } from '../../components/format.ts';
import { Picture } from '../../components/Picture.tsx';
import { Bar, Topic } from '../../components/Topic.tsx';
import type { Profile } from '../../pkg/model/tfc.js';
import { useScene } from '../../state/scene.ts';

function Tastes({ profile: { user, tag, topic, interests, topTags } }: { profile: Profile }) {
  const { update } = useScene();
  return (
    <div class="tastes">
      <div>
        <h3>Ask for one of their tags</h3>
        <div class="chips">
          {topTags.map(({ name }) => (
            <button
              key={name}
              type="button"
              class="chip"
              aria-pressed={name === tag}
              onClick={() => update({ user, tag: name === tag ? undefined : name, why: undefined })}
            >
              {name}
            </button>
          ))}
        </div>
        {tag && (
          <p class="hint">
            The outlined pictures have {topic ? 'a tag from the topic of' : 'the tag'} “{tag}”.{' '}
            {topic && <Topic topic={topic} />}
          </p>
        )}
      </div>
      {interests.length > 0 && (
        <div>
          <h3>Their topics</h3>
          <ul class="interests">
            {interests.map(([interest, share]) => (
              <li key={interest.number}>
                <Topic topic={interest} />
                <Bar share={share} colour={topicColour(interest.number)} />
                <small>{percent(share)}</small>
              </li>
            ))}
          </ul>
        </div>
      )}
    </div>
  );
}

/** Some of the user's pictures. Their tags and topics are shown on demand. */
export function UserProfile({ profile }: { profile: Profile }) {
  const isDetailed = useScene().route.open.includes('tastes');
  return (
    <section class="profile">
      <h2>
        What {profile.user} tagged <small>{plural(profile.imageCount, 'picture')}</small>
      </h2>
      <ul class="own-pictures">
        {profile.own.map(({ image, tags, related }) => (
          <li key={image.name} class={related && isDetailed ? 'related' : undefined}>
            <Picture image={{ ...image, title: image.path ? `${image.title}: ${tags.join(', ')}` : image.title }} />
          </li>
        ))}
      </ul>
      <Disclosure name="tastes" title="Their favourite tags">
        <Tastes profile={profile} />
      </Disclosure>
    </section>
  );
}
