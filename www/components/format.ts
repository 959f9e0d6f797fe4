/** Numbers and colours as the views show them. */

/** It is made when it is first needed, because a page's first formatter loads the locale data, which is slow. */
let significant: Intl.NumberFormat | undefined;
const signed = (text: string) => text.replaceAll('-', '−');

export const count = (value: number): string => value.toLocaleString('en');
export const plural = (value: number, noun: string, many = `${noun}s`): string =>
  `${count(value)} ${value === 1 ? noun : many}`;
export const percent = (share: number): string => `${Math.round(share * 100)}%`;
export const fixed = (value: number, digits = 2): string => signed(value.toFixed(digits).replace(/^-(0\.?0*)$/, '$1'));

/** Three significant digits, however small. */
export function figure(value: number): string {
  significant ??= new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
  return signed(value !== 0 && Math.abs(value) < 1e-5 ? value.toExponential(2) : significant.format(value));
}

/** Neighbouring numbers get distant hues. A topic's number always stands beside its colour. */
export const topicColour = (number: number): string =>
  `oklch(${[0.62, 0.72, 0.55][number % 3]} 0.15 ${((number - 1) * 137.508 + 250) % 360})`;
