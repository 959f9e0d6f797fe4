/** Decodes the formats that the reader does not: by the browser, and HEIC by libheif where the browser can't. */
import libheifUrl from 'libheif-js/libheif-wasm/libheif-bundle.mjs?url';

/** Throws if a picture of that size is too large. */
type Check = (width: number, height: number) => void;

interface HeifImage {
  is_primary(): boolean;
  get_width(): number;
  get_height(): number;
  display(into: ImageData, done: (pixels: ImageData | null) => void): void;
  free(): void;
}

let heifDecoder: Promise<{ decode(file: Uint8Array): HeifImage[] }> | undefined;

/** WebKit's canvases have a largest area, above which they stay blank without an error. */
const TILE = 2048;

async function byBrowser(file: Blob, check: Check): Promise<ImageData> {
  const bitmap = await createImageBitmap(file);
  try {
    const { width, height } = bitmap;
    check(width, height);
    const pixels = new ImageData(width, height);
    const canvas = new OffscreenCanvas(Math.min(width, TILE), Math.min(height, TILE));
    const context = canvas.getContext('2d', { willReadFrequently: true });
    for (let top = 0; context && top < height; top += TILE) {
      for (let left = 0; left < width; left += TILE) {
        context.clearRect(0, 0, TILE, TILE);
        context.drawImage(bitmap, -left, -top);
        const tile = context.getImageData(0, 0, Math.min(TILE, width - left), Math.min(TILE, height - top));
        for (let y = 0; y < tile.height; y++) {
          const row = tile.data.subarray(4 * y * tile.width, 4 * (y + 1) * tile.width);
          pixels.data.set(row, 4 * ((top + y) * width + left));
        }
      }
    }
    if (!pixels.data.some((value) => value > 0)) throw new Error('The browser drew nothing.');
    return pixels;
  } finally {
    bitmap.close();
  }
}

/** libheif is under the LGPL, so it stays an unchanged file of its own, which anyone can replace. */
async function byLibheif(file: Blob, check: Check): Promise<ImageData | undefined> {
  heifDecoder ??= import(/* @vite-ignore */ libheifUrl).then(
    async (module) => new (await module.default()).HeifDecoder(),
  );
  const images = (await heifDecoder).decode(new Uint8Array(await file.arrayBuffer()));
  try {
    const image = images.find((other) => other.is_primary()) ?? images[0];
    if (!image) return undefined;
    check(image.get_width(), image.get_height());
    const pixels = new ImageData(image.get_width(), image.get_height());
    return await new Promise((done) => image.display(pixels, (filled) => done(filled ?? undefined)));
  } finally {
    for (const image of images) image.free();
  }
}

/** A browser applies the file's colour profile, and libheif does not. */
export async function decodeForeign(format: string, file: Blob, check: Check) {
  const drawn = await byBrowser(file, check).catch(() => undefined);
  const pixels = drawn ?? (format === 'HEIC' ? await byLibheif(file, check) : undefined);
  return pixels && { pixels, isSrgb: drawn !== undefined };
}
