// What every page needs: confirmations, disclosure buttons, and saying so when the server fails.
import { forgetDraft } from "./draft.js";
import "./polling.js";

document.addEventListener("submit", (event) => {
  const { confirm: question, forgetsDraft } = event.target.dataset;
  if (question && !confirm(question)) return event.preventDefault();
  if (forgetsDraft !== undefined) forgetDraft();
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("button[aria-controls]");
  if (!button) return;
  const panel = document.getElementById(button.getAttribute("aria-controls"));
  panel.hidden = !panel.hidden;
  button.setAttribute("aria-expanded", !panel.hidden);
});

const offline = document.getElementById("offline");
for (const name of ["htmx:sendError", "htmx:responseError"]) {
  document.addEventListener(name, () => (offline.hidden = false));
}
document.addEventListener("htmx:beforeOnLoad", () => (offline.hidden = true));

// On a phone the navigation is one row that scrolls.
const here = document.querySelector(".masthead [aria-current]");
if (here) here.parentElement.scrollLeft = here.offsetLeft - innerWidth / 3;
