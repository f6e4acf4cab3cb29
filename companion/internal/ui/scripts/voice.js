// Reads new log entries aloud on the one device chosen for it, and chimes when this phone is wanted.
import { closestToTarget } from "./page.js";
import { preference } from "./preferences.js";

// A phone that wakes to a backlog tells only the end of it.
const maxSpokenEntries = 3;

/** @type {AudioContext | undefined} */
let audio;

function entries() {
  return Array.from(document.querySelectorAll("[data-entry]"), (entry) => ({
    number: Number(entry.getAttribute("data-entry")),
    text: entry.getAttribute("data-say") ?? "",
  })).sort((a, b) => a.number - b.number);
}

function attention() {
  return document.querySelector("[data-attention]")?.getAttribute("data-attention") ?? "";
}

function questionText() {
  return document.querySelector(".question b, .unsure b")?.textContent ?? "";
}

/** @param {string} text */
function say(text) {
  if (text && "speechSynthesis" in window) speechSynthesis.speak(new SpeechSynthesisUtterance(text));
}

function chime() {
  if (!audio) return;
  for (const [i, pitch] of [659, 880].entries()) {
    const start = audio.currentTime + i * 0.12;
    const tone = audio.createOscillator();
    const volume = audio.createGain();
    tone.frequency.value = pitch;
    volume.gain.setValueAtTime(0.15, start);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.4);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.4);
  }
}

let last = { entry: entries().pop()?.number ?? 0, attention: attention(), question: questionText() };

document.addEventListener("updated", () => {
  const now = { entry: entries().pop()?.number ?? 0, attention: attention(), question: questionText() };
  if (document.querySelector("#speak[aria-pressed=true]")) {
    for (const entry of entries()
      .filter(({ number }) => number > last.entry)
      .slice(-maxSpokenEntries))
      say(entry.text);
    if (now.question !== last.question) say(now.question);
  }
  if (now.attention && now.attention !== last.attention && preference("chime")) chime();
  last = now;
});

function startAudio() {
  if (!preference("chime") || !("AudioContext" in window)) return;
  audio ??= new AudioContext();
  audio.resume();
}

// Browsers allow sound and speech only once they have been started from a tap.
document.addEventListener("click", (event) => {
  startAudio();
  if (closestToTarget(event, "#speak[aria-pressed=false]")) say("Reading aloud.");
});

// The tap that turns the chime on comes before the setting has changed. Sounding it shows whether the phone is muted.
document.addEventListener("change", (event) => {
  if (!closestToTarget(event, "[name=chime][value=on]")) return;
  startAudio();
  chime();
});

// Locking the screen suspends the sound.
document.addEventListener("visibilitychange", () => document.hidden || audio?.resume());
