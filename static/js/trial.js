// One sentence of a study: counts active time and edits, and saves the draft so that a closed tab loses nothing.
import { markSaved, snapshot, unsavedBoxes } from "./drafts.js";
import { belongsToIme } from "./keys.js";
import { hideTrouble, showTrouble } from "./trouble.js";

const IDLE_MS = 60_000, TICK_MS = 200, SAVE_MS = 10_000, PAUSE_MS = 700;

const form = document.getElementById("work");
const NEWER_DRAFT = 409, CLOSED = 410;
const { text, base, active_seconds: activeField, edits: editsField } = form.elements;
const address = form.getAttribute("action"); // form.action is the buttons of that name
let seconds = Number(activeField.dataset.soFar), edits = Number(editsField.dataset.soFar);
let lastTick = performance.now(), lastSign = lastTick, saved = "", isLeaving = false, pause;

function tick() {
  const now = performance.now();
  // A long gap between ticks means that the computer slept.
  if (!document.hidden && now - lastSign < IDLE_MS) seconds += Math.min(now - lastTick, 5 * TICK_MS) / 1000;
  lastTick = now;
  activeField.value = seconds.toFixed(1);
  editsField.value = edits;
}

async function save() {
  tick();
  const [body, sent] = [new URLSearchParams(new FormData(form)), snapshot(form)];
  body.set("action", "save");
  const isUndecided = form.querySelector(".draft-notice.problem"); // between this wording and another device's
  if (isLeaving || isUndecided || `${body}` === saved) return;
  saved = `${body}`;
  const response = await fetch(address, { method: "POST", body, keepalive: true }).catch(() => null);
  if (isLeaving) return;
  if (response?.ok) {
    base.value = body.get("text");
    markSaved(form, sent);
    hideTrouble();
  } else if (response?.status === CLOSED && unsavedBoxes().length) {
    showTrouble(await response.text());
  } else if ([NEWER_DRAFT, CLOSED].includes(response?.status)) {
    isLeaving = true;
    location.reload(); // what was typed here comes back beside what is saved
  } else {
    saved = "";
    showTrouble();
  }
}

for (const name of ["keydown", "input", "pointermove", "pointerdown", "wheel", "focus"]) {
  addEventListener(name, () => (lastSign = performance.now()), { passive: true });
}
// A word typed through an IME is one edit, however many keys it took.
text.addEventListener("input", (event) => (edits += !event.isComposing));
text.addEventListener("input", () => {
  clearTimeout(pause);
  pause = setTimeout(save, PAUSE_MS);
});
text.addEventListener("compositionend", () => edits++);
text.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || belongsToIme(event)) return;
  event.preventDefault();
  tick();
  document.getElementById("check")?.click();
});
form.addEventListener("submit", tick);
// On the window, since the site holds back a form that cannot be sent. A later save would undo a rewrite that is being taken.
addEventListener("submit", (event) => (isLeaving ||= event.target === form && !event.defaultPrevented));
addEventListener("pageshow", (event) => event.persisted && location.reload());
addEventListener("pagehide", save);
for (const name of ["visibilitychange", "focus", "online"]) {
  addEventListener(name, () => {
    saved = ""; // so that the page learns what was done on another device meanwhile
    save();
  });
}
setInterval(tick, TICK_MS);
setInterval(save, SAVE_MS);
text.setSelectionRange(text.value.length, text.value.length);
tick();
