// One-tap moves: a tap on a domain confirms its only move, and for a moment a button takes that move back.
import { nowAndOnUpdate, closestToTarget } from "../../ui/scripts/page.js";

const offerTime = 6000;
// A slow double tap gets past taps.js, and on a shared phone its second half would be the opponent's move.
const slowDoubleTapTime = 1200;

const root = document.documentElement;

/**
 * The moves that single taps have sent from one version of the game. At most one of them is made.
 * followedBy is what this phone has sent since.
 * @type {{version: number, moves: string[], wasMade: boolean, followedBy?: "move" | "undo"} | undefined}
 */
let sent;
/** @type {{domain: Element, at: number} | undefined} */
let lastTap;
let isConfirming = false;
let timer = 0;

// A screen reader is told of changes to a region that is always there, and not of one that appears.
const announcer = Object.assign(document.createElement("p"), { className: "visually-hidden" });
announcer.setAttribute("role", "status");

// preferences.js keeps the cookie, and runs twice if it is imported into a second bundle.
function isOn() {
  return document.cookie.split("; ").includes("pegwarden_onetap=on");
}

function markSetting() {
  const on = isOn();
  root.dataset.onetap = on ? "on" : "";
  for (const domain of document.querySelectorAll("[data-one-tap]")) {
    if (on) domain.setAttribute("aria-describedby", "one-tap-effect");
    else domain.removeAttribute("aria-describedby");
  }
}

/** @param {Element | null} button */
function press(button) {
  if (button instanceof HTMLElement) button.click();
}

/** @param {Event} event */
function playAtOnce(event) {
  const domain = closestToTarget(event, "[data-one-tap]");
  // A tap on the domain whose panel is open closes that panel.
  if (!domain || !isOn() || domain.getAttribute("aria-pressed") === "true") return;
  const button = document.querySelector(`[data-when="${domain.getAttribute("data-pick")}"] [name=move]`);
  if (!(button instanceof HTMLButtonElement)) return;
  const isSecond = lastTap?.domain === domain && Math.abs(event.timeStamp - lastTap.at) < slowDoubleTapTime;
  // Until the last move has been answered, the form would drop this one unseen. The panel opens instead.
  if (isSecond || button.form?.hasAttribute("aria-busy")) return;

  event.stopPropagation();
  lastTap = { domain, at: event.timeStamp };
  const version = Number(document.getElementById("take-back")?.dataset.version);
  sent = { version, moves: [...(sent?.version === version ? sent.moves : []), button.value], wasMade: false };
  press(document.querySelector(".confirm:not([hidden]) [data-pick='']"));
  isConfirming = true;
  press(button);
  isConfirming = false;
}

// The page itself says whether the move was made, as the form's answer may come before its update, or after, or never.
function showTakeBack() {
  const box = document.getElementById("take-back");
  const isNext = sent && Number(box?.dataset.version) === sent.version + 1;
  if (sent && isNext && !sent.wasMade && sent.moves.includes(box?.dataset.last ?? "")) {
    sent.wasMade = true;
    withdrawSoon();
  }
  // A phone that has itself moved on, or has had its undo, needs no reason why the button has gone.
  if (!isNext && (sent?.followedBy === "move" || (sent?.followedBy && box?.hasAttribute("data-undone")))) sent = undefined;
  if (!box || !sent?.wasMade) {
    delete root.dataset.justPlaced;
    announce("");
    return;
  }
  const button = isNext && box.querySelector("button");
  const shown = button ? "offer" : "reason";
  // A reason needs its own time to be read.
  if (root.dataset.justPlaced !== shown) withdrawSoon();
  root.dataset.justPlaced = shown;
  announce(button ? `The button after the board can undo that: ${button.textContent}` : (box.querySelector("p")?.textContent ?? ""));
}

/** @param {string} text */
function announce(text) {
  if (announcer.textContent !== text) announcer.textContent = text;
}

function withdrawSoon() {
  clearTimeout(timer);
  timer = setTimeout(() => {
    if (!sent?.wasMade) return;
    if (document.activeElement?.closest("#take-back")) return withdrawSoon();
    // What is below moves up, so taps.js must hear of this as it does of any update.
    document.dispatchEvent(new CustomEvent("updating", { detail: document.createDocumentFragment() }));
    sent = undefined;
    document.dispatchEvent(new Event("updated"));
  }, offerTime);
}

/** @param {Event} event */
function noteOwnChange(event) {
  const form = closestToTarget(event, "form[action$='/move'], form[action$='/undo']");
  if (!form || isConfirming || !sent) return;
  sent.followedBy = form.matches("[action$='/undo']") ? "undo" : "move";
  // The button is about to go, and a keyboard would lose its place.
  if (form.closest("#take-back") && lastTap?.domain instanceof SVGElement) lastTap.domain.focus({ preventScroll: true });
}

if (document.body.dataset.screen === "game") {
  document.body.append(announcer);
  nowAndOnUpdate(markSetting);
  document.addEventListener("updated", showTakeBack);
  document.addEventListener("change", markSetting);
  document.addEventListener("submit", noteOwnChange);
  // This comes after taps.js has passed the tap, and before pick.js would open the panel.
  document.addEventListener("click", playAtOnce, true);
}
