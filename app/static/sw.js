// Offline play. A release is cached whole or not at all, and is used from the next opening on.
// Its files have a folder of their own, so a screen that is open goes on with the release it began.
const { release, files } = {/* from the build */};
const PREFIX = `morale ${self.registration.scope} `;
const CACHE = PREFIX + release;

async function fetchAll() {
  const fetched = await Promise.all(
    Object.entries(files).map(async ([name, integrity]) => {
      // A damaged or outdated copy in the browser's own cache fails its sum, and the host is asked.
      const get = (cache) => fetch(name, { integrity, cache });
      const response = await get("default").catch(() => get("reload"));
      if (!response.ok) throw new Error(`${name} is missing`);
      // A host may redirect index.html, and a redirected answer cannot open a page.
      return [name, response.redirected ? new Response(response.body, response) : response];
    }),
  );
  const cache = await caches.open(CACHE);
  await Promise.all(fetched.map(([name, response]) => cache.put(name, response)));
  await self.skipWaiting();
}

async function forgetOthers(opening) {
  const open = await self.clients.matchAll({ includeUncontrolled: true });
  if (self.registration.installing || open.some((client) => client.id !== opening)) return;
  for (const name of await caches.keys()) if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
}

self.addEventListener("install", (event) => event.waitUntil(fetchAll()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const name = request.url.slice(self.registration.scope.length).split("?")[0];
  const isPage = request.mode === "navigate" && ["", "index.html"].includes(name);
  if (isPage) event.waitUntil(forgetOthers(event.resultingClientId));
  const own = caches.match(isPage ? "index.html" : request, { cacheName: CACHE, ignoreVary: true });
  event.respondWith(own.then(async (found) => found ?? (await caches.match(request, { ignoreVary: true })) ?? fetch(request)));
});
