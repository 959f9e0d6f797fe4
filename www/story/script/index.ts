import { METHOD } from './method.tsx';
import { VERDICT } from './verdict.tsx';

export const SCREENS = [...METHOD, ...VERDICT];
