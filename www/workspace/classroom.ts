/** The class exercise: each student's work on their own device, and the hand-ins that the teacher has collected. */
import { type AnyHandIn, type HandIn, liveRows, rowAt, type Tables, valueAt } from './tables.ts';
import { newId, put, remove, type Workspace } from './workspace.ts';

/** The number of characters of a fingerprint by which a hand-in names its data. */
const DATA_CHARACTERS = 8;

/** The preference that holds the id of the student who is using this device. */
export const currentStudentKey = (fingerprint: string) => `student ${fingerprint.slice(0, DATA_CHARACTERS)}`;

export const currentStudent = (tables: Tables, fingerprint: string): HandIn | undefined =>
  valueAt(tables, 'student', valueAt(tables, 'preference', '', currentStudentKey(fingerprint)) ?? '');

export const studentsOn = ({ student }: Tables, fingerprint: string): HandIn[] =>
  liveRows(student).flatMap(({ value }) => (fingerprint.startsWith(value.data) ? value : []));

/** Without an id, the device is free for the next student. */
export const passDevice = (workspace: Workspace, fingerprint: string, id?: string): Workspace =>
  id
    ? put(workspace, 'preference', '', currentStudentKey(fingerprint), id)
    : remove(workspace, 'preference', '', currentStudentKey(fingerprint));

export function enrol(workspace: Workspace, fingerprint: string, name: string): Workspace {
  if (currentStudent(workspace.tables, fingerprint)) return workspace;
  const id = newId(workspace, 'student');
  const work = { id, name, time: workspace.time, data: fingerprint.slice(0, DATA_CHARACTERS), tagged: [] };
  return passDevice(put(workspace, 'student', id, '', work), fingerprint, id);
}

export function changeWork(workspace: Workspace, id: string, change: (work: HandIn) => Partial<HandIn>): Workspace {
  const work = valueAt(workspace.tables, 'student', id);
  return work ? put(workspace, 'student', id, '', { ...work, ...change(work), time: workspace.time }) : workspace;
}

export const tagsGiven = ({ tagged }: HandIn, image: string): string[] =>
  tagged.find(([name]) => name === image)?.[1] ?? [];

export const changeTags = (workspace: Workspace, id: string, image: string, change: (tags: string[]) => string[]) =>
  changeWork(workspace, id, (work) => {
    const tags = [...new Set(change(tagsGiven(work, image)))];
    const others = work.tagged.filter(([name]) => name !== image);
    return { tagged: tags.length > 0 ? [...others, [image, tags]] : others };
  });

export const handInsOf = ({ handIn }: Tables, owner: string): AnyHandIn[] =>
  liveRows(handIn, owner).flatMap(({ value }) => (value.isDismissed ? [] : value));

/** Whether the teacher has dismissed this hand-in, or a later one by the same student. */
export function isDismissed(tables: Tables, owner: string, { id, time }: AnyHandIn): boolean {
  const known = valueAt(tables, 'handIn', owner, id);
  return !!known?.isDismissed && known.time >= time;
}

/** Keeps each student's latest hand-in. `readmits` takes it even if the teacher has dismissed it. */
export const takeHandIns = (workspace: Workspace, owner: string, handIns: AnyHandIn[], readmits = false): Workspace =>
  handIns.reduce((taken, handIn) => {
    const { value: known, isRemoved } = rowAt(taken.tables, 'handIn', owner, handIn.id) ?? {};
    const isNew = !known || isRemoved || handIn.time > known.time || (readmits && known.isDismissed);
    return isNew ? put(taken, 'handIn', owner, handIn.id, handIn) : taken;
  }, workspace);

export const dismissHandIns = (workspace: Workspace, owner: string, handIns: AnyHandIn[]): Workspace =>
  handIns.reduce(
    (rest, { id, time }) =>
      put(rest, 'handIn', owner, id, { id, time, name: '', data: '', tagged: [], isDismissed: true }),
    workspace,
  );
