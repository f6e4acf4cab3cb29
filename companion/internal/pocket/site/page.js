// What every page of the pocket app does besides its usual work.
import "./downloads.js";

// Browsers stop a service worker after thirty seconds in which it has had no event, and some do not count an open stream.
const keepAwakeInterval = 10000;

setInterval(() => document.hidden || navigator.serviceWorker.controller?.postMessage("awake"), keepAwakeInterval);

// The other scripts read the phone's settings from cookies, which a service worker cannot set.
for (const [name, value] of new URLSearchParams(document.querySelector("[data-settings]")?.getAttribute("data-settings") ?? "")) {
  // biome-ignore lint/suspicious/noDocumentCookie: the next script must find it at once
  document.cookie = `pegwarden_${name}=${value}; path=/; samesite=lax${value ? "" : "; max-age=0"}`;
}

// Only a page can ask the browser never to clear the games away. Firefox puts the question to the player, so it waits until there is something to keep.
function askToKeep() {
  sessionStorage.setItem("pegwarden_asked_to_keep", "yes");
  navigator.storage?.persist?.();
}

if (document.body.matches('[data-screen="game"], [data-screen="dice"]') && !sessionStorage.getItem("pegwarden_asked_to_keep")) askToKeep();
addEventListener("appinstalled", askToKeep);

const newVersion = document.getElementById("new-version");

/** @param {ServiceWorkerRegistration | undefined} registration */
function offerNewVersion(registration) {
  const look = () => {
    newVersion?.toggleAttribute("hidden", !registration?.waiting);
    registration?.installing?.addEventListener("statechange", look, { once: true });
  };
  registration?.addEventListener("updatefound", look);
  look();
}

if (newVersion) navigator.serviceWorker.getRegistration().then(offerNewVersion);

const addToHome = document.getElementById("add-to-home");

addEventListener("beforeinstallprompt", (offer) => {
  // The browser's own offer could cover a game.
  offer.preventDefault();
  if (!addToHome || localStorage.getItem("pegwarden_not_on_home_screen")) return;
  addToHome.hidden = false;
  addToHome.onclick = ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    addToHome.hidden = true;
    if (target.value === "add") /** @type {Event & {prompt: () => void}} */ (offer).prompt();
    else localStorage.setItem("pegwarden_not_on_home_screen", "yes");
  };
});
