import { useRef } from 'preact/hooks';
import { type Chosen, picked } from './chosen.ts';

interface Props {
  label: string;
  testId: string;
  folder?: boolean;
  onChosen(chosen: Chosen): unknown;
}

/** A button that opens the browser's chooser of files, or of a folder. */
export function Picker({ label, testId, folder, onChosen }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    const files = [...(currentTarget.files ?? [])];
    // Otherwise choosing the same file again, once it is mended, would be no change.
    currentTarget.value = '';
    if (files.length > 0) onChosen(picked(files));
  };
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        {label}
      </button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        data-testid={testId}
        onChange={take}
        {...(folder && { webkitdirectory: true })}
      />
    </>
  );
}
