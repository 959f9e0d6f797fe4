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
  Session,
} from '../www/pkg/model/tfc.js';
import initReader, { type Loaded, loadFiles } from '../www/pkg/reader/tfc.js';

export type * from '../www/pkg/model/tfc.js';

/** Files by name, as the page would be given them: tables and pictures, a zip, or a project file. */
export type Files = Record<string, string | Uint8Array>;

/** `model`, and any parameter of the manual by its name. */
export type Options = { model?: string } & Record<string, string | number | boolean>;

export interface RecommendOptions {
  user: string;
  tag?: string;
  /** 10 by default. */
  top?: number;
  /** `tagged` by default. */
  hide?: Hide;
}

export type Answered<K extends Question['kind']> = Extract<Answer, { kind: K }>['value'];

const source = (url: URL) => ({
  module_or_path: url.protocol === 'file:' ? process.getBuiltinModule('node:fs').readFileSync(url) : url,
});

let started: Promise<unknown> | undefined;

export class Fitted {
  readonly #session: Session;
  readonly #subject: { model: string; settings: [string, string][]; edits: Edit[] };

  /** Use {@link fit}. */
  constructor({ collection, project }: Loaded, { model = 'tfc', ...parameters }: Options) {
    this.#session = new Session(collection, false);
    // An old project may name a parameter that is gone.
    const known = new Set(catalogue().parameters.map(({ name }) => name));
    const saved = project.settings.filter(([name]) => known.has(name));
    this.#subject = {
      model,
      settings: Object.entries({ ...Object.fromEntries(saved), ...parameters }).map(([name, value]) => [
        name,
        String(value),
      ]),
      edits: project.edits,
    };
  }

  /** Any question that the page asks, such as `ask('topics', {})`. Throws if it is refused. */
  ask<K extends Question['kind']>(kind: K, details: Extract<Question, { kind: K }>['details']): Answered<K> {
    const { answer, refusal } = this.#session.ask({ ...this.#subject, question: { kind, details } as Question });
    if (!answer) throw new Error(refusal ?? 'The question has no answer.');
    return answer.value as never;
  }

  /** The best images, best first. Throws for an unknown user or tag. */
  recommend({ user, tag, top = 10, hide = 'tagged' }: RecommendOptions): { image: string; score: number }[] {
    if (typeof user !== 'string') throw new TypeError('recommend needs a user, as text.');
    const { items } = this.ask('recommend', { query: { user, tag: tag ?? null }, model: null, hide, top });
    return items.map(({ image, score }) => ({ image: image.name, score }));
  }

  /** Returns the model's memory now, without waiting for garbage collection. */
  free(): void {
    this.#session.free();
  }
}

/** Reads a collection and runs the three steps. Any other recommender is fitted at its first query. */
export async function fit(files: Files, options: Options = {}): Promise<Fitted> {
  started ??= Promise.all([
    initModel(source(new URL('../www/pkg/model/tfc_bg.wasm', import.meta.url))),
    initReader(source(new URL('../www/pkg/reader/tfc_bg.wasm', import.meta.url))),
  ]);
  await started;
  const contents = Object.values(files).map((file) =>
    typeof file === 'string' ? new TextEncoder().encode(file) : file,
  );
  const loaded = loadFiles(Object.keys(files), contents, {});
  const fitted = new Fitted(loaded, options);
  loaded.free();
  fitted.ask('spectra', {});
  return fitted;
}
