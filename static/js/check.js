// The check page: keeps the text box, its underlines, the sentences and the translation in step.
import { amongChips, carryChips, drawChips, withoutChips } from "./chips.js";
import { copyText } from "./clipboard.js";
import { keepDrafts, markSaved, snapshot } from "./drafts.js";
import { belongsToIme } from "./keys.js";
import { rememberCheck } from "./last_check.js";
import { spanMapper } from "./offsets.js";
import { closePopover, openPopover } from "./popover.js";
import { closeRewordings, openRewording } from "./rewording.js";
import "./rewrites.js";
import { showTrouble } from "./trouble.js";
import { paintUnderlines } from "./underlines.js";
import { canRedo, canUndo, recordVersion, redo, undo } from "./versions.js";

const byId = (id) => document.getElementById(id);
const form = byId("check-form");
const message = byId("message");
const cards = () => [...document.querySelectorAll(".sentence[data-span]")];
const checkedText = () => byId("sentences").dataset.text ?? "";
const translation = () => (byId("has-own")?.checked ? byId("own").value : byId("translation").textContent);
const settings = () => `${[...new FormData(form)].filter(([name]) => ![message.name, "known_terms"].includes(name))}`;
const positionOf = (card) => [...card.parentElement.children].indexOf(card);
// A project's sentence may have tags. The text box holds their chips, and what is checked is the text between them.
const { carriesTags } = form.dataset;
const plainText = () => (carriesTags ? withoutChips(message.value) : message.value);

function locator() {
  const locate = spanMapper(checkedText(), plainText());
  return carriesTags ? (span) => locate(span) && amongChips(message.value, locate(span)) : locate;
}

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
  byId("copy-message")?.toggleAttribute("disabled", message.value === "");
  byId("new-check")?.setAttribute("href", `${byId("to-check").pathname}?${new URLSearchParams({ route: byId("route").value })}`);
  byId("undo").disabled = !canUndo();
  byId("redo").disabled = !canRedo();
  keepDrafts(form);
}

function check(text) {
  message.value = text;
  form.requestSubmit();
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

// Where a span of the checked text lies now. If the writer has changed it since, the page says so.
function requireUnchanged(span) {
  const range = spanMapper(checkedText(), plainText())(span);
  if (!range) showTrouble(byId("popover").dataset.changed);
  return range;
}

async function apply({ span, replacement, sentence, origin }) {
  const [start, end] = requireUnchanged(span) ?? [];
  if (start === undefined) return;
  form.dispatchEvent(new CustomEvent("rewritten", { detail: { origin, replacement } }));
  if (closePopover() !== message && byId(sentence)) returnTo = positionOf(byId(sentence));
  const text = plainText().slice(0, start) + replacement + plainText().slice(end);
  const tagged = carriesTags ? await carryChips(carriesTags, message.value, text) : text;
  if (tagged === null) showTrouble();
  else check(tagged);
}

function edit(button) {
  const card = button.closest(".sentence");
  const open = card.querySelector(".rewording textarea");
  if (open) return open.focus();
  const range = requireUnchanged(card.dataset.span);
  if (!range) return;
  openRewording(card, button, range, () => {
    returnTo = positionOf(card);
    form.requestSubmit();
  });
}

async function copy(button, text) {
  await copyText(text);
  button.dataset.label ??= button.textContent;
  button.textContent = byId("announcement").textContent = `✓ ${button.dataset.copied}`;
  setTimeout(() => (button.textContent = button.dataset.label), 1500);
}

// The check has an address of its own now, and what it was sent is saved.
function settle() {
  // The server adds the terms that were saved in other tabs.
  const terms = byId("terms");
  if (terms.value === submitted.get(terms)) {
    const wasCurrent = settings() === checkedSettings;
    submitted.set(terms, (terms.value = byId("saved-terms").value));
    if (wasCurrent) checkedSettings = settings();
  }
  byId("known-terms").value = submitted.get(terms);
  markSaved(form, submitted);
  rememberCheck();
}

// Capturing, so that it runs before htmx reads the form.
document.addEventListener(
  "submit",
  (event) => {
    if (event.target !== form) return;
    closeRewordings();
    recordVersion();
    submittedSettings = settings();
    submitted = snapshot(form);
    closePopover();
    refresh();
  },
  true,
);

document.addEventListener("htmx:confirm", (event) => {
  const { elt } = event.detail;
  // A rewrite that cannot be applied is not recorded as accepted.
  if (elt.matches(".offer") && !requireUnchanged(elt.dataset.span)) event.preventDefault();
  // A panel is fetched until it has arrived.
  if (elt.matches("[aria-controls]") && byId(elt.getAttribute("aria-controls")).children.length) event.preventDefault();
});

document.addEventListener("htmx:afterRequest", ({ detail: { elt, successful } }) => {
  if (successful || !elt.matches("[aria-expanded=true]")) return;
  byId(elt.getAttribute("aria-controls")).hidden = true;
  elt.ariaExpanded = false;
});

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
  if (event.detail.xhr.getResponseHeader("HX-Replace-Url")) settle();
  refresh();
  const news = byId("status").querySelector("[data-announce]")?.textContent ?? "";
  if (byId("announcement").textContent !== news) byId("announcement").textContent = news;
  if (returnTo !== null && byId("status").dataset.state === "done") {
    if (document.activeElement === document.body) byId("sentences").children[returnTo]?.focus();
    returnTo = null;
  }
});

document.addEventListener("click", (event) => {
  const target = event.target.closest("button, .sentence mark, #translation [data-sentence]");
  if (target?.id === "example") check(target.dataset.text);
  else if (target?.id === "undo") undo();
  else if (target?.id === "redo") redo();
  else if (target?.id === "copy") copy(target, translation());
  else if (target?.id === "copy-message") copy(target, message.value);
  else if (target?.matches("mark")) openPopover(target, target);
  else if (target?.matches(".offer")) apply(target.dataset);
  else if (target?.matches("[data-edit]")) edit(target);
  else if (target?.dataset.sentence && getSelection().isCollapsed) {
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
