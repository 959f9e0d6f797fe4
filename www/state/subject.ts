/** The model, settings, edits and query that the fragment describes. */
import { computed, signal } from '@preact/signals';
import type { Catalogue, Edit, Hide, Model, Query } from '../pkg/model/tfc.js';
import { type Changes, field, fragment, update } from './url.ts';

/** Filled once, before the first view is drawn. */
export const catalogue = signal<Catalogue>({ parameters: [], models: [] });

export const modelName = computed(() => field('model') ?? 'tfc');
export const modelNamed = (name: string): Model | undefined =>
  catalogue.value.models.find((model) => model.name === name);

/** An old link or project may name a parameter that is gone. */
export const isParameter = (name: string | undefined): boolean =>
  catalogue.value.parameters.some((parameter) => parameter.name === name);

/** Text, so that it compares equal when nothing in it has changed. */
const settingsText = computed(() => {
  const given = catalogue.value.parameters.map(({ name }) => [name, fragment.value[name]]);
  return JSON.stringify(given.filter(([, value]) => value !== undefined));
});

/** The parameters that the fragment sets. */
export const settings = computed((): [string, string][] => JSON.parse(settingsText.value));

/** The changes that unset these parameters, or `model`, except where a teacher has hidden the control. */
export const unsetting = (names: string[]): Changes =>
  Object.fromEntries(names.filter((name) => !isHidden(name)).map((name) => [name, undefined]));

/** A model's preset is only seen if the settings that it makes are not overruled. */
export function chooseModel(name: string): void {
  const preset = modelNamed(name)?.preset.map(([parameter]) => parameter) ?? [];
  update({ ...unsetting(preset), model: name === 'tfc' ? undefined : name, why: undefined });
}

/** Whether the chosen model is the three steps themselves. */
export const isPublished = computed(() => modelNamed(modelName.value)?.family === 'published');

/** The model whose three steps the page shows. */
export const stepsModel = computed(() => (isPublished.value ? modelName.value : 'tfc'));

/** In a link, an edit is four strings: `["+", user, tag, image]`, `"-"` likewise, or `["mark", image, neighbour, "+"]`. */
function fromLink(entry: unknown): Edit {
  if (!Array.isArray(entry) || entry.length !== 4 || entry.some((part) => typeof part !== 'string')) throw new Error();
  const [kind, first, second, third] = entry as [string, string, string, string];
  if (kind === 'mark') return { kind, image: first, neighbour: second, positive: third === '+' };
  if (kind !== '+' && kind !== '-') throw new Error();
  return { kind: kind === '+' ? 'add' : 'remove', user: first, tag: second, image: third };
}

function toLink(edit: Edit): string[] {
  if (edit.kind === 'mark') return ['mark', edit.image, edit.neighbour, edit.positive ? '+' : '-'];
  return [edit.kind === 'add' ? '+' : '-', edit.user, edit.tag, edit.image];
}

/** `undefined` if they are damaged. */
export function parseEdits(text: string | undefined): Edit[] | undefined {
  try {
    return JSON.parse(text ?? '[]').map(fromLink);
  } catch {
    return undefined;
  }
}

const parsedEdits = computed(() => parseEdits(field('edits')));

export const editsAreDamaged = computed(() => parsedEdits.value === undefined);
export const linkEdits = computed(() => parsedEdits.value ?? []);
/** The tags typed for one's own pictures. They are too many for a link, and are no steps of Back. */
export const typedEdits = signal<Edit[]>([]);
/** All that the model gets. */
export const edits = computed(() => [...typedEdits.value, ...linkEdits.value]);
export const editsField = (list: Edit[]): string | undefined =>
  list.length ? JSON.stringify(list.map(toLink)) : undefined;

export function addEdit(edit: Edit, alongside: Changes = {}): void {
  update({ edits: editsField([...linkEdits.value, edit]), ...alongside });
}

export const query = computed((): Query => ({ user: field('user') || null, tag: field('tag') ?? null }));
export const hide = computed(
  (): Hide => (['same-tag', 'none', 'by-anyone'] as const).find((how) => how === field('hide')) ?? 'tagged',
);
export const MOST_SHOWN = 200;
export const top = computed(() => Math.min(MOST_SHOWN, Math.max(1, Number.parseInt(field('top') ?? '', 10) || 10)));

/** The controls that a teacher has hidden: parameter names, or `all`. */
export const hiddenControls = computed(() => new Set(field('hidden')?.split(',')));
export const isHidden = (name: string): boolean => hiddenControls.value.has('all') || hiddenControls.value.has(name);

/** With more users than this, step 3 usually needs the exact solver for large modes, which is slow. */
export const MANY_USERS = 4096;
