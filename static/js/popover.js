// The panel that opens under an underline, with its reasons and rewrites.
import { belongsToIme } from "./keys.js";

const popover = document.getElementById("popover");
const GAP = 8;
let opener = null;

// `from` gets the focus back. If it is the text box it also keeps it, since the writer may only want to type.
export async function openPopover(mark, from) {
  const line = [...mark.getClientRects()].at(-1);
  const left = mark.getBoundingClientRect().left;
  opener = from;
  popover.hidden = true;
  popover.replaceChildren(); // or a failed request would show the last underline's rewrites
  await htmx.ajax("GET", mark.dataset.url, { source: popover, target: popover }).catch(() => {});
  if (opener !== from || !popover.children.length) return;
  popover.hidden = false;
  popover.style.top = `${scrollY + line.bottom + GAP}px`;
  popover.style.left = `${Math.max(GAP, Math.min(left, document.body.clientWidth - popover.offsetWidth - GAP))}px`;
  if (from === mark) popover.focus();
}

// Returns what had opened it.
export function closePopover({ preventScroll = false } = {}) {
  const from = opener;
  if (popover.contains(document.activeElement)) from?.focus({ preventScroll });
  opener = null;
  popover.hidden = true;
  return from;
}

// If the page scrolled under a pressed pointer, the click would miss what it was meant for.
document.addEventListener("pointerdown", (event) => popover.contains(event.target) || closePopover({ preventScroll: true }));
document.addEventListener("keydown", (event) => event.key === "Escape" && !belongsToIme(event) && closePopover());
popover.addEventListener("click", (event) => event.target.closest("[data-closes]") && closePopover());
