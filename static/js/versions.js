// Undo and Redo: the versions of a message that were checked in this tab, each with its languages and engine.
const message = document.getElementById("message");
const route = message.form.querySelector(".output > header select");
const current = () => ({ text: message.value, route: route.value });
const isChanged = () => message.value !== latest.text || route.value !== latest.route;

const earlier = [];
const later = [];
let latest = { text: document.getElementById("sentences").dataset.text ?? "", route: route.querySelector("[selected]")?.value ?? route.value };

export const canUndo = () => earlier.length > 0 || (latest.text !== "" && isChanged());
export const canRedo = () => later.length > 0;

export function recordVersion() {
  if (!isChanged()) return;
  if (latest.text) earlier.push(latest);
  later.length = 0;
  latest = current();
}

function step(from, to) {
  to.push(current());
  latest = from.pop();
  [message.value, route.value] = [latest.text, latest.route];
  route.dispatchEvent(new Event("input", { bubbles: true }));
  message.form.requestSubmit();
}

export function undo() {
  if (isChanged()) earlier.push(latest); // typing that was never checked is a step of its own
  step(earlier, later);
}

export const redo = () => step(later, earlier);
