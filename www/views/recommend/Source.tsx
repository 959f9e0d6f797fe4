import { Picture } from '../../components/Picture.tsx';
import type { ShownSource } from '../../pkg/model/tfc.js';

/** Tags are quoted, to tell them from users and from items that have no picture. */
export const labelOf = ({ kind, name, image }: ShownSource): string =>
  kind === 'tag' ? `“${name}”` : (image?.title ?? name);

/** A picture, tag, user or group that a score comes from. */
export function Source({ source }: { source: ShownSource }) {
  if (source.image?.path) return <Picture image={source.image} />;
  return (
    <span class="source" data-kind={source.kind} title={labelOf(source)}>
      {labelOf(source)}
    </span>
  );
}
