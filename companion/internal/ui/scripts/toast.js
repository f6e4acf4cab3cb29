// Shows one message at a time, over the foot of the page.
const readingTime = 8000;
const briefTime = 3000;

let timer = 0;

/**
 * @param {string} text
 * @param {boolean} brief A brief message lets taps through to whatever it covers.
 */
export function toast(text, brief = false) {
  const box = document.getElementById("toast");
  if (!box) return;
  box.textContent = text;
  box.hidden = !text;
  box.classList.toggle("brief", brief);
  clearTimeout(timer);
  // A long message, such as a record's fault, needs longer to read.
  if (text) timer = setTimeout(toast, brief ? briefTime : readingTime + 50 * text.length, "");
}
