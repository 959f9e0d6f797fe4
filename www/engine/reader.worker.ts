/** The reader's wasm module in a worker. One worker reads the tables, and a pool of others the pictures. */
import { expose, transfer } from 'comlink';
import init, {
  addedCsv,
  bundle,
  checkPixels,
  checkSize,
  Describer,
  type Description,
  describePixels,
  type Edit,
  type FileEntry,
  type Loaded,
  MobileNet,
  openProject,
  type PictureOutcome,
  type Project,
  pool,
  Reading,
  type ReadOptions,
  type ReadReport,
  type ReportContents,
  readLists,
  readReport,
  type Student,
  saveProject,
  writeReport,
} from '../pkg/reader/tfc.js';
import { decodeForeign } from './foreign.ts';
import { holdLock } from './remote.ts';
import { pack, type Thumbnails, unpack } from './thumbnails.ts';

interface Described {
  outcome: PictureOutcome;
  thumbnail?: Uint8Array;
}

let reading: Reading;
let describer: Describer;
let network: MobileNet;

const toBlob = (bytes: Uint8Array, type?: string) => new Blob([bytes as Uint8Array<ArrayBuffer>], { type });

async function bytesOf(file: File): Promise<Uint8Array> {
  checkSize(file.name, file.size);
  return new Uint8Array(await file.arrayBuffer());
}

function send(loaded: Loaded) {
  const {
    collection: bytes,
    fingerprint: content,
    project,
    users,
    namesAndPaths,
    thumbnailPaths,
    thumbnails: files,
  } = loaded;
  loaded.free();
  const thumbnails = pack(files.map((file, index) => [thumbnailPaths[index] as string, file]));
  const pictured = namesAndPaths.flatMap((name, index) =>
    index % 2 === 0 ? [{ name, path: namesAndPaths[index + 1] as string }] : [],
  );
  return transfer({ bytes, content, project, pictured, users, thumbnails }, [bytes.buffer]);
}

export type Sent = ReturnType<typeof send>;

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
  begin(paths: string[], files: Blob[], options: ReadOptions, base?: { bytes: Uint8Array; report: ReadReport }) {
    reading = new Reading(paths, files);
    if (base) reading.addTo(base.bytes, base.report);
    return reading.begin(options);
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
  finish: (outcomes: string[]) => send(reading.finish(outcomes.map((text) => JSON.parse(text)))),
  finishProject: () => send(reading.finishProject()),
  openProject: (name: string, file: Blob) => send(openProject(name, file)),
  async saveProject(project: Project, collection: Uint8Array, thumbnails: Thumbnails) {
    const paths = [...thumbnails.keys()];
    const files = await unpack(thumbnails);
    const { buffer } = saveProject(project, collection, paths, files);
    return transfer(buffer as ArrayBuffer, [buffer]);
  },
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
  pool: (collection: Uint8Array, students: Student[], isAlone: boolean) => send(pool(collection, students, isAlone)),
  addedCsv: (edits: Edit[]) => toBlob(addedCsv(edits), 'text/csv'),
};

export type ReaderApi = typeof api;
expose(api);
