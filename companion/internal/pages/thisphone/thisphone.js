// Only a page can ask the browser to keep the games.
const ask = document.getElementById("ask-to-keep");

if (ask && "storage" in navigator && "persist" in navigator.storage) {
  ask.hidden = false;
  ask.addEventListener("click", async () => {
    if (await navigator.storage.persist()) location.reload();
    else document.getElementById("refused")?.removeAttribute("hidden");
  });
}

// An app on the home screen has no address bar to show that a page is on its way.
const checking = document.getElementById("checking");

checking?.closest("form")?.addEventListener("submit", () => checking.removeAttribute("hidden"));
addEventListener("pageshow", () => checking?.setAttribute("hidden", ""));
