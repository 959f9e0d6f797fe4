import { useScene } from '../../state/scene.ts';

export const RANKS = ['user_rank', 'topic_rank', 'image_rank'];

/** Few enough patterns that users are blurred into one another. */
export const LOW_RANKS = { user_rank: '5%' };

/** Returns the function that sets them, unless one of them has been set or hidden already. */
export function useLowerRanks(): (() => void) | undefined {
  const { isHidden, parameter, update } = useScene();
  const isFree = Object.keys(LOW_RANKS).every((name) => !isHidden(name) && parameter(name) === undefined);
  return isFree ? () => update({ parameters: LOW_RANKS }) : undefined;
}
