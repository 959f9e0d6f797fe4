/** Soft TFC's three affinities, each of which replaces one hard choice of the paper. */
import type { ComponentChildren } from 'preact';
import { Answer } from '../../components/Answer.tsx';
import { Exhibit } from '../../components/Exhibit.tsx';
import { Link } from '../../components/Link.tsx';
import { Picture, PictureRow } from '../../components/Picture.tsx';
import { SearchBox } from '../../components/SearchBox.tsx';
import { useIsBoxed } from '../../components/size.ts';
import type { Among, NamedAffinities, ShownImage } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { useScene } from '../../state/scene.ts';
import { Neighbours, useNeighbourCount } from './Neighbours.tsx';

interface HeadProps {
  label: string;
  among: Among;
  value: string | undefined;
  onChoose(name: string | undefined): void;
  children: ComponentChildren;
}

function Head({ label, among, value = '', onChoose, children }: HeadProps) {
  const isBoxed = useIsBoxed();
  return (
    <>
      <p class="explains">{children}</p>
      <div class="figure-options">
        <SearchBox label={label} among={among} value={value} onChoose={(name) => onChoose(name || undefined)} />
        {!isBoxed && <Link to={{ model: 'tfc' }}>See the paper’s step</Link>}
      </div>
    </>
  );
}

function useQuestion(name: string | undefined) {
  return { name: name || null, top: useNeighbourCount(), hide: useScene().route.hide };
}

export function PictureAffinities() {
  const { route, update } = useScene();
  const answer = useAnswer('imageAffinities', useQuestion(route.image));
  const member = (image: ShownImage, affinity: number) => ({
    name: image.name,
    affinity,
    label: <Picture image={image} />,
  });
  return (
    <Exhibit name="similar-pictures" title="A picture’s neighbours">
      <Head
        label="Picture"
        among="images"
        value={answer.value?.image.title ?? route.image}
        onChoose={(image) => update({ image })}
      >
        The paper copies tags to a few look-alikes. Here, tags on the picture itself count fully, and those on similar
        pictures count a little.
      </Head>
      <Answer to={answer}>
        {({ image, neighbours, count }) => (
          <Neighbours
            step={1}
            members={[member(image, 1), ...neighbours.map((one) => member(one.image, one.affinity))]}
            count={count}
            floor={0}
            noun="picture"
          />
        )}
      </Answer>
    </Exhibit>
  );
}

/** Each neighbour is shown with pictures that it shares with the subject. */
function NamedNeighbours({ step, row }: { step: 2 | 3; row: NamedAffinities }) {
  const member = (name: string, affinity: number, examples: ShownImage[]) => ({
    name,
    affinity,
    label: (
      <>
        <PictureRow images={examples.filter(({ path }) => path).slice(0, 3)} tabIndex={-1} />
        <b title={name}>{name}</b>
      </>
    ),
  });
  const members = [
    member(row.name, 1, []),
    ...row.neighbours.map((one) => member(one.name, one.affinity, one.examples)),
  ];
  return (
    <Neighbours step={step} members={members} count={row.count} floor={row.floor} noun={step === 2 ? 'tag' : 'user'} />
  );
}

export function TagAffinities() {
  const { route, update } = useScene();
  const name = route.word || route.tag;
  const answer = useAnswer('tagAffinities', useQuestion(name));
  return (
    <Exhibit name="similar-tags" title="A tag’s neighbours">
      <Head label="Tag" among="tags" value={answer.value?.name ?? name} onChoose={(word) => update({ word })}>
        The paper merges a topic’s tags into one. Here, the tag itself counts fully, and tags on the same pictures count
        a little.
      </Head>
      <Answer to={answer}>{(row) => <NamedNeighbours step={2} row={row} />}</Answer>
    </Exhibit>
  );
}

export function UserAffinities() {
  const { route, update } = useScene();
  const answer = useAnswer('userAffinities', useQuestion(route.user));
  return (
    <Exhibit name="similar-users" title="A user’s neighbours">
      <Head
        label="User"
        among="users"
        value={answer.value?.name ?? route.user}
        onChoose={(user) => update({ user, tag: undefined })}
      >
        The paper keeps a fixed number of patterns. Here, a user’s own tags count fully, and those of users with a
        similar taste count a little.
      </Head>
      <Answer to={answer}>{(row) => <NamedNeighbours step={3} row={row} />}</Answer>
    </Exhibit>
  );
}
