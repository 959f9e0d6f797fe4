import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { newSeed } from '../engine/ask.ts';
import type { Declaration, Domain } from '../pkg/model/tfc.js';
import { attempt } from '../state/activity.ts';
import { inWords, valueLabel } from '../state/words.ts';
import { count } from './format.ts';
import type { Outcome } from './outcomes.ts';

export interface ControlProps {
  parameter: Declaration;
  value: string;
  outcome?: Outcome | undefined;
  /** An empty value asks for the default. `dragging` is true for the steps of a slider. */
  onChange(value: string, dragging: boolean): void;
}

/** A slider covers the useful part of a wide range. Any other value can be typed. */
function sliderRange(domain: Domain, usual: number, highest: number): { min: number; max: number; step: number } {
  if (domain.kind !== 'whole' && domain.kind !== 'real') return { min: 1, max: highest, step: 1 };
  const max = Math.min(domain.high, Math.max(highest, 3 * (usual || 0), domain.kind === 'real' ? 5 : 10));
  return { min: domain.low, max, step: domain.kind === 'whole' ? 1 : max > 1 ? 0.1 : 0.01 };
}

/** The help for a control. It is shown while the pointer is on the label, or when the keyboard arrives. */
function Help({ id, anchor, children }: { id: string; anchor: DOMRect | undefined; children: string }) {
  const style = anchor && {
    left: `${Math.max(8, Math.min(anchor.left, innerWidth - 308))}px`,
    ...(anchor.bottom > innerHeight - 160
      ? { bottom: `${innerHeight - anchor.top}px` }
      : { top: `${anchor.bottom}px` }),
  };
  return (
    <span id={id} class="tip" role="tooltip" hidden={!anchor} style={style}>
      {children}
    </span>
  );
}

function Choice({ id, parameter, value, outcome, onChange }: ControlProps & { id: string }) {
  const { name, domain } = parameter;
  const options = domain.kind === 'choice' ? domain.options : [];
  return (
    <select
      id={id}
      aria-describedby={`${id}-help`}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value, false)}
    >
      {options.map((option) => (
        <option key={option} value={option}>
          {valueLabel(name, option)}
          {option === 'auto' && outcome && `: ${outcome.text}`}
        </option>
      ))}
    </select>
  );
}

function ExactValue({ parameter, value, onChange, id }: ControlProps & { id?: string }) {
  const [draft, setDraft] = useState<string>();
  return (
    <input
      id={id}
      type="text"
      aria-label={`${parameter.label}, exact value`}
      value={draft ?? value}
      onInput={(event) => setDraft(event.currentTarget.value)}
      onChange={(event) => {
        setDraft(undefined);
        onChange(event.currentTarget.value.trim().toLowerCase(), false);
      }}
    />
  );
}

/** The value as it is shown beside the label, with what it comes to on this data if that is different. */
function shownValue({ parameter, value, outcome }: ControlProps): string {
  const label = valueLabel(parameter.name, value);
  if (!outcome || value.endsWith('%')) return label;
  if (outcome.size !== undefined) return `${label} of ${count(outcome.size)}`;
  return value === 'auto' ? `${label} (${outcome.text})` : label;
}

/** A slider. Enter, or a click on its value, adds a box for typing an exact value. */
function Dial(props: ControlProps & { id: string }) {
  const { id, parameter, value, outcome, onChange } = props;
  const { label, domain } = parameter;
  const [isTyping, setTyping] = useState(false);
  const host = useRef<HTMLDivElement>(null);
  const selectText = () => {
    const box = host.current?.querySelector<HTMLInputElement>('[type=text]');
    box?.focus();
    box?.select();
  };
  useLayoutEffect(() => void (isTyping && selectText()), [isTyping]);
  const startTyping = () => (isTyping ? selectText() : setTyping(true));
  // A rank's slider is in the unit of its value: a percentage, or a count of the mode's size.
  const unit = value.endsWith('%') ? '%' : '';
  const position = value === 'auto' ? (outcome?.number ?? 0) : Number.parseFloat(value) || 0;
  // The slider stretches to a value typed beyond it, and stays so, or it would shrink under the pointer.
  const furthest = useRef(0);
  furthest.current = Math.max(furthest.current, position);
  const highest = domain.kind !== 'rank' ? furthest.current : unit ? 100 : (outcome?.size ?? furthest.current);
  const shown = shownValue(props);
  return (
    <>
      {/* The slider itself speaks this value, and takes Enter in place of the click. */}
      <span class="control-value" aria-hidden="true" title="Select to type an exact value." onClick={startTyping}>
        {shown}
      </span>
      <div class="control-inputs" ref={host}>
        <input
          id={id}
          type="range"
          aria-describedby={`${id}-help`}
          aria-valuetext={shown}
          {...sliderRange(domain, Number(parameter.default), highest)}
          value={position}
          onInput={(event) => onChange(event.currentTarget.value + unit, true)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter') return;
            event.preventDefault();
            startTyping();
          }}
        />
        {isTyping && <ExactValue {...props} id={undefined} />}
        {isTyping && domain.kind === 'whole' && domain.auto && (
          <button
            type="button"
            class="small"
            aria-label={`${label}: automatic`}
            aria-pressed={value === 'auto'}
            onClick={() => onChange('auto', false)}
          >
            Automatic
          </button>
        )}
      </div>
    </>
  );
}

function Seed(props: ControlProps & { id: string }) {
  const draw = () => attempt(async () => props.onChange(String(await newSeed()), false));
  return (
    <div class="control-inputs">
      <ExactValue {...props} />
      <button type="button" class="small" onClick={draw}>
        New seed
      </button>
    </div>
  );
}

/** One parameter's control, chosen by what the parameter accepts. */
export function Control(props: ControlProps) {
  const id = useId();
  const host = useRef<HTMLDivElement>(null);
  const [anchor, setAnchor] = useState<DOMRect>();
  const { name, label, help, domain } = props.parameter;
  const Input = domain.kind === 'choice' ? Choice : name === 'seed' ? Seed : Dial;
  const show = () => setAnchor(host.current?.getBoundingClientRect());
  const hide = () => setAnchor(undefined);
  const onKeyUp = ({ key, target }: KeyboardEvent) =>
    key === 'Tab' && (target as Element).id === id ? show() : hide();
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: It only listens to the input inside it.
    <div
      class="control"
      data-parameter={name}
      ref={host}
      onKeyDown={(event) => anchor && event.key === 'Escape' && event.preventDefault()}
      onKeyUp={onKeyUp}
      onFocusOut={hide}
    >
      <label for={id} onPointerEnter={show} onPointerLeave={(event) => event.pointerType === 'mouse' && hide()}>
        {label}
      </label>
      <Input {...props} id={id} />
      <Help id={`${id}-help`} anchor={anchor}>
        {inWords(help) + (Input === Dial ? ' To type a value, select the number or press Enter.' : '')}
      </Help>
    </div>
  );
}
