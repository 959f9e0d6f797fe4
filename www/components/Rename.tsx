import { useState } from 'preact/hooks';

export const tidyName = (name: string): string => name.trim().normalize().replace(/\s+/g, ' ');

const focus = (element: HTMLElement | null) => element?.focus();

interface Props {
  name: string;
  maxLength: number;
  onRename(name: string): void;
}

/** Lets a person correct their name. */
export function Rename({ name, maxLength, onRename }: Props) {
  const [isOpen, setOpen] = useState(false);
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const given = tidyName(String(new FormData(event.currentTarget as HTMLFormElement).get('name')));
    setOpen(false);
    if (given && given !== name) onRename(given);
  };
  if (!isOpen) {
    return (
      <button type="button" class="link" onClick={() => setOpen(true)}>
        Misspelt? Rename {name}
      </button>
    );
  }
  return (
    <form class="row" onSubmit={submit}>
      <input
        ref={focus}
        name="name"
        type="text"
        aria-label={`New name for ${name}`}
        defaultValue={name}
        maxLength={maxLength}
      />
      <button type="submit">Rename</button>
    </form>
  );
}
