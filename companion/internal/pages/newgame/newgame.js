// Puts a chosen file into its text box, where it can be seen and put right.
import { showFault, showRefusals } from "../../ui/scripts/filebox.js";
import { closestToTarget } from "../../ui/scripts/page.js";

// The limit is on a file's text, which takes up to four times the room as UTF-16 with Windows line endings.
const mostBytesForOne = 4;

showRefusals((problem) => document.querySelector(`textarea[name="${CSS.escape(problem.option ?? "")}"]`));

document.addEventListener("change", (event) => {
  const input = closestToTarget(event, "[data-fills]");
  if (!(input instanceof HTMLInputElement)) return;
  const file = input.files?.[0];
  const box = input.form?.elements.namedItem(input.dataset.fills ?? "");
  if (!file || !(box instanceof HTMLTextAreaElement)) return;
  // Otherwise the same file, put right and chosen again, would be no change.
  input.value = "";
  const limit = Number(input.dataset.limit);
  if (file.size > mostBytesForOne * limit) {
    showFault(box, `${file.name} is larger than the limit of ${limit / 1024} KiB, so the box below is as it was.`);
    return;
  }
  // Unlike file.text(), this heeds a byte-order mark.
  const reader = new FileReader();
  reader.onload = () => {
    box.value = String(reader.result);
    const status = input.closest("details")?.querySelector("[role=status]");
    if (status) status.textContent = `The box below now has ${file.name}, as it was at ${new Date().toLocaleTimeString()}.`;
    const garbled = box.value.split("\n").findIndex((line) => line.includes("\ufffd")) + 1;
    if (garbled) showFault(box, `Line ${garbled} has a letter that could not be read. Type it again, or save the file as UTF-8.`, garbled);
    else showFault(box, box.value.trim() ? "" : `${file.name} is empty.`);
  };
  reader.readAsText(file);
});
