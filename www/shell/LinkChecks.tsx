import { useLayoutEffect } from 'preact/hooks';
import { plural } from '../components/format.ts';
import { notify } from '../state/activity.ts';
import { useAnswer } from '../state/answers.ts';
import { page } from '../state/page.ts';
import { useTypedTagCount } from '../teach/links.tsx';

/** Compares a number that the link gives with the open collection's, and then drops it from the URL. */
function useCheck(key: 'rows' | 'typed', actual: number | undefined, describe: (given: number) => string): void {
  const given = page.route[key];
  useLayoutEffect(() => {
    if (given === undefined || actual === undefined) return;
    if (given !== actual) notify({ kind: 'info', about: page.collection?.id, text: describe(given) });
    page.update({ [key]: undefined }, 'replace');
  }, [given, actual]);
}

/** Says so if the maker of the link had other rows or typed tags. */
export function LinkChecks() {
  const data = useAnswer('data', page.route.rows === undefined ? undefined : {});
  const rows = data.stale ? undefined : data.value?.report.read;
  const typed = useTypedTagCount(page.route.typed !== undefined);
  useCheck(
    'rows',
    rows,
    (given) => `This link was made with ${given} rows of tags and the open data has ${rows}, so results may differ.`,
  );
  useCheck(
    'typed',
    typed,
    (given) =>
      `This link was made with ${plural(given, 'typed tag')}, and ${page.collection?.name} has ${typed}. Ask whoever made the link for their project file, which has them all.`,
  );
  return null;
}
