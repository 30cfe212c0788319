// What happens between a button and the server: it acts once, only with a network, and leaves no typing behind unasked.
import { eraseDrafts } from "./draft_store.js";
import { labelOf, sendDrafts, unsavedBoxes } from "./drafts.js";
import { showTrouble } from "./trouble.js";

const LAST_PRESS = "orikaeshi-press";
const DOUBLE_MS = 500, DOUBLE_PIXELS = 30;
const BUSY_MS = 15_000; // a download, or the browser's Stop button, leaves the page where it is
let busyUntil = 0;

// The second half of a double tap may land on the next page, so the first is remembered across pages.
document.addEventListener(
  "click",
  (event) => {
    if (!event.detail) return; // a key or a script
    const press = { at: Date.now(), x: event.clientX, y: event.clientY };
    const last = JSON.parse(sessionStorage.getItem(LAST_PRESS));
    const button = event.target.closest("button");
    if (last && Math.abs(press.at - last.at) < DOUBLE_MS && Math.hypot(press.x - last.x, press.y - last.y) < DOUBLE_PIXELS) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (button?.matches("[hx-post], [data-acts-once]") || (button?.form && button.type === "submit")) {
      sessionStorage.setItem(LAST_PRESS, JSON.stringify(press));
    }
  },
  true,
);
for (const name of ["input", "keydown"]) document.addEventListener(name, (event) => event.isTrusted && sessionStorage.removeItem(LAST_PRESS));

function nameSubmission(form) {
  const field = form.elements.submission ?? form.appendChild(Object.assign(document.createElement("input"), { type: "hidden", name: "submission" }));
  return (field.value = crypto.getRandomValues(new Uint32Array(3)).join("x"));
}

// On the window, so that htmx and a page's own script have had their turn.
addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (performance.now() < busyUntil) return event.preventDefault();
  if (!navigator.onLine) {
    showTrouble();
    return event.preventDefault();
  }
  const options = { ...form.dataset, ...event.submitter?.dataset };
  const carried = (options.saves ?? "").split(" ").map((id) => document.getElementById(id));
  const left = "leavesDrafts" in options ? [] : unsavedBoxes().filter((box) => box.form !== form && !carried.includes(box));
  const warning = left.length && [document.body.dataset.unsaved, ...left.map((box) => `・${labelOf(box)}`)].join("\n");
  if (![warning, options.confirm].every((question) => !question || confirm(question))) return event.preventDefault();

  busyUntil = performance.now() + BUSY_MS;
  sendDrafts(form, carried, nameSubmission(form));
  if ("erasesDrafts" in options) eraseDrafts();
});
addEventListener("pageshow", () => (busyUntil = 0));
