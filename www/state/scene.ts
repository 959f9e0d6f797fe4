/** A state of the workbench as components read and change it. The page has one, and a figure can have its own. */
import { computed, type ReadonlySignal, signal } from '@preact/signals';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Catalogue, Edit, Inquiry, Model, Query, TypedTags } from '../pkg/model/tfc.js';
import { type Changes, type Fragment, hashOf, isHiddenIn, type Patch, unset } from '../route/fragment.ts';
import { CODECS, type Key, type Route } from '../route/keys.ts';
import { isBuiltIn, shownCollection } from '../workspace/library.ts';
import { settle, TOY, update } from '../workspace/navigation.ts';
import { typedTags } from '../workspace/typed.ts';
import {
  emptyWorkspace,
  type OpenCollection,
  type Reducer,
  shownFragment,
  undoOf,
  type Workspace,
} from '../workspace/workspace.ts';
import type { Step } from './address.ts';

/** The parameters and models. It is filled once, before the first view is drawn. */
export const catalogue = signal<Catalogue>({ parameters: [], models: [] });

export const hasCatalogue = computed(() => catalogue.value.models.length > 0);

export const modelNamed = (name: string): Model | undefined =>
  catalogue.value.models.find((model) => model.name === name);

/** An old link or project may name a parameter that is gone. */
export const isParameter = (name: string | undefined): boolean =>
  catalogue.value.parameters.some((parameter) => parameter.name === name);

/** It ends the name of a collection that has the sample's users in it. */
export const SIMULATED = '(simulated users)';

/** With more users than this, step 3 usually needs the exact solver for large modes, which is slow. */
export const MANY_USERS = 4096;

/** A computed signal that changes only if its JSON does. */
export function computedJson<T>(compute: () => T): ReadonlySignal<T> {
  const json = computed(() => JSON.stringify([compute()]));
  return computed(() => JSON.parse(json.value)[0] ?? undefined);
}

/** Every getter reads a signal, so a component is drawn again only when something that it has read changes. */
export class Scene {
  readonly route: Route;
  readonly #fragment = computed(() => shownFragment(this.workspace.value));
  readonly #collection = computed(() => shownCollection(this.workspace.value));
  readonly #settings = computedJson(() =>
    catalogue.value.parameters.flatMap(({ name }): [string, string][] => {
      const value = this.#fragment.value[name];
      return value === undefined ? [] : [[name, value]];
    }),
  );
  readonly #typedTable = computed(() => this.workspace.value.tables.typed);
  readonly #typed = computedJson(() => (this.collection ? typedTags(this.#typedTable.value, this.collection) : []));
  #modelled?: { collection: OpenCollection | undefined; typed: TypedTags[] };
  /** The model waits for typed tags until the tagging dialog closes. */
  readonly #modelledTyped = computed(() => {
    const { collection } = this;
    if (this.route.tagger === undefined || !this.#modelled || this.#modelled.collection !== collection)
      this.#modelled = { collection, typed: this.#typed.value };
    return this.#modelled.typed;
  });

  constructor(
    readonly workspace: ReadonlySignal<Workspace>,
    readonly dispatch: (reducer: Reducer, step?: Step) => Reducer,
  ) {
    const getter = (key: Key) => {
      const text = computed(() => this.#fragment.value[key]);
      const value = computed(() => CODECS[key].parse(text.value));
      return [key, { get: () => value.value }];
    };
    this.route = Object.defineProperties({} as Route, Object.fromEntries((Object.keys(CODECS) as Key[]).map(getter)));
  }

  get fragment(): Fragment {
    return this.#fragment.value;
  }

  get collection(): OpenCollection | undefined {
    return this.#collection.value;
  }

  get isSimulated(): boolean {
    return isBuiltIn(this.collection?.id) || !!this.collection?.name.includes(SIMULATED);
  }

  /** The parameters that are set. */
  get settings(): [string, string][] {
    return this.#settings.value;
  }

  get edits(): Edit[] {
    return this.route.edits ?? [];
  }

  /** The text in each box of the tagging dialog. */
  get typed(): TypedTags[] {
    return this.#typed.value;
  }

  /** Everything that a question to the model is about. */
  get subject(): Omit<Inquiry, 'question'> {
    return { model: this.route.model, settings: this.settings, edits: this.edits, typed: this.#modelledTyped.value };
  }

  get query(): Query {
    return { user: this.route.user || null, tag: this.route.tag ?? null };
  }

  /** Whether the chosen model is the paper's three steps. */
  get isPublished(): boolean {
    return modelNamed(this.route.model)?.family === 'published';
  }

  /** Whether the view is one of the three steps, and shows Soft TFC's in place of the paper's. */
  get showsSoftStep(): boolean {
    return this.route.model === 'soft' && ['propagation', 'topics', 'tensor'].includes(this.route.view);
  }

  /** The model whose three steps the page shows. */
  get stepsModel(): string {
    return this.isPublished ? this.route.model : 'tfc';
  }

  readonly parameter = (name: string): string | undefined => this.settings.find(([other]) => other === name)?.[1];

  readonly isHidden = (name: string): boolean => isHiddenIn(this.route.hidden, name);

  /** The values that these parameters start with, except for those whose controls a teacher has hidden. */
  readonly startingValues = (names: string[]): Patch => {
    const start: Patch = this.workspace.peek().sandbox?.opened ?? (this.route.data === 'toy' ? TOY : {});
    return Object.fromEntries(names.filter((name) => !this.isHidden(name)).map((name) => [name, start[name]]));
  };

  readonly update = (changes: Changes, step: Step = 'push'): void =>
    void this.dispatch((workspace) => update(workspace, changes), step);

  /** A model's preset has no effect where the same parameters are set, so those are unset. */
  readonly chooseModel = (model: string): void => {
    const preset = (modelNamed(model)?.preset ?? []).map(([name]) => name).filter((name) => !this.isHidden(name));
    this.update({ model, why: undefined, parameters: unset(...preset) });
  };

  /** The URL's fragment after these changes. */
  readonly hashAfter = (changes: Changes): string => hashOf(shownFragment(update(this.workspace.value, changes)));
}

/** A scene for one figure. Nothing that happens in it reaches the URL, the store or any other scene. */
export function figureScene(start: Fragment, loaded?: OpenCollection): Scene {
  const workspace = signal<Workspace>({ ...emptyWorkspace('figure'), loaded, sandbox: { start, fragment: start } });
  return new Scene(workspace, (reducer) => {
    const before = workspace.peek();
    workspace.value = settle(reducer({ ...before, time: before.time + 1 }));
    return undoOf(before.tables, workspace.peek().tables);
  });
}

export const SceneContext = createContext<Scene | undefined>(undefined);
export const useScene = (): Scene => useContext(SceneContext) as Scene;
