import { SearchBox } from '../../components/SearchBox.tsx';
import type { Asked } from '../../state/answers.ts';
import { useScene } from '../../state/scene.ts';

/** The user and the tag. `resolved` gives them as the data spells them, and where the fragment leaves the choice open. */
export function QueryBoxes({ resolved }: { resolved: Asked<{ user: string; tag: string | null }> }) {
  const { route, update } = useScene();
  const { value, stale } = resolved;
  const known = stale ? undefined : value;
  const user = known?.user ?? (route.user || (value?.user ?? ''));
  const tag = known ? (known.tag ?? '') : (route.tag ?? (route.user ? '' : (value?.tag ?? '')));
  const choose = (user: string, tag: string) =>
    update({ user: user || undefined, tag: tag || undefined, why: undefined });
  return (
    <div class="row query">
      <SearchBox label="User" among="users" value={user} onChoose={(name) => choose(name, tag)} />
      <SearchBox
        label="asks for the tag"
        among="tags"
        value={tag}
        placeholder="anything"
        onChoose={(name) => choose(user, name)}
      />
    </div>
  );
}
