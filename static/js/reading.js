// A reader selects the words that make no sense, or chooses a whole sentence, and may add a note.
import { belongsToIme } from "./keys.js";
import { selectedWithin } from "./selection.js";

const form = document.getElementById("question");
const refusal = form.querySelector(".problem");
const lines = [...document.querySelectorAll(".line[data-url]")];

function offer(line, { words, start }, shown) {
  form.action = line.dataset.url;
  [form.elements.words.value, form.elements.start.value] = [words, start];
  [form.hidden, refusal.hidden] = [false, true];
  highlight(line);
  // The form moves out of the way, since scrolling the page would drag a selection that is still being made.
  form.classList.remove("above");
  form.classList.toggle("above", shown.getBoundingClientRect().bottom > form.getBoundingClientRect().top);
}

const offerWhole = (line) => offer(line, { words: line.dataset.text, start: 0 }, line);
const highlight = (chosen) => lines.forEach((line) => line.classList.toggle("chosen", line === chosen));

function close() {
  form.hidden = true;
  highlight(null);
}

document.addEventListener("selectionchange", () => {
  const line = lines.find(selectedWithin);
  if (line) offer(line, selectedWithin(line), getSelection().getRangeAt(0));
});
document.addEventListener("click", ({ target }) => {
  const line = target.closest("a, .line[data-url]");
  if (lines.includes(line) && !selectedWithin(line) && matchMedia("(pointer: coarse)").matches) offerWhole(line);
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !belongsToIme(event)) close();
  if (event.key !== "Enter" || !lines.includes(event.target)) return;
  event.preventDefault();
  offerWhole(event.target);
  form.elements.words.focus();
});
form.addEventListener("reset", close);
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const response = await fetch(form.action, { method: "POST", body: new FormData(form) }).catch(() => null);
  if (response?.status === 204) {
    form.reset();
    return location.reload();
  }
  refusal.textContent = [400, 429].includes(response?.status) ? await response.text() : document.getElementById("offline").textContent;
  refusal.hidden = false;
});
