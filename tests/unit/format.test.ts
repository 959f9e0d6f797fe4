import { expect, test } from 'vitest';
import { figure, fixed, plural } from '../../www/components/format.ts';
import { thinned } from '../../www/components/thinned.ts';

test('a negative number has a minus sign, unless it rounds to zero', () => {
  expect([fixed(-1.234), fixed(-0.004), fixed(-0.4, 0), fixed(-0.006)]).toEqual(['−1.23', '0.00', '0', '−0.01']);
});

test('a figure has three significant digits, and an exponent only when it is very small', () => {
  expect([0, 12345, 0.00012345, -1.2345e-7].map(figure)).toEqual(['0', '12,300', '0.000123', '−1.23e−7']);
});

test('only a count of one takes the singular', () => {
  expect([0, 1, 1200].map((value) => plural(value, 'query', 'queries'))).toEqual([
    '0 queries',
    '1 query',
    '1,200 queries',
  ]);
});

test('a thinned list is evenly spaced and keeps both ends', () => {
  const values = [...Array(101).keys()];
  expect(thinned(values, 5)).toEqual([0, 25, 50, 75, 100]);
  expect(thinned(values, 0)).toEqual([0, 100]);
  expect(thinned(values, 500)).toEqual(values);
});
