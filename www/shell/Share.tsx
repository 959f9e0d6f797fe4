import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { CopyBox } from '../components/CopyBox.tsx';
import { change } from '../route/fragment.ts';
import { page } from '../state/page.ts';
import { catalogue, modelNamed } from '../state/scene.ts';
import { Embed } from '../teach/Embed.tsx';
import { DataOfLink, useLink } from '../teach/links.tsx';

/** Headings for the groups of parameters. A model's own group is headed by the model's title. */
const HEADINGS: Record<string, string> = {
  cleaning: 'Cleaning',
  pictures: 'Step 1',
  splits: 'The lab',
  spreading: 'Step 1',
  feedback: 'Step 1',
  topics: 'Step 2',
  tripartite: 'Step 2',
  weights: 'Step 2',
  ranks: 'Step 3',
  groups: 'FolkRank',
  random: 'Everywhere',
};
const headingOf = (group: string) => HEADINGS[group] ?? modelNamed(group)?.title ?? group;

/** Makes a lesson link: the present state, with any controls hidden. */
export function Share({ onClose }: { onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const controls = [{ name: 'model', label: 'Model and comparison', group: 'random' }, ...catalogue.value.parameters];
  const [hidden, setHidden] = useState(controls.map(({ name }) => name).filter(page.isHidden));
  const link = useLink(change(page.fragment, { hidden: hidden.length === controls.length ? ['all'] : hidden }));
  return (
    <dialog ref={dialog} onClose={onClose} aria-labelledby="share-title">
      <h2 id="share-title">Share this view</h2>
      <p>The link holds the parameters, seed, view, selection and edits.</p>
      <CopyBox label="Link" action="Copy link" text={link} />
      <DataOfLink />
      <Embed />
      <details open={page.route.hidden.length > 0}>
        <summary>Hide some controls</summary>
        <fieldset>
          <legend>Controls to hide</legend>
          <div class="row">
            <button type="button" class="small" onClick={() => setHidden(controls.map(({ name }) => name))}>
              Hide all
            </button>
            <button type="button" class="small" onClick={() => setHidden([])}>
              Hide none
            </button>
          </div>
          {[...new Set(controls.map(({ group }) => headingOf(group)))].map((heading) => (
            <fieldset key={heading} class="checks">
              <legend>{heading}</legend>
              {controls
                .filter(({ group }) => headingOf(group) === heading)
                .map(({ name, label }) => (
                  <label key={name}>
                    <input
                      type="checkbox"
                      checked={hidden.includes(name)}
                      onChange={(event) =>
                        setHidden(
                          event.currentTarget.checked ? [...hidden, name] : hidden.filter((other) => other !== name),
                        )
                      }
                    />
                    {label}
                  </label>
                ))}
            </fieldset>
          ))}
        </fieldset>
      </details>
      <button type="button" onClick={() => dialog.current?.close()}>
        Close
      </button>
    </dialog>
  );
}
