// Sends a photograph of the dice as soon as it is taken, upright and small enough for a slow network.
import { request } from "./forms.js";
import { closestToTarget } from "./page.js";
import { toast } from "./toast.js";

/**
 * Returns a smaller JPEG, or the file itself if this browser cannot read it: the bridge may, or will say why not.
 * @param {File} file
 * @param {number} longest
 * @returns {Promise<Blob>}
 */
async function shrink(file, longest) {
  try {
    const picture = await createImageBitmap(file, { imageOrientation: "from-image" });
    const scale = Math.min(longest / Math.max(picture.width, picture.height), 1);
    const canvas = document.createElement("canvas");
    canvas.width = Math.round(picture.width * scale);
    canvas.height = Math.round(picture.height * scale);
    const context = canvas.getContext("2d");
    if (!context) return file;
    context.imageSmoothingQuality = "high";
    context.drawImage(picture, 0, 0, canvas.width, canvas.height);
    picture.close();
    return await new Promise((done) => canvas.toBlob((blob) => done(blob ?? file), "image/jpeg", 0.9));
  } catch {
    return file;
  }
}

/**
 * @param {HTMLInputElement} input
 * @param {string} address
 */
async function sendPhoto(input, address) {
  const file = input.files?.[0];
  if (!file) return;
  document.documentElement.classList.add("reading-photo");
  const photo = await shrink(file, Number(input.dataset.photo));
  // Otherwise the same file, chosen again, would be no change.
  input.value = "";
  const body = new FormData();
  body.append("photo", photo, "photo.jpg");
  if (photo.size > Number(input.dataset.maxBytes)) toast(input.dataset.tooLarge ?? "");
  else await request(address, { method: "POST", body });
  document.documentElement.classList.remove("reading-photo");
}

// The game may move on while the camera is open, and the pad change or go. The photo is for the roll that was shown at the tap.
document.addEventListener("click", (event) => {
  const input = closestToTarget(event, "[data-photo]");
  if (!(input instanceof HTMLInputElement)) return;
  const address = input.form?.getAttribute("action") ?? "";
  input.onchange = (change) => {
    change.stopPropagation();
    input.onchange = null;
    sendPhoto(input, address);
  };
});

// A file that is dropped on the button comes with no tap.
document.addEventListener("change", (event) => {
  const input = closestToTarget(event, "[data-photo]");
  if (input instanceof HTMLInputElement) sendPhoto(input, input.form?.getAttribute("action") ?? "");
});
