/** Any picture, opened large. */

import { Answer } from '../../components/Answer.tsx';
import { Dialog } from '../../components/Dialog.tsx';
import { count, figure, plural } from '../../components/format.ts';
import { Link } from '../../components/Link.tsx';
import { PictureRow, Thumbnail } from '../../components/Picture.tsx';
import type { NamedValue } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { useScene } from '../../state/scene.ts';

const ELSEWHERE = { picture: undefined, panel: undefined };

function Tags({ tags, shown }: { tags: NamedValue[]; shown(value: number): string }) {
  const unfiltered = { with_class: undefined, with_topic: undefined, with_user: undefined };
  return (
    <div class="chips">
      {tags.map(({ name, value }) => (
        <Link key={name} class="chip" to={{ ...ELSEWHERE, ...unfiltered, view: 'data', with_tag: name }}>
          {name} <small>{shown(value)}</small>
        </Link>
      ))}
    </div>
  );
}

function useOpened(name: string | undefined) {
  const { stepsModel } = useScene();
  return useAnswer('image', name === undefined ? name : { image: name }, { about: { model: stepsModel } });
}

function Opened({ opened }: { opened: ReturnType<typeof useOpened> }) {
  return (
    <Answer to={opened}>
      {({ image, rows, tags, copies, sources, neighbours }) => (
        <div class="opened">
          {image.path && <Thumbnail image={image} />}
          <div>
            <h3>
              {rows > 0 ? `It was given ${plural(rows, 'tag')}` : 'Nobody has tagged it'}{' '}
              {image.class && <small>Class: {image.class}</small>}
            </h3>
            <Tags tags={tags} shown={count} />
            {sources.length > 0 && (
              <>
                <h3>Step 1 copies tags to it from</h3>
                <PictureRow images={sources} />
                <p class="hint">
                  {copies.length > 0
                    ? 'These tags are new to it. Each number is the weight of the copies.'
                    : 'It already had all their tags.'}
                </p>
                <Tags tags={copies} shown={figure} />
              </>
            )}
            {neighbours.length > 0 && (
              <>
                <h3>It looks most like</h3>
                <PictureRow images={neighbours} />
                <p>
                  <Link to={{ ...ELSEWHERE, view: 'propagation', image: image.name, round: undefined }}>
                    Follow it through step 1
                  </Link>
                </p>
              </>
            )}
          </div>
        </div>
      )}
    </Answer>
  );
}

/** Shows the first picture unless one is open. */
export function PictureFigure() {
  const { picture } = useScene().route;
  const first = useAnswer('gallery', picture === undefined ? {} : undefined).value?.names[0];
  const opened = useOpened(picture ?? first);
  return (
    <>
      <h2>{opened.value?.image.title ?? picture}</h2>
      <Opened opened={opened} />
    </>
  );
}

export default function PictureDialog() {
  const { route, update } = useScene();
  const opened = useOpened(route.picture);
  return (
    <Dialog
      title={opened.value?.image.title ?? route.picture ?? ''}
      wide
      onClose={() => update({ picture: undefined })}
    >
      <Opened opened={opened} />
    </Dialog>
  );
}
