/** Where a comparison fails: its slices, and each slice's queries. */

import { useState } from 'preact/hooks';
import { Answer } from '../../components/Answer.tsx';
import { Disclosure } from '../../components/Disclosure.tsx';
import { count, plural } from '../../components/format.ts';
import { Picture, PictureRow } from '../../components/Picture.tsx';
import type { Dimension, LabPanel, QueryFilter, ShownQuery } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { page } from '../../state/page.ts';
import { inWords } from '../../state/words.ts';
import { metricOf } from './experiment.ts';
import { Panel, type Shown } from './Panel.tsx';
import { saveTable } from './save.ts';

const DIMENSIONS: Record<Dimension, string> = {
  activity: 'User activity',
  'tag-frequency': 'Tag frequency',
  popularity: 'Picture popularity',
  class: 'Class',
};
const PAGE = 8;
const HELD_OUT_SHOWN = 5;

export const isSliced = ({ name }: LabPanel): boolean => Object.hasOwn(DIMENSIONS, name);

export const chosenSlice = (panels: LabPanel[]): LabPanel | undefined =>
  panels.filter(isSliced).find(({ name }) => name === page.route.by) ?? panels.find(isSliced);

/** Describes the ranks that one model gave to a query's held-out pictures. */
function outcome(ranks: (number | null | undefined)[], top: number): string {
  const listed = ranks.filter((rank) => typeof rank === 'number').sort((a, b) => a - b);
  if (listed[0] === undefined) return 'not listed';
  if (ranks.length === 1) return `rank ${count(listed[0])}`;
  const hits = listed.filter((rank) => rank <= top).length;
  return `${hits} of ${count(ranks.length)} in the top ${top}, best at rank ${count(listed[0])}`;
}

function Query({ query, models, top }: { query: ShownQuery; models: string[]; top: number }) {
  const { user, tag, isSuggestion, images, split, answers } = query;
  const only = images.length === 1 ? images[0] : undefined;
  const request = tag ? `asks for “${tag}”` : 'gives no tag';
  return (
    <li class="panel">
      <div class="triplet">
        {only?.path && <Picture image={only} />}
        <span>
          <b>{user}</b> {isSuggestion ? 'tags' : `${request}. Held out:`}{' '}
          <b>{only?.title ?? plural(images.length, 'picture')}</b>
          <small>split {split}</small>
        </span>
      </div>
      <dl>
        {!only && (
          <div>
            <dt>Held out{images.length > HELD_OUT_SHOWN && `, the ${HELD_OUT_SHOWN} ranked highest`}</dt>
            <dd>
              <PictureRow images={images.slice(0, HELD_OUT_SHOWN)} />
            </dd>
          </div>
        )}
        {answers.map(({ model, ranks, listed }) => (
          <div key={model} class={ranks.some((rank) => rank && rank <= top) ? 'hit' : 'miss'}>
            <dt>
              {inWords(models[model] ?? '')}
              <b>{outcome(ranks, top)}</b>
            </dt>
            <dd>{listed.length > 0 ? <PictureRow images={listed} /> : <small>an empty list</small>}</dd>
          </div>
        ))}
      </dl>
    </li>
  );
}

function Choice({ label, name, options }: { label: string; name: 'under' | 'whose'; options: string[] }) {
  return (
    <label class="stacked">
      {label}
      <select
        value={indexIn(name, options.length)}
        onChange={(event) => page.update({ [name]: Number(event.currentTarget.value) })}
      >
        {options.map((option, index) => (
          <option key={option} value={index}>
            {inWords(option)}
          </option>
        ))}
      </select>
    </label>
  );
}

const indexIn = (name: 'under' | 'whose', length: number) => Math.max(0, Math.min(length - 1, page.route[name]));

function Queries({ panel, view, label }: { panel: LabPanel; view: Shown; label: string }) {
  const [limit, setLimit] = useState(PAGE);
  const { request, progress } = view;
  const tasks = panel.charts.map(({ title }) => title);
  const models = panel.charts[0]?.series ?? [];
  const model = indexIn('whose', models.length);
  const filter: QueryFilter = { task: indexIn('under', tasks.length), slice: [panel.name as Dimension, label] };
  // The count of trials is only there to ask again as they arrive.
  const question = { request, filter, model, limit, finished: progress.finished };
  const failures = useAnswer('failures', question, { background: true });
  const save = () => saveTable({ request, table: null, format: 'csv', queries: filter }, `tfc-queries-${panel.name}`);
  return (
    <>
      <div class="row">
        {tasks.length > 1 && <Choice label="Protocol" name="under" options={tasks} />}
        {models.length > 1 && <Choice label="Model whose misses come first" name="whose" options={models} />}
        <button type="button" onClick={save}>
          Save these queries as CSV
        </button>
      </div>
      <Answer to={failures}>
        {({ total, missed, queries, models: titles }) => (
          <>
            <p>
              {inWords(titles[model] ?? '')} misses {count(missed)} of these {plural(total, 'query', 'queries')}. Beside
              each model is the start of its list.
            </p>
            <ol class="queries">
              {queries.map((query) => (
                <Query
                  key={`${query.split} ${query.user}`}
                  query={query}
                  models={titles}
                  top={metricOf(request.experiment)?.top ?? 0}
                />
              ))}
            </ol>
            {total > queries.length && (
              <button type="button" onClick={() => setLimit(limit + 2 * PAGE)}>
                Show more
              </button>
            )}
          </>
        )}
      </Answer>
    </>
  );
}

export function Slices({ panels, view }: { panels: LabPanel[]; view: Shown }) {
  const panel = chosenSlice(panels);
  if (!panel) return null;
  const { labels = [], variable } = panel.charts[0] ?? {};
  const opened = labels.find((label) => label === page.route.slice);
  const chip = (text: string, isPressed: boolean, onClick: () => void) => (
    <button key={text} type="button" class="chip" aria-pressed={isPressed} onClick={onClick}>
      {text}
    </button>
  );
  return (
    <Disclosure name="lab-activity" title="Where it fails">
      <div class="chips">
        <small>Group the queries by</small>
        {panels.map(({ name }) =>
          chip(DIMENSIONS[name as Dimension], name === panel.name, () => page.update({ by: name, slice: undefined })),
        )}
      </div>
      <Panel panel={panel} view={view} />
      {view.record === undefined && (
        <div class="slice-queries">
          <div class="chips">
            <small>Choose a group to see its queries. {variable}:</small>
            {labels.map((label) =>
              chip(label, label === opened, () => page.update({ slice: label === opened ? undefined : label })),
            )}
          </div>
          {opened !== undefined && <Queries key={panel.name + opened} panel={panel} view={view} label={opened} />}
        </div>
      )}
    </Disclosure>
  );
}
