// Runs the Go program, ../program, and passes requests to it.
import { keptFile, programName } from "./files.js";
import { home } from "./scope.js";

/**
 * One request, and the functions by which Go answers it: first head, then more for each part of a stream, and last end, or else fail.
 * @typedef {object} Exchange
 * @property {number} id
 * @property {string} method
 * @property {string} address
 * @property {string[]} headers Names and values by turns.
 * @property {Uint8Array} body
 * @property {(status: number, headers: [string, string][]) => void} head
 * @property {(data: Uint8Array<ArrayBuffer>) => void} more
 * @property {(data: Uint8Array<ArrayBuffer>) => void} end
 * @property {(sentence: string) => void} fail
 */

/**
 * @typedef {object} Program
 * @property {(exchange: Exchange) => void} begin
 * @property {(id: number) => void} cancel
 * @property {Set<(error: Error) => void>} underWay The way to fail each request that has not ended.
 */

/** @type {Promise<Program> | undefined} */
let running;

/** Starts the program, unless it is running. If it stops, the next request starts it again. */
export function start() {
  running ??= new Promise((resolve, reject) => {
    /** @type {Program["underWay"]} */
    const underWay = new Set();
    let refusal = "";
    Object.assign(self, {
      pegwardenWorker: {
        address: home,
        started: (/** @type {Program["begin"]} */ begin, /** @type {Program["cancel"]} */ cancel) => resolve({ begin, cancel, underWay }),
        failed: (/** @type {string} */ sentence) => {
          refusal = sentence;
        },
      },
    });
    run()
      .then(() => new Error(refusal || "Pegwarden stopped unexpectedly. Every move that it had shown is saved. Try again."))
      .catch((error) => error)
      .then((error) => {
        running = undefined;
        for (const fail of [reject, ...underWay]) fail(error);
      });
  });
  return running;
}

// Chromium would hold on to two more copies of the program if it compiled it as a stream, and to one more after arrayBuffer().
async function readProgram() {
  const file = await (await keptFile(programName)).blob();
  const [bytes, reader] = [new Uint8Array(file.size), file.stream().getReader()];
  for (let filled = 0, part = await reader.read(); !part.done; part = await reader.read()) {
    bytes.set(part.value, filled);
    filled += part.value.length;
  }
  return bytes.buffer;
}

async function run() {
  const go = new Go();
  const bytes = await readProgram();
  const { instance } = await WebAssembly.instantiate(bytes, go.importObject).catch((cause) => {
    throw new Error(`This browser cannot run Pegwarden. Close other apps, or update the browser, and try again. It says: ${cause}`);
  });
  // The browser has its own copy, and might not collect this one for a long time.
  /** @type {{transfer?: (length: number) => void}} */ (bytes).transfer?.(0);
  await go.run(instance);
}

let lastID = 0;

// A stream with this many unread events has lost its page, whether or not the browser has said so.
const mostUnread = 64;

/**
 * @param {Request} request
 * @param {Program} program
 * @returns {Promise<Response>}
 */
export async function answerOf(request, { begin, cancel, underWay }) {
  const body = new Uint8Array(request.method === "GET" ? [] : await request.arrayBuffer());
  // A worker is not shown the headers by which the program refuses a form that another site sends.
  const origin = request.referrer.startsWith(`${location.origin}/`) ? location.origin : "null";
  const headers = ["Origin", origin, ...Array.from(request.headers).flat()];
  const id = ++lastID;
  return new Promise((resolve, reject) => {
    /** @type {ResponseInit} */
    let head = {};
    /** @type {ReadableStreamDefaultController | undefined} */
    let stream;
    const fail = (/** @type {Error} */ error) => (stream ? stream.error(error) : reject(error));
    const abandon = () => underWay.delete(fail) && cancel(id);
    const more = (/** @type {Uint8Array} */ data) => {
      if (!stream) resolve(new Response(new ReadableStream({ start: (opened) => (stream = opened), cancel: () => void abandon() }), head));
      if (!stream || !underWay.has(fail)) return;
      stream.enqueue(data);
      if ((stream.desiredSize ?? 0) > -mostUnread) return;
      stream.error(new Error("The answer was not being read."));
      // Go has called this, and cannot be called until it has returned.
      underWay.delete(fail);
      queueMicrotask(() => cancel(id));
    };
    const end = (/** @type {Uint8Array<ArrayBuffer>} */ data) => {
      if (!stream) resolve(new Response(data.length > 0 ? data : null, head));
      else more(data);
      if (underWay.delete(fail)) stream?.close();
    };
    underWay.add(fail);
    begin({
      id,
      method: request.method,
      address: request.url,
      headers,
      body,
      head: (status, headers) => (head = { status, headers }),
      more,
      end,
      fail: (sentence) => underWay.delete(fail) && fail(new Error(sentence)),
    });
  });
}
