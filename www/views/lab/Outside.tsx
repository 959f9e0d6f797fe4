/** Exports the splits for another program, and imports its ranked lists. */
import { Disclosure } from '../../components/Disclosure.tsx';
import { download } from '../../components/download.ts';
import { plural } from '../../components/format.ts';
import { withReader } from '../../engine/reader.ts';
import { changeNotebook, experimentsIn, type KeptLists, listsFrom, notebookOf } from '../../library/notebook.ts';
import { Picker } from '../../open/Picker.tsx';
import { asked } from '../../open/session.ts';
import type { LabOffer, Protocol, Scoring, StudyRequest } from '../../pkg/model/tfc.js';
import type { Choice, ReadOptions } from '../../pkg/reader/tfc.js';
import { attempt, notify } from '../../state/activity.ts';
import { dataKey } from '../../state/collection.ts';
import { modelNamed } from '../../state/subject.ts';
import { update } from '../../state/url.ts';
import { answerTo } from './asking.ts';
import { chosenOutside, outsideModels } from './choices.ts';
import { asStored } from './command.ts';
import { outsideOf, scoringOf } from './experiment.ts';

/** Ranked lists belong to the splits of one protocol. */
const protocolOf = ({ experiment }: StudyRequest): Protocol => scoringOf(experiment)?.protocols[0] ?? 'new-images';
const choose = (digests: string[]) => ({ experiment: 'compare', outside: [...new Set(digests)].join() || undefined });
/** The chosen models that can be compared under this protocol. */
const chosenUnder = (protocol: Protocol): string[] =>
  chosenOutside().filter((digest) =>
    outsideModels().every(({ id, model }) => id !== digest || model.protocol === protocol),
  );

function saveSplits(study: StudyRequest): Promise<void> {
  const protocol = protocolOf(study);
  const scoring = { ...scoringOf(study.experiment), protocols: [protocol] } as Scoring;
  const request: StudyRequest = { ...study, experiment: { name: 'compare', models: [], outside: [], scoring } };
  update({ protocol });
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
  const key = dataKey.value;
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
      const isReplaced = ({ id, model }: KeptLists) =>
        model.file === file.name && reading.models.every(({ digest }) => digest !== id);
      const replaced = outsideModels().filter(isReplaced);
      await changeNotebook(
        key,
        replaced.map((kept) => ({ ...kept, model: asStored(kept.model) })),
      );
      for (const { name, json, digest, splits, id, arguments: flags } of reading.models) {
        const origin = id ? await answerTo('origin', { request, id }, request) : undefined;
        const protocol = origin?.protocol ?? protocolOf(request);
        const stem = `${file.name.replace(/\.\w+$/, '')} ${name}`.trim();
        const model = { name: nameFor(stem, digest), file: file.name, arguments: flags, protocol, digest };
        // The command line finds one of a file's several models only by its name.
        await changeNotebook(key, [listsFrom(name && model.name !== stem ? asStored(model) : model, json)]);
        const others = chosenUnder(protocol).filter((other) => other !== digest);
        const repeats = String(others.length === 0 ? splits : Math.min(splits, request.repeats));
        if (key === dataKey.value) update({ ...choose([...others, digest]), protocol, repeats });
      }
    }
  });
}

function Row({ kept, offer }: { kept: KeptLists; offer: LabOffer }) {
  const { id, model } = kept;
  const key = dataKey.value;
  const others = chosenOutside().filter((digest) => digest !== id);
  const isChosen = chosenOutside().includes(id);
  const remove = () =>
    attempt(async () => {
      if (experimentsIn(notebookOf(key)).some(({ digests }) => digests.includes(id)))
        throw new Error(
          `A finished experiment needs the lists of ${model.name}. Remove that first, under All questions.`,
        );
      update(choose(others));
      await changeNotebook(key, [], [kept]);
      notify({ kind: 'info', text: `${model.name} is removed.`, about: key, undo: () => changeNotebook(key, [kept]) });
    });
  const rename = (name: string) => {
    const renamed = { ...model, name: nameFor(name.trim() || model.name, id) };
    const sharesFile = outsideModels().some((other) => other.id !== id && other.model.file === model.file);
    return attempt(() => changeNotebook(key, [{ ...kept, model: sharesFile ? asStored(renamed) : renamed }]));
  };
  return (
    <li>
      <input
        type="checkbox"
        aria-label={`Compare ${model.name}`}
        checked={isChosen}
        onChange={() =>
          update(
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
  const lacking = chosenOutside().length - compared.length;
  const names = compared.map(({ name }) => name).join('; ');
  return (
    <div class="outside">
      <Disclosure name="lab-outside" title={names ? `Your own models: ${names}` : 'Add your own model'}>
        <ol class="recipe">
          <li>
            <button type="button" onClick={() => saveSplits(request)}>
              Save {plural(request.repeats, 'split')}
            </button>{' '}
            Train on each <code>train.csv</code>. For the user and tag in each row of <code>test.csv</code>, rank the
            images in <code>candidates.csv</code>.
          </li>
          <li>
            <Picker
              label="Add its lists"
              testId="add-lists"
              onChosen={({ files }) => addLists(files as File[], request)}
            />{' '}
            One CSV with the columns <code>split,user,tag,rank,image</code>. If a column <code>id</code> repeats the id
            in <code>splits.json</code>, the protocol is found from it, and any mix-up of splits is caught.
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
          This link compares {plural(lacking, 'outside model')} whose lists this browser lacks. Add the same file, or
          open the project file that has it.
        </p>
      )}
    </div>
  );
}
