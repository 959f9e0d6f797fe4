import type { ShownImage } from '../pkg/model/tfc.js';
import { pictureUrl } from '../state/pictures.ts';
import { useScene } from '../state/scene.ts';

type Shown = Omit<ShownImage, 'class'>;

interface Props {
  image: Shown;
  /** Its name stands beside it, so it needs no text of its own. */
  captioned?: boolean;
}

/** A thumbnail as wide as `--picture`, or the image's name on a tile. For use inside another control. */
export function Thumbnail({ image, captioned }: Props) {
  const { collection } = useScene();
  const url = image.path ? pictureUrl(collection, image.path) : undefined;
  if (url)
    return <img class="picture" src={url} alt={captioned ? '' : image.title} title={image.title} loading="lazy" />;
  return (
    <span class="picture nameplate" title={image.title} aria-hidden={captioned}>
      <span>{image.title}</span>
    </span>
  );
}

/** The same, which opens large. */
export function Picture({ image, tabIndex }: { image: Shown; tabIndex?: number }) {
  const { collection, update } = useScene();
  const url = image.path ? pictureUrl(collection, image.path) : undefined;
  return (
    <button
      type="button"
      class={url ? 'picture opens' : 'picture opens nameplate'}
      title={image.title}
      tabIndex={tabIndex}
      onClick={() => update({ picture: image.name })}
    >
      {url ? <img src={url} alt={image.title} loading="lazy" /> : <span>{image.title}</span>}
    </button>
  );
}

/** Opens the picture of a card that does something else itself. It stands beside the card, in its list item. */
export function Enlarge({ image }: { image: Shown }) {
  const { update } = useScene();
  return (
    <button
      type="button"
      class="enlarge"
      aria-label={`Open ${image.title}`}
      title="Open it large"
      onClick={() => update({ picture: image.name })}
    >
      <svg viewBox="0 0 12 12" aria-hidden="true">
        <path d="M7 1.5h3.5V5M5 10.5H1.5V7M10 2 7 5M2 10l3-3" />
      </svg>
    </button>
  );
}

export function PictureRow({ images, tabIndex }: { images: Shown[]; tabIndex?: number }) {
  return (
    <span class="picture-row">
      {images.map((image) => (
        <Picture key={image.name} image={image} tabIndex={tabIndex} />
      ))}
    </span>
  );
}
