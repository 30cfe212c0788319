// Each card's Rewrites button. It asks about the words that are selected, on the card or in the text box, if any are.
import { withoutChips } from "./chips.js";
import { openPopover } from "./popover.js";
import { selectedWithin } from "./selection.js";

const message = document.getElementById("message");
const LONGEST_LABEL = 12;
const lengthOf = (text) => [...withoutChips(text)].length;

// The text box may wrap a sentence over lines, or have changed since the check, so the words are looked for on the card.
function selectedInBox(card, source) {
  const words = withoutChips(message.value.slice(message.selectionStart, message.selectionEnd)).trim();
  const offset = lengthOf(message.value.slice(0, message.selectionStart));
  const [from, to] = card.dataset.span.split(" ").map(Number);
  if (!words || offset < from || offset >= to) return null;
  const starts = [];
  for (let at = source.indexOf(words); at >= 0; at = source.indexOf(words, at + 1)) starts.push(lengthOf(source.slice(0, at)));
  const [start] = starts.sort((one, other) => Math.abs(from + one - offset) - Math.abs(from + other - offset));
  return start === undefined ? null : { words, start };
}

function followSelection() {
  for (const button of document.querySelectorAll("[data-rewrites]")) {
    const card = button.closest(".sentence");
    const source = card.querySelector(".source");
    const { words, start } = selectedWithin(source) ?? selectedInBox(card, source.textContent) ?? {};
    const letters = [...(words ?? "")];
    const shown = letters.slice(0, LONGEST_LABEL).join("") + (letters.length > LONGEST_LABEL ? "…" : "");
    button.dataset.label ??= button.textContent;
    const label = words ? button.dataset.forWords.replace("…", () => shown) : button.dataset.label;
    if (button.textContent !== label) button.textContent = label;
    button.classList.toggle("quiet", !words);
    button.dataset.url = button.dataset.rewrites + (words ? `?start=${start}&end=${start + letters.length}` : "");
  }
}

document.addEventListener("selectionchange", followSelection);
message.addEventListener("select", followSelection);
// Pressing a button would otherwise clear the selection that it is about.
document.addEventListener("mousedown", (event) => event.target.closest("[data-rewrites]") && event.preventDefault());
document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-rewrites]")) return;
  target.dataset.url ??= target.dataset.rewrites;
  openPopover(target, target);
});
