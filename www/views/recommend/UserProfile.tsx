import { percent, plural, topicColour } from '../../components/format.ts';
import { Picture } from '../../components/Picture.tsx';
import { Bar, Topic } from '../../components/Topic.tsx';
import type { Profile } from '../../pkg/model/tfc.js';
import { useScene } from '../../state/scene.ts';

export function UserProfile({ profile }: { profile: Profile }) {
  const { update } = useScene();
  const { user, tag, topic, own, interests, topTags } = profile;
  return (
    <section class="profile">
      <h2>
        What {user} tagged <small>{plural(profile.imageCount, 'picture')}</small>
      </h2>
      <ul class="own-pictures">
        {own.map(({ image, tags, related }) => (
          <li key={image.name} class={related ? 'related' : undefined}>
            <Picture image={{ ...image, title: image.path ? `${image.title}: ${tags.join(', ')}` : image.title }} />
          </li>
        ))}
      </ul>
      {tag && (
        <p class="hint">
          Outlined pictures have{' '}
          {topic ? (
            <>
              a tag from the topic of “{tag}”: <Topic topic={topic} />
            </>
          ) : (
            `the tag “${tag}”.`
          )}
        </p>
      )}
      {interests.length > 0 && <h3>Their topics</h3>}
      <ul class="interests">
        {interests.map(([interest, share]) => (
          <li key={interest.number}>
            <Topic topic={interest} />
            <Bar share={share} colour={topicColour(interest.number)} />
            <small>{percent(share)}</small>
          </li>
        ))}
      </ul>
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
    </section>
  );
}
