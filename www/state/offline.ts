/** Keeps a copy of the site for use without a network. */

import { signal } from '@preact/signals';
import { parseHash } from '../route/fragment.ts';
import { notify } from './activity.ts';

/** The copy is fetched only once the first result has been on screen for a moment. */
const DELAY_MS = 2000;

const DENIED = 'This browser is keeping no offline copy.';

/** Whether the site will work without a network, in a sentence. */
export const offlineState = signal('');

export function keepOffline(): void {
  // Whoever reads a course page has not asked for a copy of this site.
  if (parseHash(location.hash).stage === 'embed') return;
  if (!('serviceWorker' in navigator)) {
    offlineState.value = isSecureContext
      ? DENIED
      : 'There is no offline copy: that needs https, and this is plain http.';
    return;
  }
  const register = async () => {
    const registration = await navigator.serviceWorker.register('service-worker.js');
    const announce = () => {
      const coming = registration.installing ?? registration.waiting;
      if (registration.active) offlineState.value = 'The offline copy is ready.';
      else
        offlineState.value = coming
          ? 'Saving a copy for use offline…'
          : 'The offline copy failed. A reload tries again.';
      if (!registration.waiting || !registration.active) return;
      notify({
        kind: 'info',
        text: 'A newer version is ready. It starts once every tab of this page has been closed.',
      });
    };
    const watch = () => registration.installing?.addEventListener('statechange', announce);
    registration.addEventListener('updatefound', watch);
    watch();
    announce();
  };
  const giveUp = () => {
    offlineState.value = DENIED;
  };
  const watcher = new MutationObserver(() => {
    if (document.body.dataset.state === 'busy') return;
    watcher.disconnect();
    setTimeout(() => register().catch(giveUp), DELAY_MS);
  });
  watcher.observe(document.body, { attributeFilter: ['data-state'] });
}
