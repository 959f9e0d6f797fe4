import { useMemo } from 'preact/hooks';
import { count, figure } from '../../components/format.ts';
import { thinned } from '../../components/thinned.ts';
import type { ModeView } from '../../pkg/model/tfc.js';
import { useScene } from '../../state/scene.ts';

export const MODES = [
  { name: 'Users', parameter: 'user_rank' },
  { name: 'Topics', parameter: 'topic_rank' },
  { name: 'Pictures', parameter: 'image_rank' },
];

const MOST_BARS = 1000;

/** One mode's singular values, with a handle that sets its rank. */
export function Spectrum({ mode, index }: { mode: ModeView; index: number }) {
  const { isHidden, parameter: settingOf, update } = useScene();
  const { name, parameter } = MODES[index] ?? { name: '', parameter: '' };
  const { size, rank, defaultRank } = mode;
  // The model lists only the singular values that are not 0.
  const values = useMemo(() => Array.from({ length: size }, (_, at) => mode.values[at] ?? 0), [mode]);
  const largest = values[0] ?? 1;
  const bars = useMemo(
    () =>
      thinned(values, MOST_BARS).map(
        (value) => `V${(1 - value / largest).toFixed(4)}h${values.length > 40 ? 1 : '0.85V1h0.15'}`,
      ),
    [values],
  );
  // The handle follows the pointer at once; the model may then keep more, to avoid cutting between equals.
  const handle = Math.min(values.length, Number(settingOf(parameter)) || rank);
  const set = (kept: number) =>
    update({ parameters: { [parameter]: kept === defaultRank ? undefined : String(kept) } }, 'drag');
  return (
    <figure class="spectrum">
      <figcaption>
        <b>{name}</b> {count(rank)} of {count(size)}
      </figcaption>
      <div class="spectrum-plot">
        <svg
          viewBox={`0 0 ${Math.max(1, bars.length)} 1`}
          preserveAspectRatio="none"
          role="img"
          aria-label={`The strengths of ${count(size)} patterns, of which the largest is ${figure(largest)}.`}
        >
          <path class="cut" d={`M0 1${bars.join('')}V1z`} />
          <path class="kept" d={`M0 1${bars.slice(0, Math.ceil((rank * bars.length) / values.length)).join('')}V1z`} />
        </svg>
        {!isHidden(parameter) && (
          <input
            type="range"
            aria-label={`${name}: patterns kept`}
            min={0}
            max={values.length}
            value={handle}
            onInput={(event) => set(Math.max(1, event.currentTarget.valueAsNumber))}
          />
        )}
      </div>
    </figure>
  );
}
