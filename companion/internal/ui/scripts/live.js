// Keeps one event stream open while the page is visible, and says plainly when it is not.
import { update } from "./page.js";

// The bridge pings every five seconds. iOS ends a stream without a word, so silence is the only sign.
const silenceTimeout = 12000;
const retryDelay = 1000;

/** @type {EventSource | undefined} */
let stream;
let timer = 0;

/** @param {boolean} stale */
function markStale(stale) {
  document.documentElement.classList.toggle("stale", stale);
  document.getElementById("stale")?.toggleAttribute("hidden", !stale);
}

function close() {
  clearTimeout(timer);
  stream?.close();
}

/** @param {number} wait */
function reopenAfter(wait) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    markStale(true);
    open();
  }, wait);
}

function open() {
  close();
  // Browsers allow six connections to a host, so a hidden tab gives its own up.
  if (document.visibilityState === "hidden") return;
  stream = new EventSource(location.pathname + location.search);
  // Until the first event comes, the page may be out of date.
  timer = setTimeout(() => {
    markStale(true);
    reopenAfter(silenceTimeout);
  }, retryDelay);
  stream.addEventListener("ping", () => reopenAfter(silenceTimeout));
  stream.addEventListener("page", (event) => {
    reopenAfter(silenceTimeout);
    markStale(false);
    update(event.data);
  });
  stream.addEventListener("error", () => {
    stream?.close();
    markStale(true);
    reopenAfter(retryDelay);
  });
}

export function startLiveUpdates() {
  open();
  document.addEventListener("visibilitychange", open);
  addEventListener("online", open);
  addEventListener("pagehide", close);
  addEventListener("pageshow", (event) => event.persisted && open());
}
