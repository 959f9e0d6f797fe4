/** The few controls of the story's figures. Each changes the scene of its own screen. */
import type { ComponentChildren } from 'preact';
import { type Changes, change, isEqual } from '../route/fragment.ts';
import { useScene } from '../state/scene.ts';

interface ChoiceProps {
  label: string;
  options: [text: string, changes: Changes][];
}

/** A row of alternatives, as one group of radio buttons. */
export function Choice({ label, options }: ChoiceProps) {
  const { fragment, update } = useScene();
  return (
    <fieldset class="story-choice" aria-label={label}>
      <span aria-hidden="true">{label}</span>
      {options.map(([text, changes]) => (
        <label key={text}>
          <input
            type="radio"
            name={label}
            checked={isEqual(fragment, change(fragment, changes))}
            onChange={() => update(changes)}
          />
          {text}
        </label>
      ))}
    </fieldset>
  );
}

interface SliderProps {
  label: string;
  min: number;
  max: number;
  value: number;
  onChange(value: number): void;
  /** It stands for the value, in place of the number. */
  children?: ComponentChildren;
}

export function Slider({ label, min, max, value, onChange, children }: SliderProps) {
  return (
    <label class="story-slider">
      {label}
      <input
        type="range"
        min={min}
        max={max}
        value={value}
        onInput={(event) => onChange(event.currentTarget.valueAsNumber)}
      />
      <b aria-hidden="true">{children ?? value}</b>
    </label>
  );
}

export function Dial({ name, ...range }: { name: string } & Pick<SliderProps, 'label' | 'min' | 'max'>) {
  const { parameter, update } = useScene();
  return (
    <Slider
      {...range}
      value={Number(parameter(name) ?? range.max)}
      onChange={(value) => update({ parameters: { [name]: String(value) } })}
    />
  );
}
