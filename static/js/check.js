// The check page: keeps the text box, its underlines, the sentences and the translation in step.
import { amongChips, carryChips, drawChips, withoutChips } from "./chips.js";
import { copyText } from "./clipboard.js";
import { keepDrafts, markSaved, snapshot } from "./drafts.js";
import { belongsToIme } from "./keys.js";
import { spanMapper } from "./offsets.js";
import { closePopover, openPopover } from "./popover.js";
import { openRewording, withRewordings } from "./rewording.js";
import { showTrouble } from "./trouble.js";
import { paintUnderlines } from "./underlines.js";

const byId = (id) => document.getElementById(id);
const form = byId("check-form");
const message = byId("message");
const cards = () => [...document.querySelectorAll(".sentence[data-span]")];
const checkedText = () => byId("sentences").dataset.text ?? "";
const ownTranslation = () => (byId("has-own")?.checked ? byId("own").value : "");
const settings = () => `${[...new FormData(form)].filter(([name]) => name !== message.name)}`;
const positionOf = (card) => [...card.parentElement.children].indexOf(card);
// A project's sentence may have tags. The text box holds their chips, and what is checked is the text between them.
const { carriesTags } = form.dataset;
const plainText = () => (carriesTags ? withoutChips(message.value) : message.value);

function locator() {
  const locate = spanMapper(checkedText(), plainText());
  return carriesTags ? (span) => locate(span) && amongChips(message.value, locate(span)) : locate;
}

const earlier = []; // texts to go back to
const later = [];
let latest = checkedText();
let checkedSettings = settings();
let submittedSettings = checkedSettings;
let submitted = null; // what the boxes held when they were last sent
let returnTo = null; // the position of the sentence that was being edited

function refresh() {
  const locate = locator();
  const spans = [...document.querySelectorAll("#sentences mark[data-spans]")].flatMap(({ dataset, className }) =>
    dataset.spans.split(",").map(locate).filter(Boolean).map((span) => [...span, dataset.url, className]),
  );
  paintUnderlines(byId("underlines"), message.value, spans, carriesTags && drawChips);
  byId("own")?.toggleAttribute("disabled", !byId("has-own").checked);

  const isStale = checkedText() !== "" && (plainText() !== checkedText() || settings() !== checkedSettings);
  byId("translation").classList.toggle("stale", isStale);
  byId("stale").hidden = !isStale;
  byId("engine-note").hidden = isStale;
  byId("copy").disabled = isStale || !("ready" in byId("copy").dataset);
  byId("example")?.toggleAttribute("hidden", message.value !== "" || !byId("example").dataset.text);
  byId("undo").disabled = !earlier.length && (message.value === latest || !latest);
  byId("redo").disabled = !later.length;
  keepDrafts(form);
}

function check(text) {
  message.value = text;
  form.requestSubmit();
}

function step(from, to) {
  // Typing that was never checked is a step of its own.
  if (from === earlier && message.value !== latest) earlier.push(latest);
  to.push(message.value);
  latest = from.pop();
  check(latest);
}

function showCurrent(card) {
  for (const element of document.querySelectorAll(".current")) element.classList.remove("current");
  card?.classList.add("current");
  if (card) byId(card.id.replace("sentence", "translated")).classList.add("current");
}

function followCaret() {
  const locate = locator();
  showCurrent(
    cards().find((card) => {
      const [start, end] = locate(card.dataset.span) ?? [];
      return start <= message.selectionStart && message.selectionStart < end;
    }),
  );
}

async function apply({ span, replacement, sentence, origin }) {
  const [start, end] = spanMapper(checkedText(), plainText())(span) ?? [];
  if (start === undefined) return;
  form.dispatchEvent(new CustomEvent("rewritten", { detail: { origin, replacement } }));
  if (closePopover() !== message) returnTo = positionOf(byId(sentence));
  const text = withRewordings(plainText(), locator(), [{ start, end, text: replacement }]);
  const tagged = carriesTags ? await carryChips(carriesTags, message.value, text) : text;
  if (tagged === null) showTrouble();
  else check(tagged);
}

async function copy(button) {
  await copyText(ownTranslation() || byId("translation").textContent);
  button.dataset.label ??= button.textContent;
  button.textContent = byId("announcement").textContent = `✓ ${button.dataset.copied}`;
  setTimeout(() => (button.textContent = button.dataset.label), 1500);
}

// Capturing, so that it runs before htmx reads the form.
document.addEventListener(
  "submit",
  (event) => {
    if (event.target !== form) return;
    const reworded = withRewordings(message.value, locator());
    if (reworded !== message.value) message.value = reworded;
    if (message.value !== latest) {
      if (latest) earlier.push(latest);
      later.length = 0;
      latest = message.value;
    }
    submittedSettings = settings();
    submitted = snapshot(form);
    closePopover();
    refresh();
  },
  true,
);

// A long message gets its cards as they are needed, so the server must know how many are here.
document.addEventListener("htmx:configRequest", (event) => {
  event.detail.headers["Cards-Shown"] = document.querySelectorAll("#sentences > .sentence").length;
});

document.addEventListener("htmx:oobBeforeSwap", (event) => {
  const { target, fragment } = event.detail;
  if (fragment.firstElementChild.matches("[data-unwrap]")) fragment.replaceChildren(...fragment.firstElementChild.childNodes);
  if (target.querySelector(":scope > .rewording")) fragment.querySelector(".headline").after(target.querySelector(".rewording"));
  // Hold the list's height while its sentences are pending, so that the page does not jump.
  if (target.id !== "sentences") return;
  document.body.style.minHeight = returnTo === null ? "" : `${document.body.offsetHeight}px`;
  checkedSettings = submittedSettings;
});

document.addEventListener("htmx:afterOnLoad", (event) => {
  if (event.detail.xhr.status !== 200) return;
  refresh();
  const news = byId("status").querySelector("[data-announce]")?.textContent ?? "";
  if (byId("announcement").textContent !== news) byId("announcement").textContent = news;
  if (returnTo !== null && byId("status").dataset.state === "done") {
    if (document.activeElement === document.body) byId("sentences").children[returnTo]?.focus();
    returnTo = null;
  }
});

// A check that has an address of its own is saved.
document.addEventListener("htmx:replacedInHistory", () => markSaved(form, submitted));

document.addEventListener("click", (event) => {
  const target = event.target.closest("button, .sentence mark, #translation [data-sentence]");
  if (target?.id === "example") check(target.dataset.text);
  else if (target?.id === "undo") step(earlier, later);
  else if (target?.id === "redo") step(later, earlier);
  else if (target?.id === "copy") copy(target);
  else if (target?.matches("mark")) openPopover(target, target);
  else if (target?.matches(".offer")) apply(target.dataset);
  else if (target?.matches("[data-edit]")) {
    const card = target.closest(".sentence");
    openRewording(card, target, () => {
      returnTo = positionOf(card);
      form.requestSubmit();
    });
  } else if (target?.dataset.sentence && getSelection().isCollapsed) {
    const card = byId(`sentence-${target.dataset.sentence}`);
    showCurrent(card);
    card.focus();
  }
});

form.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && !event.shiftKey && !belongsToIme(event)) {
    event.preventDefault();
    form.requestSubmit();
  }
});
form.addEventListener("input", refresh);
for (const name of ["click", "keyup"]) message.addEventListener(name, followCaret);
message.addEventListener("input", closePopover);
message.addEventListener("click", (event) => {
  const mark = document.elementsFromPoint(event.clientX, event.clientY).find((element) => element.matches("mark"));
  if (mark && message.selectionStart === message.selectionEnd) openPopover(mark, message);
});
document.addEventListener("keydown", (event) => {
  if (event.target.matches(".sentence mark") && ["Enter", " "].includes(event.key)) {
    event.preventDefault();
    event.target.click();
  }
});

refresh();
if ("checksOnLoad" in form.dataset) addEventListener("load", () => form.requestSubmit());
