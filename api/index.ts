/**
 * The model for JavaScript, in Node or in a page. It computes on the calling thread, so in a page use a worker
 * for anything large.
 */
import initModel, {
  type Answer,
  catalogue,
  type Edit,
  type Hide,
  type Question,
  type Reply,
  Session,
} from '../www/pkg/model/tfc.js';
import initReader, { type DateOrder, type Loaded, loadFiles, MobileNet } from '../www/pkg/reader/tfc.js';

export type * from '../www/pkg/model/tfc.js';

/** Files by name, as the page would be given them: tables and pictures, a zip, or a project file. */
export type Files = Record<string, string | ArrayBuffer | ArrayBufferView>;

/** `model`, `date_order`, and any parameter of the manual by its name. One that is `undefined` is not set. */
export type Options = {
  model?: string;
  /** How to read dates such as 01/02/2024, where their column does not settle it. */
  date_order?: DateOrder;
} & Record<string, string | number | boolean | undefined>;

export interface RecommendOptions {
  user: string;
  tag?: string;
  /** 10 by default. */
  top?: number;
  /** `tagged` by default. */
  hide?: Hide;
  /** With `untagged`, only images that have a descriptor and no row are ranked. `all` by default. */
  among?: 'all' | 'untagged';
}

export type Answered<K extends Question['kind']> = Extract<Answer, { kind: K }>['value'];

const source = (url: URL) => ({
  module_or_path: url.protocol === 'file:' ? process.getBuiltinModule('node:fs').readFileSync(url) : url,
});

async function mobileNet(): Promise<MobileNet> {
  try {
    const { module_or_path: file } = source(new URL('../www/pkg/mobilenet/weights.safetensors', import.meta.url));
    return new MobileNet(file instanceof URL ? new Uint8Array(await (await fetch(file)).arrayBuffer()) : file);
  } catch (cause) {
    const advice = 'Use the descriptor cedd, or build the package again where huggingface.co can be reached.';
    throw new Error(`MobileNet's weights could not be loaded. ${advice}`, { cause });
  }
}

let started: Promise<unknown> | undefined;

function bytesOf(name: string, file: Files[string]): Uint8Array {
  if (typeof file === 'string') return new TextEncoder().encode(file);
  if (ArrayBuffer.isView(file)) return new Uint8Array(file.buffer, file.byteOffset, file.byteLength);
  if (Object.prototype.toString.call(file) === '[object ArrayBuffer]') return new Uint8Array(file);
  throw new TypeError(`The file ${name} must be text, an ArrayBuffer or a typed array.`);
}

function need(isMet: boolean, what: string): void {
  if (!isMet) throw new TypeError(`recommend needs ${what}.`);
}

/** The reader's messages name the command line's flag. */
const withOptionNames = (message: string) =>
  message.replace(/--date-order ([a-z]+-first)/g, "date_order: '$1'").replaceAll('--date-order', 'date_order');

export class Fitted {
  /** What the reader left out or doubted, such as dates whose day and month it could not tell apart. */
  readonly warnings: string[];
  #session: Session | undefined;
  readonly #subject: { model: string; settings: [string, string][]; edits: Edit[] };

  /** Use {@link fit}. */
  constructor(
    { collection, project }: Loaded,
    { model = project.model ?? 'tfc', ...parameters }: Options,
    embeddings?: Uint8Array,
  ) {
    const notes = [...project.report.fileNotes, ...project.report.matchNotes].filter(({ warning }) => warning);
    this.warnings = notes.map(({ text, count, examples }) =>
      withOptionNames(`${text} (${count}): ${examples.slice(0, 10).join('; ')}`),
    );
    // An old project may name a parameter that is gone.
    const known = new Set(catalogue().parameters.map(({ name }) => name));
    const saved = project.settings.filter(([name]) => known.has(name));
    const given = Object.entries(parameters).filter(([, value]) => value !== undefined);
    const settings = given.map(([name, value]): [string, string] => [name, String(value)]);
    this.#subject = { model: String(model), settings: [...new Map([...saved, ...settings])], edits: project.edits };
    this.#session = new Session(collection, false);
    if (embeddings) this.#session.setEmbeddings(embeddings);
  }

  /** Any question that the page asks, such as `ask('topics', {})`. Throws if it is refused. */
  ask<K extends Question['kind']>(kind: K, details: Extract<Question, { kind: K }>['details']): Answered<K> {
    if (!this.#session) throw new Error('This model has been freed. Call fit again.');
    let reply: Reply;
    try {
      reply = this.#session.ask({ ...this.#subject, question: { kind, details } as Question });
    } catch (cause) {
      const reason = cause instanceof Error ? cause.message : String(cause);
      throw new TypeError(`The question "${kind}" could not be read: ${reason}`, { cause });
    }
    if (!reply.answer) throw new Error(withOptionNames(reply.refusal ?? 'The question has no answer.'));
    return reply.answer.value as never;
  }

  /** The list, with why it is empty or short and any notes, such as that it is approximate. */
  list(options: RecommendOptions): Answered<'recommend'> {
    const { user, tag, top = 10, hide: own = 'tagged', among = 'all' } = options ?? {};
    const hide = among === 'untagged' ? 'by-anyone' : own;
    need(typeof user === 'string', 'a user, as text');
    need(typeof (tag ?? '') === 'string', 'the tag as text');
    need(Number.isInteger(top) && top >= 1, `top to be a whole number from 1, not ${top}`);
    need(['tagged', 'same-tag', 'none', 'by-anyone'].includes(own), `hide to be tagged, same-tag or none, not ${own}`);
    need(['all', 'untagged'].includes(among), `among to be all or untagged, not ${among}`);
    return this.ask('recommend', { query: { user, tag: tag ?? null }, model: null, hide, top: Math.min(top, 2 ** 31) });
  }

  /** The best images, best first. Throws for an unknown user or tag. */
  recommend(options: RecommendOptions): { image: string; score: number }[] {
    return this.list(options).items.map(({ image, score }) => ({ image: image.name, score }));
  }

  /** Returns the model's memory now, without waiting for garbage collection. */
  free(): void {
    this.#session?.free();
    this.#session = undefined;
  }
}

/** Reads a collection, and runs the three steps for one of the paper's models. Any other is fitted at its first query. */
export async function fit(files: Files, options: Options = {}): Promise<Fitted> {
  if (Object.prototype.toString.call(files) !== '[object Object]')
    throw new TypeError('fit needs files by name, as in { "tags.csv": text }.');
  const contents = Object.entries(files).map(([name, file]) => bytesOf(name, file));
  started ??= Promise.all([
    initModel(source(new URL('../www/pkg/model/tfc_bg.wasm', import.meta.url))),
    initReader(source(new URL('../www/pkg/reader/tfc_bg.wasm', import.meta.url))),
  ]).catch((cause) => {
    started = undefined;
    throw new Error('The wasm modules of tfc-workbench could not be loaded.', { cause });
  });
  await started;
  const { date_order: dateOrder, ...parameters } = options ?? {};
  const loaded = loadFiles(Object.keys(files), contents, { choices: dateOrder ? [{ dateOrder }] : [] });
  const descriptor = options?.descriptor ?? new Map(loaded.project.settings).get('descriptor');
  const network = descriptor === 'mobilenet' ? await mobileNet() : undefined;
  const fitted = new Fitted(loaded, parameters, network?.recordAll(Object.keys(files), contents));
  network?.free();
  const model = options?.model ?? loaded.project.model ?? 'tfc';
  loaded.free();
  const { family } = catalogue().models.find(({ name }) => name === model) ?? {};
  try {
    fitted.ask(family === 'published' ? 'spectra' : 'data', {});
  } catch (error) {
    fitted.free();
    throw error;
  }
  return fitted;
}
