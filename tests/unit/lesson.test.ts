import { expect, test } from 'vitest';
import { unpackLesson } from '../../www/route/lesson.ts';
import { packed, unpacked } from '../../www/route/packing.ts';

const STOP = { title: 'Töne & 色', caption: 'a+b/c=d 🎻', question: 'Why?', answer: '', state: { topics: '3' } };
const LESSON = { title: 'Week 1', stops: [STOP, { ...STOP, title: 'Second' }] };

test('a lesson survives packing into a link', () => {
  const text = packed(LESSON);
  expect(encodeURIComponent(text)).toBe(text);
  expect(unpackLesson(text)).toEqual(LESSON);
});

test('a link that was cut short, or that holds no stops, gives no lesson', () => {
  const text = packed(LESSON);
  for (const damaged of ['', '%%%', text.slice(0, text.length / 2), packed({ stops: [] }), packed(null)])
    expect(unpackLesson(damaged), damaged).toBeUndefined();
});

test('fields that are not text become empty text', () => {
  const lesson = unpackLesson(packed({ title: 7, stops: [{ title: ['x'], state: { topics: 3, tag: 'cat' } }] }));
  expect(lesson).toMatchObject({ title: '', stops: [{ title: '', state: { topics: '', tag: 'cat' } }] });
});

test('a value that expands to more than a mebibyte is rejected', () => {
  expect(unpacked(packed('x'.repeat(2 ** 19)))).toHaveLength(2 ** 19);
  expect(unpacked(packed('x'.repeat(2 ** 21)))).toBeUndefined();
});
