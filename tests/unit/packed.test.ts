import { expose, wrap } from 'comlink';
import { expect, test } from 'vitest';
import { DownloadError, isDownloadError } from '../../www/engine/packed.ts';

test('a download error is still recognised after it has crossed from a worker', async () => {
  const { port1, port2 } = new MessageChannel();
  expose(() => Promise.reject(new DownloadError('The model', 404)), port1);
  const error = await wrap<() => void>(port2)().catch((error: unknown) => error);
  port1.close();
  expect(isDownloadError(error)).toBe(true);
});

test('another error with the same message is not a download error', () => {
  expect(isDownloadError(new Error(new DownloadError('The model', 404).message))).toBe(false);
});
