import { count } from '../../components/format.ts';
import { Term } from '../../components/Term.tsx';

const WIDTH = 400;
const HEIGHT = 110;

interface Props {
  isOwn: boolean;
  own: number[];
  moved: number[] | undefined;
}

/** A centred descriptor of any length: a line for each feature, up where it is above the collection's mean. */
export function Barcode({ isOwn, own, moved }: Props) {
  const reach = Math.max(1e-9, ...own.map(Math.abs));
  const step = WIDTH / own.length;
  const y = (value: number) => HEIGHT / 2 - (Math.max(-reach, Math.min(reach, value)) / reach) * (HEIGHT / 2);
  return (
    <figure class="histogram barcode">
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={`Descriptor of ${own.length} features`}>
        <path
          class="own"
          stroke-width={step * 0.8}
          d={own.map((value, index) => `M${(index + 0.5) * step} ${y(0)}V${y(value)}`).join('')}
        />
        {moved && <path d={moved.map((value, index) => `M${index * step} ${y(value)}h${step}`).join('')} />}
      </svg>
      <figcaption class="when-roomy">
        The model sees only these {count(own.length)} features from {isOwn ? 'your file' : <Term of="MobileNet" />},
        each above or below the collection’s mean.
        {moved && ' Ticks mark the query.'}
      </figcaption>
    </figure>
  );
}
