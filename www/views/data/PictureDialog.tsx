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

export default function PictureDialog() {
  const { route, stepsModel, update } = useScene();
  const name = route.picture ?? '';
  const opened = useAnswer('image', { image: name }, { about: { model: stepsModel } });
  return (
    <Dialog title={opened.value?.image.title ?? name} wide onClose={() => update({ picture: undefined })}>
      <Answer to={opened}>
        {({ image, rows, tags, copies, sources, neighbours }) => (
          <div class="opened">
            {image.path && <Thumbnail image={image} />}
            <div>
              <h3>
                {rows > 0 ? `Given ${plural(rows, 'tag')}` : 'Nobody has tagged it'}{' '}
                {image.class && <small>Class: {image.class}</small>}
              </h3>
              <Tags tags={tags} shown={count} />
              {sources.length > 0 && (
                <>
                  <h3>Step 1 copies tags to it from</h3>
                  <PictureRow images={sources} />
                  <p class="hint">
                    {copies.length > 0
                      ? 'These are new to it, with the weight of their copies:'
                      : 'It had all their words already.'}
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
    </Dialog>
  );
}
