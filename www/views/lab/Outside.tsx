/** Exports the splits for another program, and imports its ranked lists. */

import { Disclosure } from '../../components/Disclosure.tsx';
import { download } from '../../components/download.ts';
import { plural } from '../../components/format.ts';
import { withReader } from '../../engine/reader.ts';
import { asked } from '../../import/importing.ts';
import { Picker } from '../../import/Picker.tsx';
import type { LabOffer, Protocol, Scoring, StudyRequest } from '../../pkg/model/tfc.js';
import type { Choice, ReadOptions } from '../../pkg/reader/tfc.js';
import { attempt } from '../../state/activity.ts';
import { page, tab } from '../../state/page.ts';
import { modelNamed } from '../../state/scene.ts';
import { keepLists } from '../../workspace/notebook.ts';
import type { KeptLists } from '../../workspace/tables.ts';
import { answerTo } from './asking.ts';
import { asStored } from './command.ts';
import { outsideOf, scoringOf } from './experiment.ts';
import { keptExperiments, outsideModels, removeKept } from './kept.ts';

/** Ranked lists belong to the splits of one protocol. */
const protocolOf = ({ experiment }: StudyRequest): Protocol => scoringOf(experiment)?.protocols[0] ?? 'new-images';
const choose = (digests: string[]) => ({ experiment: 'compare', outside: digests });
/** The chosen models that can be compared under this protocol. */
const chosenUnder = (protocol: Protocol): string[] =>
  page.route.outside.filter((digest) =>
    outsideModels().every(({ id, model }) => id !== digest || model.protocol === protocol),
  );

function saveSplits(study: StudyRequest): Promise<void> {
  const protocol = protocolOf(study);
  const scoring = { ...scoringOf(study.experiment), protocols: [protocol] } as Scoring;
  const request: StudyRequest = { ...study, experiment: { name: 'compare', models: [], outside: [], scoring } };
  page.update({ protocol });
  return attempt(async () => {
    const files: [string, string][] = [];
    for (let number = 1; number <= request.repeats; number += 1)
      files.push(...(await answerTo('split', { request, number }, request)).files);
    download(await withReader((reader) => reader.call((api) => api.bundle(files))), `splits-${protocol}.zip`);
  });
}

/** Returns the wanted name, with a number added if another model has it. */
function nameFor(wanted: string, digest: string): string {
  const stem = wanted.replaceAll('=', ' ');
  const isTaken = (name: string) =>
    modelNamed(name) || outsideModels().some(({ id, model }) => id !== digest && model.name === name);
  let name = stem;
  for (let number = 2; isTaken(name); number += 1) name = `${stem} ${number}`;
  return name;
}

/** If the reader has a question about a file, that file and the later ones wait for the answer. */
function addLists(files: File[], request: StudyRequest, choices: Choice[] = []): Promise<void> {
  const key = page.collection?.id ?? '';
  const keep = (kept: KeptLists) => tab.dispatch((workspace) => keepLists(workspace, key, kept));
  return attempt(async () => {
    for (const [index, file] of files.entries()) {
      if (choices.some((choice) => choice.skip && choice.file === file.name)) continue;
      // Each answer names its file, since the command would otherwise apply it to the data too.
      const own = choices
        .filter((choice) => (choice.file ?? file.name) === file.name)
        .map((choice) => ({ ...choice, file: file.name }));
      const reading = await withReader((reader) =>
        reader.call(async (api) => await api.readLists(file, { choices: own })),
      );
      if (reading.kind === 'question') {
        const reply = (more: ReadOptions) => {
          asked.value = undefined;
          void addLists(files.slice(index), request, [...choices, ...(more.choices ?? [])]);
        };
        asked.value = { question: reading.question, reply };
        return;
      }
      const isReplaced = ({ model }: KeptLists) =>
        model.file === file.name && reading.models.every(({ digest }) => digest !== model.digest);
      for (const { model, lists } of outsideModels().filter(isReplaced)) keep({ model: asStored(model), lists });
      for (const { name, json, digest, splits, id, arguments: flags } of reading.models) {
        const origin = id ? await answerTo('origin', { request, id }, request) : undefined;
        const protocol = origin?.protocol ?? protocolOf(request);
        const stem = `${file.name.replace(/\.\w+$/, '')} ${name}`.trim();
        const model = { name: nameFor(stem, digest), file: file.name, arguments: flags, protocol, digest };
        // The command line finds one of a file's several models only by its name.
        keep({ model: name && model.name !== stem ? asStored(model) : model, lists: json });
        const others = chosenUnder(protocol).filter((other) => other !== digest);
        const repeats = others.length === 0 ? splits : Math.min(splits, request.repeats);
        if (key === page.collection?.id) page.update({ ...choose([...others, digest]), protocol, repeats });
      }
    }
  });
}

function Row({ kept, offer }: { kept: KeptLists; offer: LabOffer }) {
  const { model, lists } = kept;
  const id = model.digest;
  const others = page.route.outside.filter((digest) => digest !== id);
  const isChosen = page.route.outside.includes(id);
  const remove = () =>
    attempt(async () => {
      if (keptExperiments().some(({ digests }) => digests.includes(id)))
        throw new Error(
          `A finished experiment needs the lists of ${model.name}. Remove that experiment first, under All questions.`,
        );
      page.update(choose(others));
      removeKept('lists', id, model.name);
    });
  const rename = (name: string) => {
    const renamed = { ...model, name: nameFor(name.trim() || model.name, id) };
    const sharesFile = outsideModels().some((other) => other.id !== id && other.model.file === model.file);
    tab.dispatch((workspace) =>
      keepLists(workspace, page.collection?.id ?? '', { model: sharesFile ? asStored(renamed) : renamed, lists }),
    );
  };
  return (
    <li>
      <input
        type="checkbox"
        aria-label={`Compare ${model.name}`}
        checked={isChosen}
        onChange={() =>
          page.update(
            isChosen ? choose(others) : { ...choose([...chosenUnder(model.protocol), id]), protocol: model.protocol },
          )
        }
      />
      <input
        type="text"
        aria-label={`Name of the model in ${model.file}`}
        value={model.name}
        onChange={(event) => rename(event.currentTarget.value)}
      />
      <small>
        {model.file}, tested under “{offer.protocols.find(([name]) => name === model.protocol)?.[1]}”
      </small>
      <button type="button" class="link" aria-label={`Remove ${model.name}`} onClick={remove}>
        Remove
      </button>
    </li>
  );
}

export function Outside({ offer, request }: { offer: LabOffer; request: StudyRequest }) {
  const kept = outsideModels().sort((a, b) => a.model.file.localeCompare(b.model.file));
  const compared = outsideOf(request.experiment);
  const lacking = page.route.outside.length - compared.length;
  const names = compared.map(({ name }) => name).join('; ');
  return (
    <div class="outside">
      <Disclosure name="lab-outside" title={names ? `Your own models: ${names}` : 'Add your own model'}>
        <ol class="recipe">
          <li>
            <button type="button" onClick={() => saveSplits(request)}>
              Save {plural(request.repeats, 'split')}
            </button>{' '}
            Train on each <code>train.csv</code>. For each user in <code>test.csv</code>, and their tag if they have
            one, rank the images in <code>candidates.csv</code>.
          </li>
          <li>
            <Picker
              label="Add its lists"
              testId="add-lists"
              onChosen={({ files }) => addLists(files as File[], request)}
            />{' '}
            Add one CSV file with the columns <code>split,user,tag,rank,image</code>. If a column <code>id</code>{' '}
            repeats the id in <code>splits.json</code>, the lab reads the protocol from it and refuses lists that were
            made for other splits.
          </li>
        </ol>
        <ul class="kept">
          {kept.map((one) => (
            <Row key={one.id} kept={one} offer={offer} />
          ))}
        </ul>
      </Disclosure>
      {lacking > 0 && (
        <p class="note">
          This link compares {plural(lacking, 'outside model')} whose lists are not in this browser. Add the same file
          of lists, or open a project file that has them.
        </p>
      )}
    </div>
  );
}
