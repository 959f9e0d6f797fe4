/** Notices that the site was published anew under this tab, whose missing parts are then gone from the host. */
import { effect, signal } from '@preact/signals';
import { isDownloadError } from '../engine/packed.ts';
import { blockers, notices, refusal } from './activity.ts';

export const isOutdated = signal(false);

/** Whether an error is only due to the new release. The offer to reload is then shown instead of it. */
export const isFromRelease = (error: unknown): boolean => isOutdated.value && isDownloadError(error);

/** Each release has another first script. */
async function compare(): Promise<void> {
  const script = document.querySelector('script[type=module]')?.getAttribute('src') ?? '';
  // With an offline copy a reload would bring the same version, so the new one is installed and announces itself.
  if (navigator.serviceWorker?.controller) return void (await (await navigator.serviceWorker.ready).update());
  const response = await fetch(location.pathname, { cache: 'no-store' });
  const page = response.ok ? await response.text() : '';
  isOutdated.value = page.includes('TFC Workbench') && !page.includes(script);
}

export function checkForRelease(): void {
  compare().catch(() => 'Without a connection, the failure stands as it was told.');
}

export function watchForRelease(): void {
  effect(() => {
    const hasFailed =
      refusal.value !== undefined || [...blockers.value, ...notices.value].some(({ kind }) => kind === 'error');
    if (hasFailed) checkForRelease();
  });
}
