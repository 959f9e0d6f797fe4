import { Scroller } from '../../components/Scroller.tsx';
import { Tip } from '../../components/Term.tsx';
import type { Claim, Verdict } from '../../pkg/model/tfc.js';

const SIGNS: Record<Verdict, string> = { holds: '✓', fails: '✕', undecided: '≈', untestable: '–', awaited: '…' };

/** An explanation of each reading, in the order of the findings. */
const READINGS = [
  'Clustering starts from singular vectors, and the feedback query moves to a weighted mean.',
  'Clustering starts from random tags, and equation 1 is used as printed.',
];

/** The paper's claims down the side, and each reading and protocol across the top. */
export function Claims({ title, claims }: { title: string; claims: Claim[] }) {
  const columns = claims[0]?.findings ?? [];
  const readings = [...new Set(columns.map(({ reading }) => reading))];
  return (
    <Scroller label={title}>
      <table class="claims">
        <thead>
          <tr>
            <th scope="col" rowSpan={2}>
              The paper says
            </th>
            {readings.map((reading, index) => (
              <th key={reading} scope="colgroup" colSpan={columns.length / readings.length}>
                <Tip note={READINGS[index] ?? ''}>{reading}</Tip>
              </th>
            ))}
          </tr>
          <tr>
            {columns.map(({ reading, protocol }) => (
              <th key={reading + protocol} scope="col">
                {protocol}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {claims.map(({ statement, test, findings }) => (
            <tr key={statement}>
              <th scope="row">
                <b>{statement}</b>
                <small>{test}</small>
              </th>
              {findings.map(({ reading, protocol, verdict, label, is_fragile, explanation }) => (
                <td key={reading + protocol} data-verdict={verdict} class={is_fragile ? 'fragile' : undefined}>
                  <b>
                    <span aria-hidden="true">{SIGNS[verdict]}</span> {label}
                  </b>
                  <small>{explanation.replace(/p (.) /, 'p\u00a0$1\u00a0')}</small>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}
