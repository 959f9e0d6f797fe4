/**
 * The work that all tabs share and the browser stores, as tables of versioned rows.
 *
 * A row is never deleted, only marked as removed, and merging two copies of a row keeps the later version. Merging is
 * therefore commutative, so tabs agree whatever the order in which they hear of each other's changes.
 */
import type { Edit, OutsideModel, TypedTags } from '../pkg/model/tfc.js';
import type { Student } from '../pkg/reader/tfc.js';
import type { Fragment } from '../route/fragment.ts';
import type { Stop } from '../route/lesson.ts';

export interface CollectionInfo {
  name: string;
  /** Tells collections with the same name apart, from 1. */
  copy: number;
  /** Identifies the stored file. */
  revision: string;
  /** The fingerprint of its content, followed by those that it had before files were added. */
  fingerprints: [string, ...string[]];
  taggings: number;
  pictures: number;
  /** The size of its file in bytes. */
  size: number;
  /** The path on this site of the project file that it came from. */
  project?: string;
  /** For a model of a class, the id of the collection that the class tagged. */
  classOf?: string;
}

export interface KeptExperiment {
  /** It is equal for records of the same request on the same data. */
  id: string;
  /** The record as JSON. */
  record: string;
  title: string;
  /** The fingerprint of the data that it was run on. */
  data: string;
  /** The digests of its outside models. */
  digests: string[];
  time: number;
}

export interface KeptLists {
  model: OutsideModel;
  /** The ranked lists as JSON. */
  lists: string;
}

export interface HandIn extends Student {
  /** It identifies the student, so that a later hand-in replaces an earlier one. */
  id: string;
  time: number;
  /** The start of the fingerprint of the data that was tagged. */
  data: string;
}

/** What a student reached at a homework question. */
export interface Run {
  /** The stop's own state, as a URL fragment. */
  start: string;
  state: Fragment;
  /** The settings and the result in words. The result is empty until it has been computed. */
  settings: string;
  result: string;
}

/** A student's answer to one homework question, on their own device. */
export interface Answer {
  /** The wording of the question when they predicted. */
  question?: string;
  /** The prediction as it is being typed. */
  draft?: string;
  /** The prediction once it is committed. */
  prediction?: string;
  explanation?: string;
  run?: Run;
}

export type SubmittedAnswer = Record<
  'stop' | 'question' | 'prediction' | 'explanation' | 'settings' | 'result',
  string
>;

/** A hand-in of homework. */
export interface Submission extends Pick<HandIn, 'id' | 'time' | 'name'> {
  /** The id of the assignment. */
  assignment: string;
  title: string;
  answers: SubmittedAnswer[];
}

export type AnyHandIn = HandIn | Submission;

/** The value of a row in each table. In `edit` and `typed`, an image is given by its key, which outlasts its name. */
export interface Values {
  collection: CollectionInfo;
  /** The view and settings that a collection was last shown with, and when. */
  lastView: { fragment: Fragment; time: number };
  /** An edit that was made in a lesson is set aside until the reader applies it. */
  edit: { edit: Edit; isSetAside?: boolean };
  typed: TypedTags;
  experiment: KeptExperiment;
  lists: KeptLists;
  /** A student whom the teacher has dismissed stays here without their work, so that the same hand-in is not taken again. */
  handIn: AnyHandIn & { isDismissed?: boolean };
  lesson: { title: string };
  stop: Stop & { order: number };
  /** What a student has tagged on this device. */
  student: HandIn;
  /** A student who answers an assignment on this device, and when they gave this name. */
  respondent: { name: string; time: number };
  answer: { stop: string; time: number; part: Answer };
  preference: string;
}

export type Kind = keyof Values;

export interface Row<K extends Kind = Kind> {
  /** The id of the collection, lesson, assignment or student that it belongs to, or an empty string. */
  owner: string;
  kind: K;
  /** It is empty in the row that describes the owner itself. */
  id: string;
  /** It increases when the value changes. */
  version: number;
  /** How often this version has been removed or restored. */
  toggles: number;
  /** The tab that changed it last. */
  author: string;
  isRemoved: boolean;
  /** A removed row keeps its value in memory, for Undo, but not in the store. */
  value?: Values[K];
}

export type LiveRow<K extends Kind> = Row<K> & { value: Values[K] };
export type Table<K extends Kind> = ReadonlyMap<string, Row<K>>;
export type Tables = { readonly [K in Kind]?: Table<K> };

const keyOf = (owner: string, id: string) => `${owner}/${id}`;

export const rowAt = <K extends Kind>(tables: Tables, kind: K, owner: string, id = ''): Row<K> | undefined =>
  tables[kind]?.get(keyOf(owner, id));

export function valueAt<K extends Kind>(tables: Tables, kind: K, owner: string, id = ''): Values[K] | undefined {
  const row = rowAt(tables, kind, owner, id);
  return row?.isRemoved ? undefined : row?.value;
}

/** The rows that are not removed, of one owner or of all. Ids begin with a time, so the oldest comes first. */
export const liveRows = <K extends Kind>(table: Table<K> | undefined, owner?: string): LiveRow<K>[] =>
  [...(table?.values() ?? [])]
    .filter((row): row is LiveRow<K> => !row.isRemoved && (owner === undefined || row.owner === owner))
    .sort((a, b) => (keyOf(a.owner, a.id) < keyOf(b.owner, b.id) ? -1 : 1));

export const allRows = (tables: Tables): Row[] => Object.values(tables).flatMap((table): Row[] => [...table.values()]);

/** A new value outranks any removal of the old one, so one tab cannot remove text that it has not seen. */
export function supersedes(row: Row, other: Row | undefined): boolean {
  if (!other) return true;
  const difference = row.version - other.version || row.toggles - other.toggles;
  return difference === 0 ? row.author > other.author : difference > 0;
}

/** Tables that do not change keep their identity, so that nothing derived from them is computed again. */
export function merge(tables: Tables, rows: Row[]): Tables {
  const copies: Partial<Record<Kind, Map<string, Row>>> = {};
  for (const row of rows) {
    const key = keyOf(row.owner, row.id);
    const known = (copies[row.kind] ?? tables[row.kind])?.get(key);
    if (!supersedes(row, known)) continue;
    copies[row.kind] ??= new Map<string, Row>(tables[row.kind]);
    copies[row.kind]?.set(key, { ...row, value: row.value ?? known?.value });
  }
  return Object.keys(copies).length > 0 ? ({ ...tables, ...copies } as Tables) : tables;
}

export const changedRows = (before: Tables, after: Tables): Row[] =>
  (Object.keys(after) as Kind[])
    .filter((kind) => after[kind] !== before[kind])
    .flatMap((kind) =>
      allRows({ [kind]: after[kind] }).filter((row) => row !== rowAt(before, kind, row.owner, row.id)),
    );
