// The queue by keyboard: j and k move, x ticks, and Enter opens.
import { isTyping } from "./keys.js";

const links = [...document.querySelectorAll(".queue a.source")];
const ticks = [...document.querySelectorAll(".queue [name=seen]")];

document.getElementById("all")?.addEventListener("input", ({ target }) => {
  for (const tick of ticks) tick.checked = target.checked;
});
document.addEventListener("keydown", (event) => {
  if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
  const at = links.findIndex((link) => link.closest("li").contains(document.activeElement));
  if (event.key === "j") links[at + 1]?.focus();
  else if (event.key === "k") links[at - 1]?.focus();
  else if (event.key === "x") ticks[at]?.click();
  else if (event.key === "Enter" && event.target.matches("[type=checkbox]")) {
    event.preventDefault(); // the browser would press the form's first button
    links[at]?.click();
  }
});
