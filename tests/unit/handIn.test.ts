import { csvParse } from 'd3';
import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { packed } from '../../www/route/packing.ts';
import { answersCsv } from '../../www/teach/answerTable.ts';
import { readHandInFiles } from '../../www/teach/handInFiles.ts';
import { handInsIn, handInText } from '../../www/workspace/handIn.ts';
import type { HandIn, Submission } from '../../www/workspace/tables.ts';

const SEEDED = { seed: 1, numRuns: 200 };
const word = fc
  .oneof(fc.string({ maxLength: 12 }), fc.string({ unit: 'grapheme', maxLength: 4 }), fc.constant('50%2C;a,b'))
  .filter((text) => text.trim() !== '');
const handIns: fc.Arbitrary<HandIn> = fc.record({
  id: word,
  time: fc.nat(),
  name: fc.constantFrom('Ana', 'Zoë O’Neil', '李 明'),
  data: fc.constant('15e69101'),
  tagged: fc.array(fc.tuple(word, fc.array(word, { minLength: 1, maxLength: 3 })), { maxLength: 16 }),
});

/** What chats, mail and course sites do to a line. */
const CHANNELS: ((text: string) => string)[] = [
  (text) =>
    text
      .replaceAll('---', '—')
      .replaceAll('--', '–')
      .replace(/\.{2,}/g, '…'),
  (text) => text.replaceAll('--', '—'),
  (text) => text.replace(/[[\].-]/g, '\\$&'),
  (text) => `<p>${text.replaceAll(' ', '&nbsp;')}</p>`,
  (text) => text.replace(/.{70}/g, '$&\r\n> '),
  (text) => `[10:02] Someone: ${text} thanks\n[10:03] Teacher: Got it.`,
];

test('a code has only letters and digits, and reads back through every channel', () => {
  const property = fc.property(handIns, fc.constantFrom(...CHANNELS), (handIn, send) => {
    const text = handInText(handIn);
    expect(text).toMatch(/: tfc2 [a-zA-Z0-9]+$/);
    expect(handInsIn(send(text))).toEqual([handIn]);
  });
  fc.assert(property, SEEDED);
});

test('a hand-in of version 0.2.0 reads back through every channel', () => {
  const property = fc.property(handIns, fc.constantFrom(...CHANNELS), (handIn, send) => {
    const { id, time, name, data, tagged } = handIn;
    expect(handInsIn(send(`${name} tagged 1: [tfc1 ${packed([id, time, name, data, tagged])}]`))).toEqual([handIn]);
  });
  fc.assert(property, { ...SEEDED, numRuns: 1000 });
});

test('a hand-in that is cut, or has a changed letter, is named, and the next one is read', () => {
  const property = fc.property(handIns, handIns, fc.nat(), fc.boolean(), (first, second, position, isCut) => {
    const text = handInText(first);
    const start = text.indexOf('tfc2 ') + 5;
    const index = start + (position % (text.length - start - 2));
    const damaged = text.slice(0, index) + (isCut ? '' : (text[index] === 'a' ? 'b' : 'a') + text.slice(index + 1));
    const chat = `[10:02] Someone: ${damaged}\n[10:03] Another: ${handInText(second)}`;
    expect(handInsIn(chat)).toEqual([{ name: first.name, isDamaged: true }, second]);
  });
  fc.assert(property, SEEDED);
});

const submission = (name: string, text: string): Submission => ({
  id: 's1',
  time: 0,
  name,
  assignment: 'week-1',
  title: 'Week 1',
  answers: [{ stop: 'a', question: 'Why?', prediction: text, explanation: text, settings: '', result: '' }],
});

test('answers read back exactly as they were typed', () => {
  const property = fc.property(fc.string({ unit: 'binary' }), (text) => {
    expect(handInsIn(handInText(submission('Ana', text)))).toEqual([submission('Ana', text)]);
  });
  fc.assert(property, SEEDED);
});

test('no cell of the CSV runs as a formula, and other text is unchanged', () => {
  const cellsOf = (text: string) => {
    const [row] = csvParse(
      answersCsv([{ id: 'a', heading: '1', question: 'Why?' }], [submission(text, text)]).slice(1),
    );
    return new Set([row?.student, row?.prediction, row?.explanation]);
  };
  for (const text of ['=1+1', '+1', '-5% or so', '@SUM(A1)', '\t=1', ' =1', "'=1"])
    expect(cellsOf(text)).toEqual(new Set([`'${text}`]));
  expect(cellsOf('a;=1+1')).toEqual(new Set(["a;'=1+1"]));
  for (const text of ['It said "no", twice;\n- once here', 'é 色 1-2']) expect(cellsOf(text)).toEqual(new Set([text]));
});

test('archives are unpacked, and those past the limit are refused', async () => {
  const zip = (name: string, members: Record<string, Uint8Array>) => new File([zipSync(members, { level: 1 })], name);
  const inner = zipSync({ 'a.txt': strToU8('inner') });
  const members = {
    'Ana/a.txt': strToU8('text'),
    'Ben/b.zip': inner,
    'Cy/c.png': inner,
    '__MACOSX/Ana/._a.txt': inner,
  };
  expect(await readHandInFiles([zip('all.zip', members), new File([inner.slice(0, 30)], 'cut.zip')])).toEqual([
    { path: 'Ana/a.txt', text: 'text' },
    { path: 'a.txt', text: 'inner' },
    { path: 'Cy/c.png', text: '' },
    { path: 'cut.zip (a damaged archive)', text: '' },
  ]);
  const large = zip('large.zip', { 'a.txt': new Uint8Array(50e6 + 1) });
  await expect(readHandInFiles([large])).rejects.toThrow('more than 50 MB');
});
