// A project's sentence: saving what the editor holds, editing a match, commenting on selected words, and going on by keyboard.
import { drawChips, manageChips, withoutChips } from "./chips.js";
import { markSaved } from "./drafts.js";
import { belongsToIme, isTyping } from "./keys.js";
import { selectedWithin } from "./selection.js";

const byId = (id) => document.getElementById(id);
let taken = null; // the last rewrite that was applied

byId("check-form")?.addEventListener("rewritten", (event) => (taken = event.detail));
byId("work").addEventListener("formdata", ({ formData }) => {
  if (!byId("message")) return;
  const text = byId("message").value;
  formData.set("wording", text);
  if (taken && withoutChips(text).includes(taken.replacement)) formData.set("suggestion", taken.origin);
});

document.querySelectorAll(".tags").forEach(manageChips);
for (const box of document.querySelectorAll(".chip-box textarea")) {
  const draw = () => box.previousElementSibling.replaceChildren(...drawChips(box.value));
  box.addEventListener("input", draw);
  draw();
}

// A match's Edit button.
document.addEventListener("click", ({ target }) => {
  const box = byId(target.dataset.edits);
  if (!box) return;
  box.closest("details").open = true;
  box.value = target.form.elements.text.value;
  box.dispatchEvent(new Event("input", { bubbles: true }));
  box.focus();
});

// A translation that arrives after the page does goes into its correction box, if that is still empty.
document.addEventListener("htmx:afterSettle", () => {
  for (const { dataset } of document.querySelectorAll("[data-fills]")) {
    const box = byId(dataset.fills);
    const was = box.form.elements[`was-${box.name}`];
    if (box.value || was.value) continue;
    box.value = was.value = dataset.text;
    markSaved(box.form, new Map([[box, box.value]]));
    box.dispatchEvent(new Event("input"));
  }
});

for (const time of document.querySelectorAll("time")) {
  time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
}

document.addEventListener("selectionchange", () => {
  const { words, start } = selectedWithin(byId("commented")) ?? {};
  if (words) [byId("words").value, byId("start").value] = [words, start];
});

document.addEventListener("keydown", (event) => {
  if (belongsToIme(event)) return;
  const hasCommand = event.ctrlKey || event.metaKey;
  let target = null;
  if (event.key === "Enter" && !hasCommand && event.target.id === "words") target = "note";
  else if (event.key === "Enter" && hasCommand && event.shiftKey) target = "save-next";
  else if (event.key === "ArrowDown" && event.altKey && !event.target.matches("select")) target = "next";
  else if (!hasCommand && !event.altKey && !isTyping(event)) target = { n: "next", e: "message" }[event.key];
  if (!byId(target)) return;
  event.preventDefault();
  if (byId(target).matches("textarea")) byId(target).focus();
  else byId(target).click();
});
