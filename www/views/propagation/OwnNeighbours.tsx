import { StepPicker } from '../../import/StepPicker.tsx';

/** Replaces step 1's search with a table. */
export function OwnNeighbours() {
  return (
    <>
      <p>
        A table with the columns <code>image</code>, <code>neighbour</code> and <code>similarity</code> can replace the
        search for look-alikes. Each image’s tags are copied to its neighbours, with the similarity, from 0 to 1, as
        their weight. It needs no pictures.
      </p>
      <StepPicker kind="neighbours" />
    </>
  );
}
