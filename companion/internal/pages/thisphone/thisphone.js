// Only a page can ask the browser to keep the games.

const ask = document.getElementById("ask-to-keep");

if (ask && "storage" in navigator && "persist" in navigator.storage) {
  ask.hidden = false;
  ask.addEventListener("click", async () => {
    if (await navigator.storage.persist()) location.reload();
    else document.getElementById("refused")?.removeAttribute("hidden");
  });
}
