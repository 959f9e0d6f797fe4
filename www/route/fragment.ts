/** A state of the page in the form that URLs, lessons and project files hold it, and typed access to it. */
import { CODECS, type Key, type Lifetime, lifetimeOf, type Route } from './keys.ts';

export type Fragment = Readonly<Record<string, string>>;
/** Values by name, in which `undefined` removes a name. */
export type Patch = Readonly<Record<string, string | undefined>>;
/** New values for some keys and some of the model's parameters. `undefined` restores a default. */
export type Changes = Partial<Route> & { parameters?: Patch };

export const parseHash = (hash: string): Fragment => Object.fromEntries(new URLSearchParams(hash.slice(1)));
export const hashOf = (fragment: Fragment): string => `#${new URLSearchParams(fragment)}`;

export const isEqual = (a: Fragment, b: Fragment): boolean =>
  Object.keys({ ...a, ...b }).every((name) => a[name] === b[name]);
export const isEmpty = (fragment: Fragment): boolean => isEqual(fragment, {});

export const read = <K extends Key>(fragment: Fragment, key: K): Route[K] => CODECS[key].parse(fragment[key]);

export function patch(fragment: Fragment, values: Patch): Fragment {
  const entries = Object.entries({ ...fragment, ...values });
  return Object.fromEntries(entries.filter((entry): entry is [string, string] => entry[1] !== undefined));
}

export function change(fragment: Fragment, { parameters, ...changes }: Changes): Fragment {
  const format = <K extends Key>(key: K, value?: Route[K]) => (value === undefined ? value : CODECS[key].format(value));
  const texts = (Object.keys(changes) as Key[]).map((key) => [key, format(key, changes[key])]);
  return patch(fragment, { ...parameters, ...Object.fromEntries(texts) });
}

/** Converts values that are given as text, such as the model's remedies, into changes. */
export function parseChanges(values: Patch): Changes {
  const typed = Object.entries(values).flatMap(([name, text]) =>
    lifetimeOf(name) === 'parameter' ? [] : [[name, CODECS[name as Key].parse(text)]],
  );
  return { ...Object.fromEntries(typed), parameters: only(values as Fragment, 'parameter') };
}

/** The changes that restore the defaults of these names. */
export const unset = <K extends string>(...names: K[]) =>
  Object.fromEntries(names.map((name) => [name, undefined])) as { [Name in K]: undefined };

export const filter = (fragment: Fragment, test: (name: string) => boolean): Fragment =>
  Object.fromEntries(Object.entries(fragment).filter(([name]) => test(name)));

export const only = (fragment: Fragment, ...lifetimes: Lifetime[]): Fragment =>
  filter(fragment, (name) => lifetimes.includes(lifetimeOf(name)));

export const without = (fragment: Fragment, ...lifetimes: Lifetime[]): Fragment =>
  filter(fragment, (name) => !lifetimes.includes(lifetimeOf(name)));

/** The choice of model, with its parameters. */
export const isSetting = (name: string): boolean => name === 'model' || lifetimeOf(name) === 'parameter';
export const settingsOf = (fragment: Fragment): Fragment => filter(fragment, isSetting);

/** Whether a teacher has hidden the control of this setting. */
export const isHiddenIn = (hidden: string[], name: string): boolean => hidden.includes('all') || hidden.includes(name);

/** The settings that a teacher has hidden, which a student could not set again. */
export const hiddenSettings = (fragment: Fragment): Fragment =>
  filter(settingsOf(fragment), (name) => isHiddenIn(read(fragment, 'hidden'), name));
