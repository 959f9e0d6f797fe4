// Helpers for the tests that play lessons.
import { readFileSync } from 'node:fs';
import { deflateSync, strToU8 } from 'fflate';

/** The value of the key `lesson` that holds this lesson. */
export const pack = (lesson) =>
  Buffer.from(deflateSync(strToU8(JSON.stringify(lesson))))
    .toString('base64url')
    .replaceAll('_', '.');

/** A teacher's copy of the tour of version 0.2.0. */
export const OLD_TOUR = pack(JSON.parse(readFileSync('tests/fixtures/version-2-tour.json', 'utf8')));

/** The text of the stop on screen. */
export const stopOf = (page) => page.locator('.screen[aria-current]');
export const positionOf = (page) => page.locator('.lesson-bar output');
