// Fetches this version's files from the web host, and keeps them in a cache of its own.
import { XzReadableStream } from "xz-decompress";
import { home } from "./scope.js";

// Other apps, and other copies of this one, may share the site's caches.
const cachePrefix = `pegwarden ${home} `;
const cacheName = cachePrefix + VERSION.id;

export const programName = "program.wasm";

/** @param {{arrived: number, total: number} | {problem: string}} news */
function tell(news) {
  const channel = new BroadcastChannel(`pegwarden ${home}`);
  channel.postMessage(news);
  channel.close();
}

/**
 * Fetches the files that the cache lacks. So a download that was broken off goes on from where it stopped.
 * @param {Cache} cache
 * @param {HostedFile[]} files
 */
async function download(cache, files) {
  const total = files.reduce((sum, file) => sum + file.size, 0);
  const waiting = [...files];
  let arrived = 0;
  const fetchInTurn = async () => {
    for (let file = waiting.shift(); file; file = waiting.shift()) {
      if (!(await cache.match(file.name))) {
        // The digest refuses a Wi-Fi's sign-in page, and the file of another version.
        const response = await fetch(file.name, { integrity: file.digest, cache: "no-store" });
        // A copy, as some hosts redirect, and a browser will not show a page that a worker was redirected to.
        await cache.put(
          file.name,
          new Response(response.body, { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } }),
        );
      }
      arrived += file.size;
      tell({ arrived, total });
    }
  };
  // Two at a time fill a slow line, and leave room on it for a reference sheet.
  await Promise.all([fetchInTurn(), fetchInTurn()]);
}

/**
 * Keeps the program unpacked, since unpacking it takes longer than starting it.
 * @param {Cache} cache
 */
async function unpackProgram(cache) {
  const parts = await Promise.all(VERSION.parts.map(async (part) => (await cache.match(part.name))?.blob() ?? ""));
  const program = new XzReadableStream(new Blob(parts).stream());
  await cache.put(programName, new Response(program));
  await Promise.all(VERSION.parts.map((part) => cache.delete(part.name)));
}

async function fillCache() {
  try {
    const cache = await caches.open(cacheName);
    const hasProgram = await cache.match(programName);
    await download(cache, hasProgram ? VERSION.files : [...VERSION.files, ...VERSION.parts]);
    if (!hasProgram) await unpackProgram(cache);
  } catch (error) {
    const problem =
      error instanceof DOMException && error.name === "QuotaExceededError"
        ? "This phone has too little free storage for Pegwarden, which needs about 50 MB. Make some room, and try again."
        : "Pegwarden could not be downloaded. Check that this phone is online, and try again. It will go on from where it stopped.";
    tell({ problem });
    console.error(error);
    throw new Error(problem);
  }
}

/** @type {Promise<void> | undefined} */
let installing;

export function install() {
  installing ??= fillCache().finally(() => {
    installing = undefined;
  });
  return installing;
}

/**
 * Returns one of this version's files. It is fetched again if it has gone, as it has if another app on the site has emptied every cache.
 * @param {string} name
 * @returns {Promise<Response>}
 */
export async function keptFile(name) {
  const kept = () => caches.match(name, { cacheName });
  return (await kept()) ?? (await install().then(kept)) ?? Response.error();
}

export async function dropOlderVersions() {
  // Names come in the order in which they were made, and a later one may belong to a version that is being installed.
  const names = await caches.keys();
  const older = names.slice(0, Math.max(names.indexOf(cacheName), 0)).filter((name) => name.startsWith(cachePrefix));
  await Promise.all(older.map((name) => caches.delete(name)));
}
