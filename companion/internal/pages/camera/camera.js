// Makes this browser a watching camera. The table finds the dice and the counters; this only sends it frames, and keeps the screen on.
// In the pocket app it also runs inside other pages, and the form #camera-frames then says what to watch, and for which game.

/** @typedef {"insecure" | "off" | "denied" | "missing" | "busy" | "replaced" | "starting" | "on" | "offline"} State */

/** Returns the form to which frames are posted. A game's page has none once the game is over. */
function order() {
  return document.getElementById("camera-frames");
}

// A phone alone reads the frames too, so they are smaller there, and none is sent while its page is hidden.
const isAlone = !document.getElementById("camera-start");
const longestSide = isAlone ? 960 : 1280;
const quality = 0.8;
const retryDelay = 1000;
const requestTimeout = 5000;
// In sessionStorage, so that a reload goes on watching, but a new visit waits to be asked.
const watchingKey = "pegwarden-watching";
const gameKey = "pegwarden-watching-for";
const chosenKey = "pegwarden-camera";
const subjectKey = "pegwarden-camera-subject";

const root = document.documentElement;
const canvas = document.createElement("canvas");
// Two tabs would be one device with two cameras, so the later one takes over.
const tabs = "BroadcastChannel" in window ? new BroadcastChannel(watchingKey) : null;

/** @type {MediaStream | null} */
let stream = null;
/** @type {WakeLockSentinel | null} */
let wakeLock = null;
let refusal = "";
/** This counts the starts and stops, so that a camera which opens late can tell that it is no longer wanted. */
let turn = 0;
/** @type {HTMLElement | null} */
let obeyed = null;

/** @param {State} state */
function show(state) {
  root.dataset.camera = state;
  showTrouble();
}

function showTrouble() {
  document.getElementById("camera-trouble")?.toggleAttribute("hidden", ["off", "starting", "on"].includes(root.dataset.camera ?? "off"));
}

/** @param {string | null} subject is "board", or anything else for dice. */
function choose(subject) {
  root.dataset.subject = subject === "board" ? "board" : "dice";
  showSubject();
}

function showSubject() {
  const choice = document.querySelector(`#subject [value=${root.dataset.subject}]`);
  if (choice instanceof HTMLInputElement) choice.checked = true;
}

function showRefusal() {
  const box = document.getElementById("refusal");
  if (box && box.textContent !== refusal) box.textContent = refusal;
}

/** @param {number} time */
function pause(time) {
  return new Promise((done) => setTimeout(done, time));
}

async function keepAwake() {
  if (!stream || document.hidden) return;
  try {
    wakeLock = await navigator.wakeLock.request("screen");
  } catch {
    wakeLock = null;
  }
  root.classList.toggle("may-sleep", !wakeLock);
}

function release() {
  turn++;
  for (const track of stream?.getTracks() ?? []) track.stop();
  stream = null;
  void wakeLock?.release();
}

/** @param {State} state */
function stop(state) {
  release();
  sessionStorage.removeItem(watchingKey);
  show(state);
}

async function cameras() {
  return (await navigator.mediaDevices.enumerateDevices()).filter((device) => device.kind === "videoinput");
}

async function openCamera() {
  const size = { width: { ideal: longestSide }, height: { ideal: (longestSide * 9) / 16 } };
  const chosen = localStorage.getItem(chosenKey);
  if (chosen) {
    try {
      return await navigator.mediaDevices.getUserMedia({ video: { ...size, deviceId: { exact: chosen } } });
    } catch {
      // It may have been unplugged, and another will do.
      localStorage.removeItem(chosenKey);
    }
  }
  return navigator.mediaDevices.getUserMedia({ video: { ...size, facingMode: { ideal: "environment" } } });
}

/** @param {boolean} asked is true if a player has just asked for it, so that it should join the game being played. */
async function start(asked) {
  release();
  show("starting");
  tabs?.postMessage("started");
  const own = turn;
  const video = /** @type {HTMLVideoElement} */ (document.querySelector("#preview video, #viewfinder video"));
  try {
    const opened = await openCamera();
    if (turn !== own) {
      for (const track of opened.getTracks()) track.stop();
      return;
    }
    stream = opened;
    video.srcObject = stream;
    await video.play();
    if (turn !== own) return;
  } catch (error) {
    if (turn !== own) return;
    const name = error instanceof DOMException ? error.name : "";
    stop(name === "NotAllowedError" ? "denied" : name === "NotFoundError" ? "missing" : "busy");
    return;
  }
  sessionStorage.setItem(watchingKey, root.dataset.subject ?? "");
  sessionStorage.setItem(gameKey, order()?.dataset.for ?? "");
  localStorage.setItem(subjectKey, root.dataset.subject ?? "");
  show("on");
  void keepAwake();
  void sendFrames(stream, video, asked && !isAlone);
  root.classList.toggle("has-cameras", (await cameras()).length > 1);
}

/**
 * Not toBlob, which waits for an idle moment that a tab in the background is seldom given.
 * @param {HTMLVideoElement} video
 */
function capture(video) {
  const scale = Math.min(1, longestSide / Math.max(video.videoWidth, video.videoHeight));
  const [width, height] = [Math.round(video.videoWidth * scale), Math.round(video.videoHeight * scale)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  canvas.getContext("2d")?.drawImage(video, 0, 0, width, height);
  const text = atob(canvas.toDataURL("image/jpeg", quality).split(",")[1] ?? "");
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/**
 * Returns why the table did not take a request, or "" if it did.
 * @param {string} form is the ID of the form that has the address.
 * @param {Record<string, string>} query
 * @param {BodyInit | null} body
 */
async function post(form, query, body) {
  const address = new URL(document.getElementById(form)?.getAttribute("action") ?? "", location.href);
  for (const [name, value] of Object.entries(query)) address.searchParams.set(name, value);
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), requestTimeout);
  try {
    const response = await fetch(address.href, { method: "POST", body, headers: { "Pegwarden-Script": "1" }, signal: controller.signal });
    return response.ok ? "" : String((await response.json()).detail);
  } catch {
    const lost = root.dataset.subject === "board" ? "moves are not being recorded" : "throws are not being logged";
    return `Pegwarden does not answer, so ${lost}. This page keeps trying. If ${isAlone ? "that does not help" : "Pegwarden is running"}, reload this page.`;
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Sends one frame at a time, so that none ever waits in line. The table's answers set the pace.
 * @param {MediaStream} own
 * @param {HTMLVideoElement} video
 * @param {boolean} joining
 */
async function sendFrames(own, video, joining) {
  const track = own.getVideoTracks()[0];
  for (let first = true; stream === own; ) {
    if (track.readyState === "ended" && !document.hidden) return start(false);
    // A phone freezes the picture while its screen is off or it shows another app.
    if (track.muted || track.readyState === "ended" || video.paused || video.videoWidth === 0 || (isAlone && document.hidden)) {
      first = true;
      await pause(retryDelay / 4);
      if (!document.hidden) video.play().catch(() => {});
      continue;
    }
    refusal = await post("camera-frames", { subject: root.dataset.subject ?? "", first: String(first) }, capture(video));
    if (stream !== own) return;
    show(refusal ? "offline" : "on");
    showRefusal();
    if (refusal) {
      await pause(retryDelay);
    } else {
      first = false;
      joining &&= (await post("camera-start", {}, null)) !== "";
    }
  }
}

async function useNextCamera() {
  const all = await cameras();
  const now = all.findIndex((camera) => camera.deviceId === stream?.getVideoTracks()[0].getSettings().deviceId);
  localStorage.setItem(chosenKey, all[(now + 1) % all.length].deviceId);
  await start(false);
}

// On a phone alone, the camera goes on from page to page for as long as they are for the same game.
function obeyOrder() {
  const given = order();
  if (given === obeyed) return;
  obeyed = given;
  release();
  show("off");
  if (!given) return;
  choose(given.dataset.watches ?? null);
  const wasWatching =
    sessionStorage.getItem(watchingKey) === given.dataset.watches && sessionStorage.getItem(gameKey) === given.dataset.for;
  if (wasWatching || "attached" in given.dataset) void start(false);
}

document.addEventListener("click", (event) => {
  const button = event.target instanceof Element ? event.target.closest("button") : null;
  if (button?.id === "start-camera") void start(true);
  if (button?.id === "next-camera") void useNextCamera();
});

document.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.name === "subject") choose(target.value);
});

// The form also takes the camera from its game, if it has one, so that the players are not told that it is missing.
document.getElementById("stop-camera")?.addEventListener("submit", (event) => {
  event.preventDefault();
  stop("off");
});

document.addEventListener("visibilitychange", keepAwake);
document.addEventListener("updated", showRefusal);
document.addEventListener("updated", showSubject);
tabs?.addEventListener("message", () => stream && stop("replaced"));

if (isAlone) {
  obeyOrder();
  document.addEventListener("updated", obeyOrder);
  document.addEventListener("updated", showTrouble);
  // The Back button can bring a page back just as it was, after another has stopped the camera or given it to another game.
  addEventListener("pagehide", release);
  addEventListener("pageshow", (event) => event.persisted && obeyed && location.reload());
} else {
  choose(sessionStorage.getItem(watchingKey) ?? new URLSearchParams(location.search).get("subject") ?? localStorage.getItem(subjectKey));
  if (!navigator.mediaDevices?.getUserMedia) show("insecure");
  else if (sessionStorage.getItem(watchingKey)) void start(false);
  else show("off");
}
