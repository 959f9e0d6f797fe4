import { useId, useState } from 'preact/hooks';
import type { Among } from '../pkg/model/tfc.js';
import { useAnswer } from '../state/answers.ts';
import { plural } from './format.ts';
import { Thumbnail } from './Picture.tsx';

interface Props {
  label: string;
  among: Among;
  value: string;
  placeholder?: string;
  /** Whether only Enter chooses. Otherwise leaving the box does too. Either way, what was typed is not lost. */
  waitsForEnter?: boolean;
  /** Gets a name from the list, or the text as typed. */
  onChoose(name: string): void;
}

/** A text box that offers the collection's users, tags or images. */
export function SearchBox({ label, among, value, placeholder, waitsForEnter, onChoose }: Props) {
  const id = useId();
  const [typed, setTyped] = useState<string>();
  const [isOpen, setOpen] = useState(false);
  const [active, setActive] = useState(-1);
  const matches = useAnswer('search', isOpen ? { among, text: typed ?? '', limit: 8 } : undefined);
  const found = matches.value?.found ?? [];

  const close = () => {
    setTyped(undefined);
    setOpen(false);
    setActive(-1);
  };
  const choose = (name: string) => {
    close();
    onChoose(name);
  };
  const leave = () => {
    // Going to another window leaves the box as it is.
    if (!document.hasFocus()) return;
    const chosen = found[active]?.name ?? typed?.trim();
    if (waitsForEnter) setOpen(false);
    else if (chosen === undefined || chosen === value) close();
    else choose(chosen);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      setOpen(true);
      setActive(Math.max(-1, Math.min(found.length - 1, active + step)));
    } else if (event.key === 'Enter') {
      event.preventDefault();
      choose(found[active]?.name ?? (event.currentTarget as HTMLInputElement).value.trim());
    } else if (event.key === 'Escape') {
      if (isOpen) event.preventDefault();
      close();
    }
  };

  return (
    <div class="search-box">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        role="combobox"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        aria-autocomplete="list"
        aria-expanded={found.length > 0}
        aria-controls={`${id}-list`}
        aria-activedescendant={found[active] && `${id}-${active}`}
        value={typed ?? value}
        placeholder={placeholder}
        onClick={(event) => {
          if (!isOpen) event.currentTarget.select();
          setOpen(true);
        }}
        onInput={(event) => {
          setTyped(event.currentTarget.value);
          setOpen(true);
          setActive(-1);
        }}
        onBlur={leave}
        onKeyDown={onKeyDown}
      />
      <div id={`${id}-list`} role="listbox" aria-label={`${label}: matches`} hidden={found.length === 0}>
        {found.map((match, place) => (
          <div
            key={match.name}
            id={`${id}-${place}`}
            role="option"
            tabIndex={-1}
            aria-selected={place === active}
            onMouseDown={(event) => {
              event.preventDefault();
              choose(match.name);
            }}
          >
            {match.image?.path && <Thumbnail image={match.image} captioned />}
            <span>{match.image?.title ?? match.name}</span>
            <small>{plural(match.rows, 'row')}</small>
          </div>
        ))}
      </div>
    </div>
  );
}
