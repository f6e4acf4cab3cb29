// Stops every tap that cannot have been meant for what it lands on, before any other script hears of it:
// the second half of a double tap, and a tap on something that came under the finger too late to be seen.
import { closestToTarget } from "./page.js";
import { toast } from "./toast.js";

const doubleTapTime = 500;
const doubleTapDistance = 24;
// Nobody can see a change, and stop a finger that is on its way, in less.
const reactionTime = 350;
// No finger is down for longer and still makes a tap.
const longestPress = 3000;

// A label is not here, as a tap on one goes on to its field.
const controls = "a,button,summary,input,[role=button],[data-pick],[data-squares],[data-taps],#toast";

/**
 * The screens that updates have lately replaced: when each went, and what its controls did and where they were.
 * @type {{until: number, had: [string, DOMRect][]}[]}
 */
let screens = [];
/** @type {{event: Event, x: number, y: number, repeats: Element | null} | undefined} */
let last;
let openedAt = performance.now();
let pressedAt = 0;
let isPressEarly = false;

/**
 * Says what a form is about, such as which roll or which version of a game.
 * @param {Element} form
 */
export function subjectOf(form) {
  return form.getAttribute("action") + Array.from(form.querySelectorAll("[type=hidden]"), (field) => field.getAttribute("value")).join();
}

/**
 * Says what a tap on a control does.
 * @param {Element} control
 */
function meaningOf(control) {
  const form = control.closest("form");
  // What is tapped again and again changes its words at each tap, and is still the same thing.
  if (control.closest("[data-repeats]")) return `${form?.getAttribute("action")}`;
  const own = ["href", "value", "disabled", "data-send", "data-squares"].map((name) => control.getAttribute(name));
  return control.getAttribute("data-pick") ?? own.join() + control.textContent + (form && subjectOf(form));
}

document.addEventListener("updating", () => {
  const until = performance.now();
  screens = screens.filter((screen) => screen.until > until - longestPress);
  screens.unshift({
    until,
    // Measuring what is folded away would make the browser lay it out.
    had: Array.from(document.querySelectorAll(controls))
      .filter((control) => control.checkVisibility?.() !== false)
      .map((control) => [meaningOf(control), control.getBoundingClientRect()]),
  });
});

// An old phone takes a while over an update, and shows the old screen meanwhile.
document.addEventListener("updated", () => {
  if (screens[0]) screens[0].until = performance.now();
});

addEventListener("pageshow", (event) => {
  if (event.persisted) openedAt = performance.now();
});

document.addEventListener("pointerdown", (event) => {
  pressedAt = event.timeStamp;
  isPressEarly = pressedAt < openedAt + doubleTapTime;
});

document.addEventListener("keydown", () => {
  isPressEarly = false;
});

// A slider moves as it is pressed, before there is any click to stop.
addEventListener(
  "input",
  (event) => {
    const slider = event.target;
    if (!(isPressEarly && slider instanceof HTMLInputElement && slider.type === "range")) return;
    event.stopImmediatePropagation();
    slider.value = slider.defaultValue;
  },
  true,
);

// A tap that sends a form ends a run of taps, as the last die on a pad does.
document.addEventListener("submit", (event) => {
  if (last && last.repeats !== event.target) last.repeats = null;
});

addEventListener(
  "click",
  (event) => {
    const control = closestToTarget(event, controls);
    // A script that passes a tap on to another control does so while that tap is still being handled.
    if (!control || last?.event.eventPhase) return;
    // A keyboard's click has no place and no press of its own.
    const box = control.getBoundingClientRect();
    const [x, y] = event.clientX || event.clientY ? [event.clientX, event.clientY] : [box.x + box.width / 2, box.y + box.height / 2];
    const time = event.detail && event.timeStamp - pressedAt < longestPress ? pressedAt : event.timeStamp;

    const repeats = control.closest("[data-repeats]");
    const isSecond =
      last &&
      Math.abs(time - last.event.timeStamp) < doubleTapTime &&
      Math.hypot(x - last.x, y - last.y) < doubleTapDistance &&
      !(repeats && repeats === last.repeats);
    const meaning = meaningOf(control);
    const isUnseen = screens.some(
      ({ until, had }) =>
        time < until + reactionTime &&
        !had.some(([meant, at]) => meant === meaning && x > at.left - 1 && x < at.right + 1 && y > at.top - 1 && y < at.bottom + 1),
    );
    // The first half of a double tap may have been on the page before.
    const isStopped = isSecond || isUnseen || time < openedAt + doubleTapTime;
    last = { event, x, y, repeats: isSecond ? null : repeats };
    if (!isStopped) return;
    event.stopImmediatePropagation();
    event.preventDefault();
    // Whoever tapped twice has had what they wanted. Anyone else must not think that their move was made.
    if (isUnseen && !isSecond) toast("The screen changed as you tapped, so that tap did nothing.", true);
  },
  true,
);
