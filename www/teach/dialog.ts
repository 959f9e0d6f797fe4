import { signal } from '@preact/signals';

/** The teacher's dialog that is open. */
export const dialog = signal<'menu' | 'stops' | 'class' | undefined>(undefined);

export function showDialog(name?: typeof dialog.value): void {
  dialog.value = name;
}
