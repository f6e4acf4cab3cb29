// Takes a phone to its game when a round is paired. It goes once for each call, so that a player can come back and look around.
import { countdown, keepText } from "./clock.js";

/** @typedef {{key: string, address: string, toPlay: boolean, round: number, table: number, clock: {secondsLeft: number, running: boolean} | null, entered?: string}} Call */

// As in live.js, silence is the only sign that a stream has died.
const silenceTimeout = 12000;
const retryDelay = 2000;

/** @type {EventSource | undefined} */
let stream;
let address = "";
let timer = 0;
/** @type {Call | undefined} */
let latest;
let timeLeft = () => "";

/**
 * Notes that a call has been heard, and reports whether this phone had heard it on an earlier page.
 * @param {string} key
 */
function wasHeard(key) {
  const name = `pegwarden ${address.split("?")[0]}`;
  try {
    const heard = localStorage.getItem(name) === key;
    localStorage.setItem(name, key);
    return heard;
  } catch {
    // A phone that can remember nothing is not sent away from a page that it has only just opened.
    return true;
  }
}

/** @param {Call} call */
function hear(call) {
  const heard = wasHeard(call.key);
  // Mere news is no reason to leave a page that was opened after it.
  const isDue = latest ? call.key !== latest.key : call.toPlay && !heard;
  latest = call;
  if (call.clock) timeLeft = countdown(call.clock.secondsLeft, call.clock.running);
  if (isDue && call.address && call.address !== location.pathname) location.assign(call.address);
}

/** @param {number} wait */
function reopenAfter(wait) {
  clearTimeout(timer);
  timer = setTimeout(open, wait);
}

function close() {
  clearTimeout(timer);
  stream?.close();
}

function open() {
  close();
  if (!address || document.visibilityState === "hidden") return;
  stream = new EventSource(address);
  reopenAfter(silenceTimeout);
  stream.addEventListener("ping", () => reopenAfter(silenceTimeout));
  stream.addEventListener("call", (event) => {
    reopenAfter(silenceTimeout);
    hear(JSON.parse(event.data));
  });
  stream.addEventListener("error", () => {
    close();
    reopenAfter(retryDelay);
  });
}

function findStream() {
  const wanted = document.querySelector("[data-call]")?.getAttribute("data-call") ?? "";
  if (wanted === address) return;
  address = wanted;
  latest = undefined;
  open();
}

findStream();
document.addEventListener("updated", findStream);
document.addEventListener("visibilitychange", open);
addEventListener("pagehide", close);
addEventListener("pageshow", (event) => event.persisted && open());

keepText("[data-event-place]", () => (latest?.table ? `Round ${latest.round}, table ${latest.table}` : undefined));
keepText("[data-event-table]", () => (latest?.table ? `\u00a0Table ${latest.table}` : undefined));
keepText("[data-event-clock]", () => {
  if (!latest?.clock) return latest?.entered ?? "";
  return timeLeft() ? `${timeLeft()} left${latest.clock.running ? "" : ", paused"}.` : "Time is up.";
});
