/** The reader's wasm module in a worker. One worker reads the tables, and a pool of others the pictures. */
import { expose, transfer } from 'comlink';
import init, {
  type Assembled,
  bundle,
  checkPixels,
  checkSize,
  Describer,
  type Description,
  describePixels,
  type FileEntry,
  FileReading,
  kindOf,
  MobileNet,
  openStored,
  type PictureOutcome,
  picturePaths,
  pool,
  type ReadOptions,
  type ReportContents,
  readLists,
  readReport,
  type SavedState,
  type Student,
  saveProject,
  type TypedTags,
  typedCsv,
  writeReport,
} from '../pkg/reader/tfc.js';
import { decodeForeign } from './foreign.ts';
import { holdLock } from './remote.ts';
import { pack, type Thumbnail, type Thumbnails, unpack } from './thumbnails.ts';

interface Described {
  outcome: PictureOutcome;
  thumbnail?: Uint8Array;
}

let reading: FileReading;
let describer: Describer;
let network: MobileNet;

const toBlob = (bytes: Uint8Array, type?: string) => new Blob([bytes as Uint8Array<ArrayBuffer>], { type });

async function bytesOf(file: File): Promise<Uint8Array> {
  checkSize(file.name, file.size);
  return new Uint8Array(await file.arrayBuffer());
}

/** `opened` is the project file that was read, which needs no rewriting if it holds no state. */
function send(assembled: Assembled, opened?: Blob) {
  const { file, collection: bytes, facts, thumbnails } = assembled;
  assembled.free();
  const { fingerprint, revision, hasOwnSteps, report, files, saved, students } = facts;
  const packed = pack(facts.pictures.map(({ path }, index) => [path, thumbnails[index] as Uint8Array]));
  const content = {
    file: file ? toBlob(file) : (opened as Blob),
    bytes,
    fingerprint,
    revision,
    hasOwnSteps,
    report,
    pictures: facts.pictures.map(({ key, name, path }) => ({
      key,
      name,
      path,
      thumbnail: packed.get(path) as Thumbnail,
    })),
    aliases: new Map(facts.aliases),
  };
  return transfer({ content, files, saved, students }, [bytes.buffer]);
}

async function settle(description: Description): Promise<Described> {
  const { outcome, thumbnail, format, file } = description;
  description.free();
  if (!format || !file) return { outcome, thumbnail };
  // If the browser can't decode it either, the reader's own advice stands.
  const decoded = await decodeForeign(format, toBlob(file), checkPixels).catch(() => undefined);
  if (!decoded) return { outcome };
  const { width, height, data } = decoded.pixels;
  return settle(describePixels(width, height, new Uint8Array(data.buffer), file, decoded.isSrgb));
}

const api = {
  holdLock,
  async start(module: WebAssembly.Module) {
    await init({ module_or_path: module });
    describer = new Describer();
  },
  begin(paths: string[], files: Blob[], options: ReadOptions, base?: Blob) {
    reading = new FileReading(paths, files);
    return reading.begin(options, base);
  },
  async describe(batch: [Blob, FileEntry][]) {
    // As text, which the page can hold and pass on at no cost.
    const outcomes: string[] = [];
    const thumbnails: [string, Uint8Array][] = [];
    for (const [source, entry] of batch) {
      const { outcome, thumbnail } = await settle(describer.describe(source, entry));
      outcomes.push(JSON.stringify(outcome));
      if (thumbnail) thumbnails.push([entry.path, thumbnail]);
    }
    return { outcomes, thumbnails: pack(thumbnails) };
  },
  loadNetwork(weights: ArrayBuffer) {
    network = new MobileNet(new Uint8Array(weights));
  },
  embed: async (file: Blob) => [...network.describe(new Uint8Array(await file.arrayBuffer()))],
  /** The embeddings as a session takes them. */
  async record(thumbnails: Thumbnails) {
    const files = await unpack(thumbnails);
    return new Blob(
      [...thumbnails.keys()].map((path, place) => network.record(path, files[place] as Uint8Array) as BlobPart),
    );
  },
  /** `thumbnails` are keyed by the index of their outcome. */
  async finish(outcomes: string[], thumbnails: Thumbnails) {
    const unpacked = await unpack(thumbnails);
    const files = outcomes.map((): Uint8Array => new Uint8Array());
    for (const [position, index] of [...thumbnails.keys()].entries())
      files[Number(index)] = unpacked[position] as Uint8Array;
    return send(
      reading.finish(
        outcomes.map((text) => JSON.parse(text)),
        files,
      ),
    );
  },
  openStored: (file: Blob) => send(openStored(file), file),
  saveProject: (file: Blob, state: SavedState) => toBlob(saveProject(file, state), 'application/octet-stream'),
  picturePaths,
  kindsOf: (paths: string[]) => paths.map(kindOf),
  bundle: (files: [string, string][]) =>
    toBlob(
      bundle(
        files.map(([path]) => path),
        files.map(([, text]) => text),
      ),
      'application/zip',
    ),
  readLists: async (file: File, options: ReadOptions) => readLists(file.name, await bytesOf(file), options),
  readReport: async (file: File) => readReport(file.name, await bytesOf(file)),
  writeReport: (contents: ReportContents) => new Blob([writeReport(contents)], { type: 'text/html' }),
  pool: async (collection: Uint8Array, thumbnails: Thumbnails, students: Student[], isAlone: boolean) =>
    send(pool(collection, [...thumbnails.keys()], await unpack(thumbnails), students, isAlone)),
  typedCsv: (collection: Uint8Array, typed: TypedTags[]) => toBlob(typedCsv(collection, typed), 'text/csv'),
};

export type ReaderApi = typeof api;
expose(api);
