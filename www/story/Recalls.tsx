/** Recall on real data, as bars on one labelled axis. `npm run results` measures the figures. */
import { percent } from '../components/format.ts';
import measured from '../results/measured.json';

export type Rung = keyof typeof measured.ladder;

export const recallOf = (rung: Rung): string => percent(measured.ladder[rung].mean);

export interface RecallBar {
  rung: Rung;
  label: string;
  kind: 'paper' | 'ours' | 'rival';
  /** Whether its length is still withheld. */
  isCovered?: boolean;
}

const TICKS = [0, 0.2, 0.4, 0.6];
const along = (recall: number) => `${(100 * recall) / Math.max(...TICKS)}%`;

export function Recalls({ bars }: { bars: RecallBar[] }) {
  return (
    <figure class="recalls">
      <dl>
        {bars.map(({ rung, label, kind, isCovered }) => {
          const { mean, low, high } = measured.ladder[rung];
          return (
            <div key={rung} class={isCovered ? `${kind} covered` : kind}>
              <dt>{label}</dt>
              <dd>
                <span class="recall-bar" style={{ width: along(isCovered ? 0 : mean) }} />
                {!isCovered && <span class="interval" style={{ left: along(low), width: along(high - low) }} />}
                <b>{isCovered ? '?' : percent(mean)}</b>
              </dd>
            </div>
          );
        })}
      </dl>
      <div class="recall-axis" aria-hidden="true">
        {TICKS.map((tick) => (
          <span key={tick} style={{ left: along(tick) }}>
            {percent(tick)}
          </span>
        ))}
      </div>
      <figcaption>
        Recall in the top {measured.top}
        {bars.some(({ isCovered }) => !isCovered) && ', with margins of error'}
      </figcaption>
    </figure>
  );
}
