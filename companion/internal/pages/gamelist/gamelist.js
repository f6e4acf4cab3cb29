// Shows why a record was refused, and goes to the line if it was pasted.
import { showRefusals } from "../../ui/scripts/filebox.js";

showRefusals(() => document.querySelector("#import textarea"));

// A chosen file goes before the text, and a browser has no way to take one back.
document.querySelector("#import textarea")?.addEventListener("input", () => {
  const file = document.querySelector("#import [type=file]");
  if (file instanceof HTMLInputElement) file.value = "";
});
