/** A lesson's words. They stay text, but for the live numbers and the glossary's words that they name. */

import type { ComponentChildren } from 'preact';
import { Formula } from '../components/Formula.tsx';
import { count, figure, fixed, plural } from '../components/format.ts';
import { GLOSSARY } from '../components/glossary.ts';
import { Term } from '../components/Term.tsx';
import type { Answered, Details, Kind } from '../engine/ask.ts';
import { useAnswer } from '../state/answers.ts';
import { type Scene, useScene } from '../state/scene.ts';

function live<K extends Kind>(kind: K, details: (scene: Scene) => Details<K>) {
  return (say: (value: Answered<K>) => ComponentChildren) => () => {
    const { value } = useAnswer<K>(kind, details(useScene()) as never);
    return <>{value === undefined ? '…' : say(value)}</>;
  };
}

const ofData = live('data', () => ({}));
const ofQuery = live('profile', (scene) => scene.query);
const ofPicture = live('feedback', (scene) => ({ image: scene.route.image || null }));
const ofWord = live('tag', (scene) => ({ tag: scene.route.word || null }));

export const NUMBERS = new Map(
  Object.entries({
    user: ofQuery(({ user }) => <b>{user}</b>),
    tag: ofQuery(({ tag }) => (tag ? `“${tag}”` : 'anything')),
    triplets: ofData(({ report }) => count(report.kept)),
    users: ofData(({ users }) => count(users)),
    tags: ofData(({ tags }) => count(tags)),
    pictures: ofData(({ images }) => count(images)),
    cells: ofData(({ users, tags, images }) => {
      const cells = users * tags * images;
      return cells < 1e6 ? count(cells) : `${figure(cells / 1e6)} million`;
    }),
    topics: live('clustering', () => ({}))(({ topics }) => count(topics)),
    ranks: live('spectra', () => ({}))(({ modes }) => modes.map(({ rank }) => rank).join(' × ')),
    picture: ofPicture(({ image }) => `“${image.title}”`),
    strangers: ofPicture(({ rounds }) => {
      const first = rounds[0]?.neighbours ?? [];
      return `${first.filter(({ positive }) => !positive).length} of the ${first.length}`;
    }),
    receivers: ofPicture(({ givesCount }) => plural(givesCount, 'picture')),
    'copy-formula': ofPicture(({ gives: [flow] }) => (
      <Formula
        tex={String.raw`w = 1 - \frac{\text{distance}}{\text{largest distance}}${flow ? ` = ${fixed(flow.weight)}` : ''}`}
      />
    )),
    word: ofWord(({ name }) => `“${name}”`),
    silhouette: ofWord(({ silhouette }) => fixed(silhouette)),
    'weight-formula': ofWord(({ weights: [first] }) => {
      if (!first) return null;
      const { interest, relation, similarity } = first.factors;
      const part = (name: string, value: number) => String.raw`\underset{\text{${name}}}{${fixed(value)}}`;
      const product = [part('user', interest), part('picture', relation), part('tag', similarity)].join(
        String.raw` \times `,
      );
      return <Formula tex={`${product} = ${fixed(interest * relation * similarity)}`} />;
    }),
  }),
);

/** The page has the state of one stop only, so the others leave their numbers out. */
export function Caption({ text, isLive = true }: { text: string; isLive?: boolean }) {
  const part = (words: string, index: number) => {
    const Live = words.startsWith('{{') && NUMBERS.get(words.slice(2, -2));
    if (Live) return isLive ? <Live key={index} /> : '…';
    const [term = '', shown] = words.startsWith('[[') ? words.slice(2, -2).split('|') : [];
    if (!Object.hasOwn(GLOSSARY, term)) return words;
    return (
      <Term key={index} of={term as keyof typeof GLOSSARY}>
        {shown}
      </Term>
    );
  };
  return <div class="caption-text">{text.split(/(\{\{[\w-]+\}\}|\[\[[^[\]]+\]\])/).map(part)}</div>;
}
