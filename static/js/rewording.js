// Editing one sentence on its card. What is typed there goes straight into the message, so it is never kept apart.
import { belongsToIme } from "./keys.js";
import { rangeMapper } from "./offsets.js";

const message = document.getElementById("message");
const ranges = new Map(); // where each open editor's sentence lies in `known`
let known = message.value;

export function closeRewordings() {
  for (const editor of ranges.keys()) editor.remove();
  ranges.clear();
}

// Follows an edit of the message. An editor whose own sentence was changed there closes, since the message has its text.
function follow() {
  const move = ranges.size && rangeMapper(known, message.value);
  for (const [editor, range] of ranges) {
    if (move(range)) ranges.set(editor, move(range));
    else ranges.delete(editor), editor.remove();
  }
  known = message.value;
}

function write(editor, text) {
  const [start, end] = ranges.get(editor);
  const growth = text.length - (end - start);
  for (const [other, range] of ranges) if (range[0] >= end) ranges.set(other, range.map((offset) => offset + growth));
  ranges.set(editor, [start, start + text.length]);
  message.value = known = known.slice(0, start) + text + known.slice(end);
  message.dispatchEvent(new Event("input", { bubbles: true }));
}

// `range` is where the card's sentence lies in the message now, with its line breaks and bullets.
export function openRewording(card, button, range, onSave) {
  const headline = card.querySelector(".headline");
  const editor = Object.assign(document.createElement("div"), { className: "rewording" });
  const box = Object.assign(document.createElement("textarea"), { lang: headline.firstElementChild.lang, rows: 2, ariaLabel: button.dataset.label });
  const save = Object.assign(document.createElement("button"), { className: "primary", textContent: button.dataset.save });
  const cancel = Object.assign(document.createElement("button"), { className: "quiet", textContent: button.dataset.cancel });
  follow();
  ranges.set(editor, range);
  box.value = box.defaultValue = message.value.slice(...range);
  editor.append(box, save, cancel);
  headline.after(editor);
  box.focus();

  box.oninput = () => write(editor, box.value);
  save.toggleAttribute("data-acts-once");
  save.onclick = onSave;
  cancel.onclick = () => {
    write(editor, box.defaultValue);
    ranges.delete(editor);
    editor.remove();
    button.focus();
  };
  box.onkeydown = (event) => {
    if (belongsToIme(event)) return;
    if (event.key === "Escape") cancel.click();
    if (event.key === "Enter" && !event.shiftKey) {
      event.preventDefault();
      save.click();
    }
  };
}

message.addEventListener("input", follow);
