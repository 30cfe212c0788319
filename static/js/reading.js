// A reader selects the words that make no sense, or chooses a whole sentence, and may add a note.
import { belongsToIme } from "./keys.js";
import { selectedWithin } from "./selection.js";

const form = document.getElementById("question");
const refusal = form.querySelector(".problem");
const lines = [...document.querySelectorAll(".line[data-url]")];

function offer(line, { words, start }) {
  form.action = line.dataset.url;
  [form.elements.words.value, form.elements.start.value] = [words, start];
  [form.hidden, refusal.hidden] = [false, true];
}

document.addEventListener("selectionchange", () => {
  const line = lines.find(selectedWithin);
  if (line) offer(line, selectedWithin(line));
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !belongsToIme(event)) form.hidden = true;
  if (event.key !== "Enter" || !lines.includes(event.target)) return;
  event.preventDefault();
  offer(event.target, { words: event.target.dataset.text, start: 0 });
  form.elements.words.focus();
});
form.addEventListener("reset", () => (form.hidden = true));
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
