// The script of the one page that the web host serves. It installs the service worker, or a new version of it, and then opens the app.
const home = new URL(".", document.baseURI);
const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));

/**
 * Shows the parts of the page that are for one state, and puts a sentence in them.
 * @param {"downloading" | "switching" | "problem" | "other-tabs"} state
 * @param {string} sentence
 */
function show(state, sentence = "") {
  for (const part of document.querySelectorAll("[data-state]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-state")?.split(" ").includes(state));
    const words = part.hasAttribute("hidden") ? null : part.querySelector("[data-sentence]");
    if (words && sentence) words.textContent = sentence;
  }
}

/** @param {number} bytes */
function megabytes(bytes) {
  return (bytes / 1e6).toFixed(1);
}

/** @param {MessageEvent<{arrived: number, total: number} | {problem: string}>} event */
function hear({ data }) {
  if ("problem" in data) return show("problem", data.problem);
  bar.value = data.arrived / data.total;
  if (!document.querySelector('[data-state="downloading"]:not([hidden])')) return;
  const isWhole = data.arrived === data.total;
  show(
    "downloading",
    isWhole ? "It has all arrived, and is being unpacked." : `${megabytes(data.arrived)} of ${megabytes(data.total)} MB has arrived.`,
  );
}

/**
 * Reports whether a worker has come into use, once it has or never will.
 * @param {ServiceWorker} worker
 * @returns {Promise<boolean>}
 */
function comesIntoUse(worker) {
  return new Promise((resolve) => {
    const look = () => ["activated", "redundant"].includes(worker.state) && resolve(worker.state === "activated");
    worker.addEventListener("statechange", look);
    look();
  });
}

/** @param {ServiceWorker} waiting */
function switchTo(waiting) {
  navigator.serviceWorker.onmessage = () => show("other-tabs");
  waiting.postMessage("take over");
  return comesIntoUse(waiting);
}

function openApp() {
  // The fragment may hold a game that a friend has sent.
  if (location.pathname === home.pathname) location.reload();
  else location.replace(home.href + location.hash);
}

/** @param {string} problem */
async function showProblem(problem) {
  // The worker leads from these to the program, which is what has failed.
  document.querySelector("[data-needs-host]")?.remove();
  show("problem", problem);
  // A new version may be the cure.
  const waiting = (await navigator.serviceWorker.getRegistration())?.waiting;
  if (waiting && (await switchTo(waiting))) location.reload();
}

async function install() {
  const known = await navigator.serviceWorker.getRegistration();
  if (known?.scope === home.href && known.active) {
    show("switching");
    await (known.waiting ? switchTo(known.waiting) : comesIntoUse(known.active));
    return openApp();
  }
  show("downloading");
  document.head.append(/** @type {HTMLTemplateElement} */ (document.getElementById("home-screen-links")).content);
  new BroadcastChannel(`pegwarden ${home}`).onmessage = hear;
  const { installing, waiting, active } = await navigator.serviceWorker.register("worker.js");
  const worker = installing ?? waiting ?? active;
  if (worker && (await comesIntoUse(worker))) openApp();
  else if (document.querySelector('[data-state="problem"][hidden]')) show("problem");
}

// Otherwise the styles cover the page for its first half second.
document.documentElement.classList.add("has-script");
document.getElementById("again")?.addEventListener("click", () => location.reload());
// The download went on while a reference sheet was being read.
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("online", () => document.querySelector('[data-state="problem"]:not([hidden])') && location.reload());

const problem = document.querySelector('meta[name="problem"]')?.getAttribute("content");
if (problem) {
  showProblem(decodeURIComponent(problem));
} else if (!isSecureContext) {
  show("problem", "Pegwarden can be kept on a phone only from an address that begins with https://, and this one does not.");
} else if (!("serviceWorker" in navigator && "WebAssembly" in window)) {
  show(
    "problem",
    "This browser cannot keep Pegwarden. If this is a private window, or a browser inside another app, open the address in your usual browser.",
  );
} else {
  install().catch((cause) =>
    show(
      "problem",
      `Pegwarden could not be installed. Check that this phone is online, and that its browser lets sites store data. The browser says: ${cause}`,
    ),
  );
}
