import { expect, test } from 'vitest';
import { unpackLesson } from '../../www/route/lesson.ts';
import { isPackable, packed, TOO_LARGE, unpacked } from '../../www/route/packing.ts';

const STOP = { title: 'Töne & 色', caption: 'a+b/c=d 🎻', question: 'Why?', answer: '', state: { topics: '3' } };
const LESSON = { title: 'Week 1', stops: [STOP, { ...STOP, title: 'Second' }] };

test('a lesson survives packing into a link', () => {
  const text = packed(LESSON);
  expect(encodeURIComponent(text)).toBe(text);
  expect(unpackLesson(text).lesson).toEqual(LESSON);
});

test('a link that was cut short, or that holds no stops, gives no lesson', () => {
  const text = packed(LESSON);
  for (const damaged of ['', '%%%', text.slice(0, text.length / 2), packed({ stops: [] }), packed(null)])
    expect(unpackLesson(damaged), damaged).toEqual({ refusal: expect.stringContaining('damaged') });
});

test('fields that are not text become empty text', () => {
  const { lesson } = unpackLesson(packed({ title: 7, stops: [{ title: ['x'], state: { topics: 3, tag: 'cat' } }] }));
  expect(lesson).toMatchObject({ title: '', stops: [{ title: '', state: { topics: '', tag: 'cat' } }] });
});

test('a value that expands to more than a mebibyte is rejected', () => {
  // Its JSON has two quotation marks.
  const largest = `${'色'.repeat((2 ** 20 - 4) / 3)}xx`;
  expect([isPackable(largest), unpacked(packed(largest)) === largest]).toEqual([true, true]);
  expect([isPackable(`${largest}x`), unpacked(packed(`${largest}x`))]).toEqual([false, TOO_LARGE]);
});

test('a lesson of more than 1,000 stops is refused', () => {
  const withStops = (count: number) => unpackLesson(packed({ stops: Array(count).fill(STOP) }));
  expect(withStops(1000).lesson?.stops).toHaveLength(1000);
  expect(withStops(1001)).toEqual({ refusal: expect.stringContaining('at most 1,000 stops') });
});
