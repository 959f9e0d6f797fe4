/** The parts of a score, for any model. Their bars are laid end to end, so that they can be seen to add up. */
import { figure } from '../../components/format.ts';
import type { ShownPart, Why } from '../../pkg/model/tfc.js';
import { Source } from './Source.tsx';

function Sources({ part }: { part: ShownPart }) {
  if (part.sources.length === 0) return null;
  return (
    <span class="sources">
      {part.sources.map((source) => (
        <Source key={source.name} source={source} />
      ))}
    </span>
  );
}

export function ScoreParts({ why: { parts, multiplier, score } }: { why: Why }) {
  const ends = parts.map((_, index) => parts.slice(0, index + 1).reduce((sum, { value }) => sum + value, 0));
  const total = ends.at(-1) ?? 0;
  const low = Math.min(0, ...ends);
  const span = Math.max(0, ...ends) - low || 1;
  const bar = (start: number, value: number) => (
    <span class="track">
      {value !== 0 && (
        <span
          class={value < 0 ? 'takes' : undefined}
          style={{
            marginLeft: `${(100 * (Math.min(start, start + value) - low)) / span}%`,
            width: `${(100 * Math.abs(value)) / span}%`,
          }}
        />
      )}
    </span>
  );
  return (
    <ol class="score-parts">
      {parts.map((part, index) => (
        <li key={index} data-part={part.kind}>
          <span>{part.name}</span>
          <Sources part={part} />
          {bar(ends[index - 1] ?? 0, part.value)}
          <span>{part.value > 0 ? `+${figure(part.value)}` : figure(part.value || 0)}</span>
        </li>
      ))}
      <li class={multiplier ? 'sum' : 'sum score'}>
        <span>{multiplier ? 'Their sum' : 'The score'}</span>
        {bar(0, multiplier ? total : score)}
        <span>{figure(multiplier ? total : score)}</span>
      </li>
      {multiplier && (
        <>
          <li class="multiplier">
            <span>{multiplier.name}</span>
            <Sources part={multiplier} />
            <span>× {figure(multiplier.value)}</span>
          </li>
          <li class="score">
            <span>The score</span>
            <span>{figure(score)}</span>
          </li>
        </>
      )}
    </ol>
  );
}
