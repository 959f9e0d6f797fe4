/** The model names a setting as the command line does. The page names it as its control does. */
import type { Setting } from '../pkg/model/tfc.js';
import { catalogue, isParameter, modelNamed } from './scene.ts';

const declared = (name: string) => catalogue.value.parameters.find((parameter) => parameter.name === name);

export const lowerFirst = (text: string): string => text.replace(/^[A-Z](?![A-Z])/, (first) => first.toLowerCase());

/** A parameter's label, without the symbol that may follow it. Any other text is returned as it is. */
export const parameterLabel = (name: string): string => declared(name)?.label.split(',')[0] ?? name;

export function valueLabel(name: string, value: string): string {
  const parameter = declared(name);
  if (parameter?.domain.kind === 'choice')
    return parameter.option_labels[parameter.domain.options.indexOf(value)] ?? value;
  return parameter && value === 'auto' ? 'Automatic' : value;
}

/** For example, "user rank set to 256". */
export function settingInWords([name, value]: Setting): string {
  const label = valueLabel(name, value);
  return `${lowerFirst(parameterLabel(name))} set to ${label === value ? value : `“${label}”`}`;
}

/** Quoted text, which may be the user's own; a name in brackets; or a word, with or without a value. */
const TOKEN = /"[^"]*"|“[^”]*”| \((\w+_\w+)\)|(?<![\w/.-])([a-z_]+)(?:=([\w.-]*\w%?)|(?![\w-]|\.\w))/g;

/** Puts the settings and the names of parameters in one of the model's messages into words. */
export function inWords(text: string): string {
  const reword = (token: string, bracketed: string | undefined, name = '', value: string | undefined, at: number) => {
    if (isParameter(bracketed)) return '';
    if (name === 'model' && value) return modelNamed(value)?.title ?? token;
    if (token === 'classes=stand-in') return 'data that has no classes';
    // A name such as `topics` is also an ordinary word.
    const isSubject = /^ (must be|has no effect)/.test(text.slice(at + token.length));
    if (!isParameter(name) || !(value || isSubject || name.includes('_'))) return token;
    const words = value ? settingInWords([name, value]) : lowerFirst(parameterLabel(name));
    return /(^|\. )$/.test(text.slice(0, at)) ? words.charAt(0).toUpperCase() + words.slice(1) : words;
  };
  return text.replace(TOKEN, reword);
}
