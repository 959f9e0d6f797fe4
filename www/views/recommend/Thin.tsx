import { plural } from '../../components/format.ts';

export function Thin({ pictures }: { pictures: number | null }) {
  if (pictures === null) return null;
  return (
    <p class="note thin">
      <b>This list rests on too little data:</b> only {plural(pictures, 'tagged picture')}. Tag at least eight, so that
      the model can find users with the same taste.
    </p>
  );
}
