// What every page needs.
import "./numbers.js";
import "./copying.js";
import "./drafts.js";
import "./last_check.js";
import "./polling.js";
import "./submitting.js";

document.addEventListener("click", (event) => {
  const button = event.target.closest("button[aria-controls]");
  if (!button) return;
  const panel = document.getElementById(button.getAttribute("aria-controls"));
  panel.hidden = !panel.hidden;
  button.setAttribute("aria-expanded", !panel.hidden);
});
