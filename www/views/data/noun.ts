import { useAnswer } from '../../state/answers.ts';

/** The word for what is tagged. Data such as music tags has no pictures. */
export const useItemNoun = (): 'picture' | 'item' => (useAnswer('data', {}).value?.pictures === 0 ? 'item' : 'picture');
