/** A collection's finished experiments, and the ranked lists of outside models. */
import type { OutsideModel } from '../pkg/model/tfc.js';
import { type KeptExperiment, type KeptLists, liveRows, type Tables } from './tables.ts';
import { put, type Workspace } from './workspace.ts';

/** The 64-bit FNV-1a hash of the code points, which is short enough for a link. */
const hashOf = (text: string) =>
  [...text]
    .reduce(
      (hash, character) => BigInt.asUintN(64, (hash ^ BigInt(character.codePointAt(0) ?? 0)) * 0x100000001b3n),
      0xcbf29ce484222325n,
    )
    .toString(36);

/** The part of a stored request that names its outside models. Version 0.2.0 kept them in `rankings`. */
interface StoredRequest {
  experiment: { outside?: OutsideModel[] };
  rankings?: OutsideModel[];
}

export function experimentFrom(record: string, time: number): KeptExperiment {
  const parsed: { title: string; data: string; request: StoredRequest; edits: unknown; own_steps?: string } =
    JSON.parse(record);
  const { title, data, request, edits, own_steps: ownSteps } = parsed;
  const digests = (request.rankings ?? request.experiment.outside ?? []).map(({ digest }) => digest);
  return {
    id: hashOf(JSON.stringify([data, request, edits, ...(ownSteps ? [ownSteps] : [])])),
    record,
    title,
    data,
    digests,
    time,
  };
}

export const experimentsOf = ({ experiment }: Tables, owner: string): KeptExperiment[] =>
  liveRows(experiment, owner)
    .map(({ value }) => value)
    .sort((a, b) => a.time - b.time);

export const listsOf = ({ lists }: Tables, owner: string): (KeptLists & { id: string })[] =>
  liveRows(lists, owner).map(({ id, value }) => ({ id, ...value }));

export function keepExperiment(workspace: Workspace, owner: string, record: string, time = workspace.time): Workspace {
  const experiment = experimentFrom(record, time);
  return put(workspace, 'experiment', owner, experiment.id, experiment);
}

export const keepLists = (workspace: Workspace, owner: string, kept: KeptLists): Workspace =>
  put(workspace, 'lists', owner, kept.model.digest, kept);
