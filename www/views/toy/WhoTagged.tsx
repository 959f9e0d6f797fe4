/** All the taggings of a tiny collection, by user. */
import { group } from 'd3';
import { Answer } from '../../components/Answer.tsx';
import { Exhibit } from '../../components/Exhibit.tsx';
import { Thumbnail } from '../../components/Picture.tsx';
import { useAnswer } from '../../state/answers.ts';
import './who-tagged.css';

export function WhoTagged() {
  return (
    <Exhibit name="taggings" title="Who tagged what">
      <Answer to={useAnswer('triplets', {})}>
        {({ triplets }) => {
          const given = triplets.filter(({ source }) => !source);
          if (given.length === 0) return <p class="note">This collection is too large to list.</p>;
          return (
            <ul class="who-tagged">
              {[...group(given, ({ user }) => user)].map(([user, rows]) => (
                <li key={user}>
                  <b>{user}</b>
                  {rows.map(({ tag, image }) => (
                    <figure key={`${tag} ${image.name}`}>
                      <Thumbnail image={image} />
                      <figcaption>“{tag}”</figcaption>
                    </figure>
                  ))}
                </li>
              ))}
            </ul>
          );
        }}
      </Answer>
    </Exhibit>
  );
}
