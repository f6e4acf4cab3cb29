// Puts a chosen file into its text box, where it can be seen and put right.
import { closestToTarget } from "../../ui/scripts/page.js";

document.addEventListener("change", (event) => {
  const input = closestToTarget(event, "[data-fills]");
  if (!(input instanceof HTMLInputElement)) return;
  const file = input.files?.[0];
  const box = input.form?.elements.namedItem(input.dataset.fills ?? "");
  if (!file || !(box instanceof HTMLTextAreaElement)) return;
  // Unlike file.text(), this heeds a byte-order mark.
  const reader = new FileReader();
  reader.onload = () => {
    box.value = String(reader.result);
    // Otherwise the same file, put right and chosen again, would be no change.
    input.value = "";
    const status = input.closest("details")?.querySelector("[role=status]");
    if (status) status.textContent = `The box below now has ${file.name}, as it was at ${new Date().toLocaleTimeString()}.`;
  };
  reader.readAsText(file);
});
