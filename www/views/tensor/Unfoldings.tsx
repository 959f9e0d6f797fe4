import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { Answer } from '../../components/Answer.tsx';
import { Picture } from '../../components/Picture.tsx';
import { Scroller } from '../../components/Scroller.tsx';
import { useIsBoxed } from '../../components/size.ts';
import type { SmallTensor } from '../../pkg/model/tfc.js';
import { useAnswer } from '../../state/answers.ts';
import { useScene } from '../../state/scene.ts';
import { switchTo, TOY } from '../../workspace/navigation.ts';
import { HeatCell } from './SliceTable.tsx';

interface FlatProps {
  title: string;
  /** The headings of the rows, of the groups of columns, and of the columns in a group. */
  axes: [ComponentChildren[], ComponentChildren[], ComponentChildren[]];
  cell(row: number, group: number, column: number): number | undefined;
}

/** A three-way array laid flat. */
function Flat({ title, axes: [rows, groups, columns], cell }: FlatProps) {
  const values = rows.map((_, row) =>
    groups.flatMap((_, group) => columns.map((_, column) => cell(row, group, column) ?? 0)),
  );
  const largest = Math.max(...values.flat().map(Math.abs), Number.MIN_VALUE);
  return (
    <Scroller label={title}>
      <table class="slice flat">
        {!useIsBoxed() && <caption>{title}</caption>}
        <thead>
          <tr>
            <td rowSpan={2} />
            {groups.map((group, place) => (
              <th key={place} scope="colgroup" colSpan={columns.length}>
                {group}
              </th>
            ))}
          </tr>
          <tr>
            {groups.flatMap((_, group) =>
              columns.map((column, place) => (
                <th key={`${group} ${place}`} scope="col">
                  {column}
                </th>
              )),
            )}
          </tr>
        </thead>
        <tbody>
          {rows.map((heading, row) => (
            <tr key={row}>
              <th scope="row">{heading}</th>
              {values[row]?.map((value, place) => (
                <HeatCell key={place} value={value} largest={largest} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

function Whole({ tensor: { slices, topics, images, core } }: { tensor: SmallTensor }) {
  const users = slices.map(({ user }) => user);
  const numbers = topics.map(({ number }) => `topic ${number}`);
  const pictures = images.map((image) => <Picture key={image.name} image={image} />);
  const at = (user: number, topic: number, image: number) => slices[user]?.before[topic]?.[image];
  const patterns = (noun: string, list: unknown[] = []) => list.map((_, place) => `${noun} pattern ${place + 1}`);
  const tables: FlatProps[] = [
    { title: 'A₁ has a row for each user', axes: [users, numbers, pictures], cell: at },
    {
      title: 'A₂ has a row for each topic',
      axes: [numbers, users, pictures],
      cell: (topic, user, image) => at(user, topic, image),
    },
    {
      title: 'A₃ has a row for each picture',
      axes: [pictures, users, numbers],
      cell: (image, user, topic) => at(user, topic, image),
    },
    {
      title: 'The core S',
      axes: [patterns('user', core), patterns('topic', core[0]), patterns('picture', core[0]?.[0])],
      cell: (a, b, c) => core[a]?.[b]?.[c],
    },
  ];
  // A box shows one table at a time.
  const isBoxed = useIsBoxed();
  const [chosen, setChosen] = useState(0);
  return (
    <>
      <p class="explains">
        Each unfolding lays the tensor A flat, so that patterns can be found among its rows. The core says how the
        patterns combine.
      </p>
      {isBoxed && (
        <div class="figure-options">
          <select aria-label="Table" value={chosen} onChange={(event) => setChosen(event.currentTarget.selectedIndex)}>
            {tables.map(({ title }, index) => (
              <option key={title} value={index}>
                {title}
              </option>
            ))}
          </select>
        </div>
      )}
      {tables.map((table, index) => (!isBoxed || index === chosen) && <Flat key={table.title} {...table} />)}
    </>
  );
}

export function Unfoldings() {
  const { dispatch } = useScene();
  return (
    <Answer to={useAnswer('unfoldings', {})}>
      {(tensor) =>
        tensor.slices.length > 0 ? (
          <Whole tensor={tensor} />
        ) : (
          <p class="note">
            This tensor has too many cells to show.{' '}
            <button
              type="button"
              class="link"
              onClick={() =>
                dispatch((workspace) => switchTo(workspace, 'toy', { ...TOY, open: 'unfoldings' }), 'push')
              }
            >
              Open the toy example
            </button>
          </p>
        )
      }
    </Answer>
  );
}
