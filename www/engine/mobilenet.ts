/** MobileNet's files on this site. A build that had no route to the weights has none. */
import { fetchPacked, once } from './packed.ts';
import { type Reader, withReader } from './reader.ts';

const FILES = import.meta.glob<string>('../generated/mobilenet-*.bin', {
  query: '?url',
  import: 'default',
  eager: true,
});

function urlOf(name: string): string {
  const url = Object.entries(FILES).find(([path]) => path.endsWith(`/mobilenet-${name}.bin`))?.[1];
  if (url) return url;
  throw new Error(
    'This copy of the site was built without MobileNet’s weights. Use CEDD, or build it again where huggingface.co can be reached.',
  );
}

const weights = once(async () => fetchPacked(urlOf('weights'), 'MobileNet'));

/** Those of the sample or the toy, which the build has made. */
export const builtInEmbeddings = async (name: string): Promise<Blob> =>
  new Blob([await fetchPacked(urlOf(name), 'MobileNet’s view of the pictures')]);

export async function withNetwork<T>(use: (reader: Reader) => Promise<T>, signal?: AbortSignal): Promise<T> {
  const file = await weights();
  return withReader(async (reader) => {
    await reader.call((api) => api.loadNetwork(file));
    return use(reader);
  }, signal);
}
