import { useEffect, useState } from 'preact/hooks';
import type { Step } from '../state/address.ts';

interface Props {
  label: string;
  /** Runs from 0 to `last`. */
  at: number;
  last: number;
  text: string;
  onStep(step: number, how: Step): void;
}

const FRAME_MS = 900;

/** Plays, or scrubs through, the steps of an iteration. */
export function Stepper({ label, at, last, text, onStep }: Props) {
  const [isPlaying, setPlaying] = useState(false);
  useEffect(() => {
    if (!isPlaying) return;
    if (at >= last) return setPlaying(false);
    const timer = setTimeout(() => onStep(at + 1, 'replace'), FRAME_MS);
    return () => clearTimeout(timer);
  }, [isPlaying, at, last]);
  const toggle = () => {
    // A whole playing is at most one step of Back.
    if (!isPlaying && at >= last) onStep(0, 'push');
    setPlaying(!isPlaying);
  };
  return (
    <div class="stepper">
      <button type="button" onClick={toggle} disabled={last === 0}>
        {isPlaying ? 'Pause' : 'Play'}
      </button>
      <input
        type="range"
        aria-label={label}
        aria-valuetext={text}
        min={0}
        max={last}
        value={at}
        disabled={last === 0}
        onInput={(event) => onStep(event.currentTarget.valueAsNumber, 'drag')}
      />
      <output>{text}</output>
    </div>
  );
}
