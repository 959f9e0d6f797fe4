/** Reads the text of the files that students hand in, and of the zip archives that a course site or a chat makes. */
import { unzipSync } from 'fflate';

/** The limit for the files of one drop, and again for what their archives unpack to. */
const MAX_MEGABYTES = 50;
/** A course site's archive may hold a student's own, or a Word document, which is an archive too. */
const MAX_DEPTH = 2;
const SYSTEM_FILE = /(^|\/)(__MACOSX\/|\.)|\/$/;
const MEDIA = /\.(jpe?g|png|gif|webp|heic|mp4|mov|opus|m4a|pdf)$/i;

export interface HandInFile {
  path: string;
  /** It is empty if the file cannot be read as text. */
  text: string;
}

const tooLarge = () =>
  new RangeError(`Those files hold more than ${MAX_MEGABYTES} MB, so none was read. Give only the hand-ins.`);
const isZip = (bytes: Uint8Array) => bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] === 3;

export async function readHandInFiles(files: (Blob & { name?: string })[]): Promise<HandInFile[]> {
  let room = MAX_MEGABYTES * 1e6;
  if (files.reduce((sum, { size }) => sum + size, 0) > room) throw tooLarge();
  function unpack(path: string, bytes: Uint8Array, depth: number): HandInFile[] {
    if (!isZip(bytes) || depth === MAX_DEPTH) return [{ path, text: new TextDecoder().decode(bytes) }];
    const paths: string[] = [];
    try {
      const members = unzipSync(bytes, {
        filter({ name, originalSize }) {
          if (SYSTEM_FILE.test(name)) return false;
          paths.push(name);
          if (MEDIA.test(name)) return false;
          room -= originalSize;
          if (room < 0) throw tooLarge();
          return true;
        },
      });
      const found = paths.flatMap((name) => unpack(name, members[name] ?? new Uint8Array(), depth + 1));
      return /\.zip$/i.test(path) ? found : [{ path, text: found.map(({ text }) => text).join('\n') }];
    } catch (error) {
      if (room < 0) throw error;
      return [{ path: `${path} (a damaged archive)`, text: '' }];
    }
  }
  const contents = await Promise.all(files.map((file) => file.arrayBuffer()));
  return contents.flatMap((bytes, index) => unpack(files[index]?.name ?? '', new Uint8Array(bytes), 0));
}
