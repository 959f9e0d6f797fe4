/** The rungs from the published model to Soft TFC: what each changes, how well it does, and a link to its lists. */
import { fixed } from '../../components/format.ts';
import { Link } from '../../components/Link.tsx';
import type { LabPanel, Rung, RungResult } from '../../pkg/model/tfc.js';
import { type Changes, unset } from '../../route/fragment.ts';
import { useScene } from '../../state/scene.ts';

const OUTCOMES: Record<string, string | undefined> = { Better: 'helps', Worse: 'hurts' };

function Score({ result, protocol, most }: { result: RungResult; protocol?: string | undefined; most: number }) {
  const { estimate, conclusion } = result;
  const outcome = typeof conclusion === 'string' ? OUTCOMES[conclusion] : undefined;
  const along = (value: number) => `${(100 * Math.max(0, value)) / most}%`;
  return (
    <div class="rung-score" data-outcome={outcome}>
      {protocol && <small class="rung-protocol">{protocol}</small>}
      <svg aria-hidden="true">
        {estimate && <rect y="3" width={along(estimate.mean)} height="10" rx="2" />}
        {estimate && <line x1={along(estimate.low)} x2={along(estimate.high)} y1="8" y2="8" />}
      </svg>
      <span title={estimate ? `The interval is ${fixed(estimate.low, 3)} to ${fixed(estimate.high, 3)}.` : undefined}>
        {estimate ? fixed(estimate.mean) : '…'} <small>{outcome}</small>
      </span>
    </div>
  );
}

const highest = (rungs: Rung[]) =>
  Math.max(0.01, ...rungs.flatMap(({ results }) => results.map(({ estimate }) => estimate?.high ?? 0)));

/** The ladder under one protocol, with a line for each rung. It fills a box. */
export function RungBars({ rungs, protocol }: { rungs: Rung[]; protocol: number }) {
  return (
    <ol class="rung-bars fills">
      {rungs.map(({ name, title, change, results, is_baseline }) => (
        <li key={name} class={is_baseline ? 'baseline' : undefined} title={change}>
          {title}
          {results[protocol] && <Score result={results[protocol]} most={highest(rungs)} />}
        </li>
      ))}
    </ol>
  );
}

/** `summary` is the panel of the same figures, whose charts are titled by protocol. */
export function Ladder({ rungs, summary }: { rungs: Rung[]; summary: LabPanel }) {
  const { isHidden, settings } = useScene();
  const protocols = summary.charts.map(({ title }) => title);
  const most = highest(rungs);
  const inRecommend = (rung: Rung): Changes => ({
    view: 'recommend',
    model: rung.model,
    ...unset('compare', 'why', 'panel'),
    parameters: { ...unset(...settings.map(([name]) => name)), ...Object.fromEntries(rung.settings) },
  });
  return (
    <>
      <p class="hint">
        Each rung adds one change to the rung above it, and the last two are rivals. A thin line shows the interval. A
        change is marked “helps” or “hurts” if a paired test finds a significant difference.
      </p>
      <div class="ladder" style={{ '--protocols': protocols.length }}>
        <div class="ladder-heading" aria-hidden="true">
          <span />
          {protocols.map((protocol) => (
            <small key={protocol}>{protocol}</small>
          ))}
        </div>
        <ol>
          {rungs.map((rung) => (
            <li key={rung.name} class={rung.is_baseline ? 'baseline' : undefined} data-rung={rung.name}>
              <p>
                <b>{rung.title}</b> {!isHidden('model') && <Link to={inRecommend(rung)}>Open in Recommend</Link>}
                <small>{rung.change}</small>
              </p>
              {rung.results.map((result, index) => (
                <Score key={result.protocol} result={result} protocol={protocols[index]} most={most} />
              ))}
            </li>
          ))}
        </ol>
      </div>
    </>
  );
}
