/** The sample, the toy and the story's example, which are files of the site. */
import { fetchPacked, once } from '../engine/packed.ts';
import exampleUrl from '../generated/example.bin?url';
import sampleUrl from '../generated/sample.bin?url';
import toyUrl from '../generated/toy.bin?url';
import type { OpenCollection } from '../workspace/workspace.ts';

const loader = (id: string, url: string) =>
  once(
    async (): Promise<OpenCollection> => ({ id, name: id, bytes: new Uint8Array(await fetchPacked(url, `The ${id}`)) }),
  );

export const BUILT_IN = {
  sample: loader('sample', sampleUrl),
  toy: loader('toy', toyUrl),
  example: loader('example', exampleUrl),
};

/** The sample's picture that shows feedback best. */
export const SAMPLE_PICTURE = 'banana.webp';
