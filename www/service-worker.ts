/**
 * Serves one whole version of the site from a cache. A new version installs beside it and takes over
 * only when no page of the old one is open, so the two never mix.
 */
declare const self: ServiceWorkerGlobalScope;
/** The build fills these in. Each file comes with its integrity hash, and whether it waits to be asked for. */
declare const SITE_VERSION: string;
declare const SITE_FILES: [string, string, boolean][];
/** The scripts and style sheets that the page names. Each name contains a hash of its file. */
declare const PAGE_ASSETS: string[];

const SCOPE = self.registration.scope;
const PREFIX = `tfc ${SCOPE} `;
const CACHE = PREFIX + SITE_VERSION;
const PAGE = 'index.html';
const AT_ONCE = 24;

/** A browser refuses to navigate to a response that was redirected, and a copy does not record that it was. */
const withoutRedirect = (response: Response) => new Response(response.body, response);

/** A file from any other version fails its hash. So may one in the browser's cache, which is then bypassed. */
const fetchFile = (path: string, integrity: string) =>
  fetch(path, { integrity }).catch(() => fetch(path, { integrity, cache: 'reload' }));

/** Hosts may add lines to the page, so it is recognised by the files that it names, not by a hash. */
async function fetchPage(): Promise<Response> {
  const response = await fetch(PAGE, { cache: 'reload' });
  const text = await response.clone().text();
  if (!PAGE_ASSETS.every((path) => text.includes(path))) throw new Error(`The host has another version of ${PAGE}.`);
  return response;
}

const otherCaches = async () => (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);

/** Version 0.2.0 could store a redirected page. Its worker serves that until its last tab is closed. */
async function repairOtherCaches(): Promise<void> {
  for (const name of await otherCaches()) {
    const cache = await caches.open(name);
    const page = await cache.match(SCOPE, { ignoreVary: true });
    if (page?.redirected) await cache.put(SCOPE, withoutRedirect(page));
  }
}

async function install(): Promise<void> {
  await repairOtherCaches();
  const cache = await caches.open(CACHE);
  await cache.put(SCOPE, await fetchPage());
  const files = SITE_FILES.filter(([path, , isOnDemand]) => path !== PAGE && !isOnDemand);
  const keep = async ([path, integrity]: (typeof files)[number]) => {
    try {
      await cache.put(path, await fetchFile(path, integrity));
    } catch (error) {
      // Older hosts refuse this extension, and the page works without its fonts.
      if (!path.endsWith('.woff2')) throw error;
    }
  };
  for (let first = 0; first < files.length; first += AT_ONCE)
    await Promise.all(files.slice(first, first + AT_ONCE).map(keep));
}

async function activate(): Promise<void> {
  await Promise.all((await otherCaches()).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(request: Request): Promise<Response> {
  const url = request.url.replace(/\/index\.html([?#].*)?$/, '/');
  const kept = await caches.match(url, {
    cacheName: CACHE,
    ignoreVary: true,
    ignoreSearch: request.mode === 'navigate',
  });
  if (kept) return kept.redirected ? withoutRedirect(kept) : kept;
  const [, integrity] = SITE_FILES.find(([path, , isOnDemand]) => isOnDemand && url === SCOPE + path) ?? [];
  if (!integrity) return fetch(request);
  const response = await fetchFile(url, integrity).catch(() => undefined);
  // The page is given the host's wrong answer, so that it can say what happened.
  if (!response) return fetch(request);
  const copy = response.clone();
  await caches
    .open(CACHE)
    .then((cache) => cache.put(url, copy))
    .catch(() => 'It is fetched again next time.');
  return response;
}

self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(activate()));
self.addEventListener('fetch', (event) => event.respondWith(respond(event.request)));

export type {};
