// A reader selects the words that make no sense, or chooses a whole sentence, and may add a note.
import { loadDraft, removeDraft, storeDraft } from "./draft_store.js";
import { belongsToIme } from "./keys.js";
import { selectedWithin } from "./selection.js";
import { showTrouble } from "./trouble.js";

const form = document.getElementById("question");
const refusal = form.querySelector(".problem");
const lines = [...document.querySelectorAll(".line[data-url]")];
const { words: wordsBox, start: startBox, text: noteBox } = form.elements;
const DRAFT = `question ${location.pathname} ${form.elements.language.value}`;

// A note is kept with the sentence and the words that it is about, which the other forms' drafts have no room for.
function keepDraft() {
  const question = { url: form.getAttribute("action"), words: wordsBox.value, start: startBox.value, note: noteBox.value };
  if (question.note) storeDraft(DRAFT, { value: JSON.stringify(question) });
  else removeDraft(DRAFT);
}

function restoreDraft() {
  const question = JSON.parse(loadDraft(DRAFT)?.value ?? "{}");
  const line = lines.find((each) => each.dataset.url === question.url);
  if (!line) return;
  line.scrollIntoView({ block: "center" });
  noteBox.value = question.note;
  offer(line, question, line);
}

function offer(line, { words, start }, shown) {
  form.action = line.dataset.url;
  [wordsBox.value, startBox.value] = [words, start];
  [form.hidden, refusal.hidden] = [false, true];
  highlight(line);
  if (noteBox.value) keepDraft();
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
  wordsBox.focus();
});
form.addEventListener("input", keepDraft);
form.addEventListener("reset", () => {
  removeDraft(DRAFT);
  close();
});
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const response = await fetch(form.action, { method: "POST", body: new FormData(form) }).catch(() => null);
  if (response?.status === 204) {
    form.reset();
    return location.reload();
  }
  if (![400, 429].includes(response?.status)) return showTrouble();
  refusal.textContent = await response.text();
  refusal.hidden = false;
});
addEventListener("load", () => setTimeout(restoreDraft)); // after the browser has put the page back where it was
