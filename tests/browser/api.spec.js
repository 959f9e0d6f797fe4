// The JavaScript API, in Node.
import { readFileSync } from 'node:fs';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { fit } from '../../lib/index.js';
import { expect, test } from './page.js';

const TAGS = 'user,tag,image\nu1,plane,jet\nu2,plane,jet\nu2,aircraft,glider\nu3,car,taxi';
const KNOWN = { model: 'tf', topic_rank: 3, image_rank: 3 };
const QUERY = { user: 'u1', tag: 'aircraft' };

test('it takes any form of bytes, and ignores undefined settings', async () => {
  const bytes = new TextEncoder().encode(`??${TAGS}`);
  for (const file of [TAGS, bytes.slice(2).buffer, bytes.subarray(2), new DataView(bytes.buffer, 2)]) {
    const model = await fit({ 'tags.csv': file }, { ...KNOWN, topics: undefined });
    expect(model.recommend({ ...QUERY, top: undefined })).toEqual([
      { image: 'glider', score: expect.closeTo(0.447, 3) },
    ]);
  }
});

test('it words its errors, says why a list is empty, and can be freed twice', async () => {
  await expect(fit({ 'tags.csv': 7 })).rejects.toThrow('The file tags.csv must be text');
  await expect(fit(TAGS)).rejects.toThrow('fit needs files by name');
  await expect(fit({ 'tags.csv': TAGS }, { model: 'ease', topics: 0 })).rejects.toThrow('topics must be');
  const model = await fit({ 'tags.csv': TAGS }, KNOWN);
  expect(() => model.recommend()).toThrow('needs a user');
  expect(() => model.recommend({ ...QUERY, top: -1 })).toThrow('top to be a whole number');
  expect(() => model.recommend({ ...QUERY, hide: 'all' })).toThrow('tagged, same-tag or none');
  expect(() => model.ask('nothing', {})).toThrow('The question "nothing" could not be read');
  expect(model.list({ user: 'u3' }).empty.cause).toBe('only-own');
  model.free();
  model.free();
  expect(() => model.recommend(QUERY)).toThrow('has been freed');
});

test('a model with no use for the three steps does not run them', async () => {
  const rows = Array.from({ length: 40_000 }, (_, row) => `x${row % 200},t${Math.floor(row / 200)},banana.webp`);
  const files = { ...unzipSync(readFileSync('dist/sample.zip')), 'more.csv': ['user,tag,image', ...rows].join('\n') };
  const tooMany = { propagation: 'threshold', threshold: 0 };
  await expect(fit(files, tooMany)).rejects.toThrow('Propagation would make more than');
  expect((await fit(files, { ...tooMany, model: 'popular' })).recommend({ user: 'u004' })).toHaveLength(10);
});

test('a project that names max_rank still opens', async () => {
  const members = unzipSync(readFileSync('tests/fixtures/version-1.tfc'));
  const manifest = JSON.parse(strFromU8(members['tfc-project.json']));
  manifest.project.settings.push(['max_rank', '64']);
  const project = zipSync({ ...members, 'tfc-project.json': strToU8(JSON.stringify(manifest)) });
  expect((await fit({ 'old.tfc': project })).ask('data', {}).users).toBeGreaterThan(0);
});

test('ambiguous dates stop nothing, and the warning names the option that settles them', async () => {
  const files = { 'tags.csv': 'user,tag,image,date\nu1,plane,jet,01/02/2024\nu2,plane,glider,03/02/2024' };
  expect((await fit(files, { model: 'popular' })).warnings).toEqual([
    expect.stringContaining("3 February 2024 (date_order: 'day-first')"),
  ]);
  expect((await fit(files, { model: 'popular', date_order: 'day-first' })).warnings).toEqual([]);
});
