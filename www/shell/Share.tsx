import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { collection, isBuiltIn } from '../state/collection.ts';
import { catalogue, hiddenControls, linkEdits, modelNamed, typedEdits } from '../state/subject.ts';
import { linkTo } from '../state/url.ts';

/** Headings for the groups of parameters. Those of a model's own are headed by its title. */
const HEADINGS: Record<string, string> = {
  cleaning: 'Cleaning',
  spreading: 'Step 1',
  feedback: 'Step 1',
  topics: 'Step 2',
  tripartite: 'Step 2',
  weights: 'Step 2',
  ranks: 'Step 3',
  chance: 'Everywhere',
};
const headingOf = (group: string) => HEADINGS[group] ?? modelNamed(group)?.title ?? group;

/** Makes a lesson link: the present state, with any controls hidden. */
export function Share({ onClose }: { onClose(): void }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const controls = [{ name: 'model', label: 'Model and comparison', group: 'chance' }, ...catalogue.value.parameters];
  const [hidden, setHidden] = useState(
    controls
      .map(({ name }) => name)
      .filter((name) => hiddenControls.value.has(name) || hiddenControls.value.has('all')),
  );
  const [status, setStatus] = useState<{ link: string; text: string }>();

  const hiddenField = hidden.length === controls.length ? 'all' : hidden.join() || undefined;
  const link = new URL(
    linkTo({
      kept: undefined,
      rows: undefined,
      typed: typedEdits.value.length > 0 ? String(typedEdits.value.length) : undefined,
      hidden: hiddenField,
    }),
    location.href,
  ).href;
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(link);
      setStatus({ link, text: 'Copied.' });
    } catch {
      setStatus({ link, text: 'The browser would not copy it. Select the link and copy it yourself.' });
    }
  };
  return (
    <dialog ref={dialog} onClose={onClose} aria-labelledby="share-title">
      <h2 id="share-title">Share this view as a lesson</h2>
      <p>The link holds the parameters, seed, view, selection and edits.</p>
      {!isBuiltIn.value && (
        <p class="note">
          It holds neither your data nor typed tags: whoever follows it is asked to open “{collection.value?.name}”. It
          does name the selected user, tag and picture
          {linkEdits.value.length > 0 && ', and those in your edits'}.
        </p>
      )}
      <div class="row">
        <input
          type="text"
          class="grow"
          readOnly
          aria-label="Link"
          value={link}
          onFocus={(event) => event.currentTarget.select()}
        />
        <button type="button" class="primary" onClick={copy}>
          Copy link
        </button>
      </div>
      <p role="status">{status?.link === link && status.text}</p>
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
      <button type="button" onClick={() => dialog.current?.close()}>
        Close
      </button>
    </dialog>
  );
}
