import type { Declaration } from '../pkg/model/tfc.js';
import { useAnswer } from '../state/answers.ts';
import { catalogue, useScene } from '../state/scene.ts';
import { Control } from './Control.tsx';
import { useOutcomes } from './outcomes.ts';

interface Props {
  title?: string;
  /** Names of parameters; `group:NAME` stands for all of a group. */
  show: string[];
  /** The parameters that are folded under "More settings". */
  more?: string[];
  /** The models that it controls. By default, this is the model whose three steps are shown. */
  models?: string[];
  /** Parameters that have an effect here whatever the models. */
  always?: string[];
}

const isSame = (a: string, b: string | undefined) => a === b || (a !== '' && Number(a) === Number(b));

/** The controls of the parameters that have an effect now, bound to the URL. */
export function Controls({ title, show, more = [], models, always = [] }: Props) {
  const { isHidden, stepsModel, update, parameter: settingOf, startingValues } = useScene();
  const values = useAnswer('values', { models: models ?? [stepsModel] }).value;
  const defaults = new Map(values?.defaults);
  const offered = new Set([...always, ...(values?.read ?? []), ...(values?.refused ?? [])]);
  const { parameters } = catalogue.value;
  const named = (names: string[]) =>
    names.flatMap((name) => parameters.filter((one) => one.name === name || `group:${one.group}` === name));
  const applies = ({ name }: Declaration) => !isHidden(name) && offered.has(name);
  const first = named(show).filter(applies);
  const rest = named(more).filter((parameter) => applies(parameter) && !first.includes(parameter));
  const outcomes = useOutcomes([...first, ...rest].map(({ name }) => name));
  if (!values || first.length + rest.length === 0) return null;

  /** A control that is back at its default sets nothing, so that it overrules no other model's preset. */
  const set = (name: string, value: string, dragging: boolean) => {
    const isUsual = isSame(value, defaults.get(name));
    update({ parameters: { [name]: isUsual || value === '' ? undefined : value } }, dragging ? 'drag' : 'push');
  };
  const control = (parameter: Declaration) => (
    <Control
      key={parameter.name}
      parameter={parameter}
      value={settingOf(parameter.name) ?? defaults.get(parameter.name) ?? ''}
      outcome={outcomes[parameter.name]}
      onChange={(value, dragging) => set(parameter.name, value, dragging)}
    />
  );
  const start = startingValues([...first, ...rest].map(({ name }) => name));
  const isChanged = Object.entries(start).some(([name, value]) => settingOf(name) !== value);
  const reset = isChanged && (
    <button type="button" class="link" onClick={() => update({ parameters: start })}>
      Reset
    </button>
  );
  return (
    <section class="controls">
      {title && (
        <header>
          <h2>{title}</h2>
          {reset}
        </header>
      )}
      {first.map(control)}
      {rest.length > 0 && (
        <details>
          <summary>More settings</summary>
          {rest.map(control)}
        </details>
      )}
      {/* Above the dials, it would move the one that is being dragged. */}
      {!title && reset}
    </section>
  );
}
