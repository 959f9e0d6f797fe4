import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { change, hashOf, parseChanges, parseHash, read } from '../../www/route/fragment.ts';
import { CODECS } from '../../www/route/keys.ts';

test('any text survives the URL', () => {
  const fragment = change({}, { tag: 'a&b=#c +%é🎻', user: '' });
  expect(parseHash(hashOf(fragment))).toEqual({ tag: 'a&b=#c +%é🎻', user: '' });
});

test('a number is clamped to its range, and only an absent or invalid one takes the default', () => {
  const tops = ['0', '7', '7.9', '999', 'many', ''].map((top) => read({ top }, 'top'));
  expect(tops).toEqual([1, 7, 7, 200, 10, 10]);
});

test('a default leaves its key out, and a name outside the table is a parameter', () => {
  const changes = parseChanges({ view: 'recommend', top: '5', topics: '3', seed: undefined });
  expect(change({ view: 'lab', seed: '2' }, changes)).toEqual({ top: '5', topics: '3' });
});

test('damaged edits are told apart from none', () => {
  expect([undefined, '[]', '[["+","u"', '[["?","u","t","i"]]'].map((text) => CODECS.edits.parse(text))).toEqual([
    [],
    [],
    null,
    null,
  ]);
});

test('the manual names every key, and no key is also a parameter', () => {
  const page = (name: string) => readFileSync(`docs/${name}.md`, 'utf8');
  const manual = page('command-line-and-api') + page('evaluation');
  expect(Object.keys(CODECS).filter((key) => !manual.includes(`\`${key}\``))).toEqual([]);
  expect(Object.keys(CODECS).filter((key) => new RegExp(`^\\| \`${key}\``, 'm').test(page('parameters')))).toEqual([]);
});
