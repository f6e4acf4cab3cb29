// The pocket app's service worker. It answers every request of the app's pages, most of them from the Go program.
import { dropOlderVersions, install, keptFile } from "./files.js";
import { answerOf, start } from "./program.js";
import { home, worker } from "./scope.js";

// A new version then waits, until no page of the old one is open, or until the player asks for it.
worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlderVersions()));

worker.addEventListener("fetch", (event) => {
  if (event.request.url.startsWith(home)) event.respondWith(answer(event.request));
});

// Any message, such as those of ../site/page.js, also keeps the browser from stopping this worker as idle.
worker.addEventListener("message", (event) => {
  if (event.data === "take over" && event.source instanceof Client) event.waitUntil(takeOver(event.source));
});

/** @param {Request} request */
async function answer(request) {
  const name = new URL(request.url).pathname.slice(new URL(home).pathname.length);
  const sheet = /^sheets\/(\w+)\.html$/.exec(name);
  if (sheet) return Response.redirect(`${home}sheet/${sheet[1]}`);
  try {
    if (VERSION.files.some((file) => file.name === name)) return await keptFile(name);
    return await answerOf(request, await start());
  } catch (error) {
    return problem(request, error instanceof Error ? error.message : String(error));
  }
}

/**
 * Says why the program gave no answer, as a page or else as the pages' script expects it.
 * @param {Request} request
 * @param {string} detail
 */
async function problem(request, detail) {
  const status = 503;
  if (request.mode !== "navigate") return new Response(JSON.stringify({ status, detail }), { status });
  const page = await keptFile("index.html").then(
    (file) => file.text(),
    () => "",
  );
  const additions = `<base href="${home}"><meta name="problem" content="${encodeURIComponent(detail)}">`;
  const type = page ? "text/html" : "text/plain";
  return new Response(page.replace("<head>", (head) => head + additions) || detail, {
    status,
    headers: { "Content-Type": `${type}; charset=utf-8` },
  });
}

/**
 * Makes this the version in use, unless that would change the program under a page that may be showing a game.
 * @param {Client} asker
 */
async function takeOver(asker) {
  const windows = await worker.clients.matchAll({ includeUncontrolled: true });
  if (windows.some((window) => window.id !== asker.id && window.url.startsWith(home))) asker.postMessage("other tabs are open");
  else await worker.skipWaiting();
}
