/** One picture at a time, with tags to tap. */

import { useState } from 'preact/hooks';
import { Picture } from '../../components/Picture.tsx';
import type { ShownImage } from '../../pkg/model/tfc.js';
import { attempt } from '../../state/activity.ts';
import { useAnswer } from '../../state/answers.ts';
import { splitTags } from '../../state/editing.ts';
import { useScene } from '../../state/scene.ts';
import { MOST_LETTERS } from '../../workspace/handIn.ts';

interface Props {
  image: ShownImage;
  given: string[];
  onChange(change: (tags: string[]) => string[]): void;
}

export function Tagger({ image, given, onChange }: Props) {
  const scene = useScene();
  const suggested =
    useAnswer('suggest', { model: 'tag-popular', user: '', image: image.name }).value?.tags.slice(0, 6) ?? [];
  const [typed, setTyped] = useState('');
  const [refusal, setRefusal] = useState<string>();
  // A tag that is switched off stays on screen, so that another tap brings it back.
  const [removed, setRemoved] = useState<string[]>([]);
  const addTyped = () => {
    if (!typed.trim()) return;
    setTyped('');
    void attempt(async () => {
      const { tags, refusal } = await splitTags(scene, typed);
      setRefusal(refusal);
      onChange((earlier) => [...earlier, ...tags]);
    });
  };
  const toggle = (tag: string) => {
    setRemoved([...removed, ...given]);
    onChange((tags) => (tags.includes(tag) ? tags.filter((other) => other !== tag) : [...tags, tag]));
  };
  return (
    <>
      <Picture image={image} />
      <div class="chips" data-testid="tags">
        {[...new Set([...suggested, ...removed, ...given])].map((tag) => (
          <button key={tag} type="button" class="chip" aria-pressed={given.includes(tag)} onClick={() => toggle(tag)}>
            {tag}
          </button>
        ))}
      </div>
      <form
        class="row"
        onSubmit={(event) => {
          event.preventDefault();
          addTyped();
        }}
      >
        <input
          type="text"
          class="grow"
          aria-label="Your own tag"
          placeholder="or your own tag"
          autocapitalize="off"
          enterKeyHint="done"
          maxLength={MOST_LETTERS}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onBlur={addTyped}
        />
        <button type="submit">Add</button>
      </form>
      {refusal && (
        <p class="note" role="alert">
          Not added. {refusal}
        </p>
      )}
    </>
  );
}
