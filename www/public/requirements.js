// Says why the page cannot run here. It is a classic script in old syntax and is not bundled, because it must run
// where the page's modules do not: in old browsers, in sandboxed frames and from a disk.
(() => {
  /** The smallest module that needs SIMD. It declares the type of a function that returns a v128. */
  const SIMD_MODULE = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123]);

  /** Tests the newest features that the page uses, which are the last to have reached each browser. */
  const isRecentBrowser = () =>
    'canParse' in URL && 'popover' in HTMLElement.prototype && 'checkVisibility' in Element.prototype;

  function canCompile() {
    try {
      return Boolean(new WebAssembly.Module(SIMD_MODULE));
    } catch (_error) {
      return false;
    }
  }

  function findObstacle() {
    if (location.protocol === 'file:')
      return 'It was opened as a file, and browsers run it only from a web server. Put its folder on any static host.';
    if (self.origin === 'null')
      return `It is in a sandbox that lacks allow-same-origin. Ask the author of the page around it to add that, or open ${location.href} in a tab of its own.`;
    if (!isRecentBrowser())
      return 'This browser is too old. It needs Chrome or Edge 120, Firefox 125, Safari 17.4, or a later version.';
    if (!canCompile())
      return 'It needs WebAssembly with SIMD, which is not available. A security setting of the browser, such as Lockdown Mode, or the content security policy of the host may have turned it off.';
  }

  /** @param {string | undefined} obstacle */
  function report(obstacle) {
    const message = document.querySelector('.unstarted');
    if (!obstacle || !message) return;
    message.textContent = `TFC Workbench cannot run here. ${obstacle}`;
    message.className = 'unsupported';
  }

  /** Fetching the script past the browser's cache also replaces a wrong copy there. @param {string} address */
  function explainFailure(address) {
    fetch(address, { cache: 'reload' })
      .then((response) => {
        const type = response.headers.get('content-type') || 'none';
        if (response.ok && type.includes('javascript')) return;
        report(
          `The host answers ${address} with status ${response.status} and type ${type}, instead of a script. If you need to sign in, do so and reload. Otherwise, tell the owner of the site.`,
        );
      })
      .catch(() => 'The advice to check the connection stands.');
  }

  report(findObstacle());
  const script = document.querySelector('script[type=module]');
  if (script instanceof HTMLScriptElement) script.onerror = () => explainFailure(script.src);
})();
