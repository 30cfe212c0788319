// Editing one sentence where it is shown.
import { belongsToIme } from "./keys.js";

export function openRewording(card, button, onSave) {
  const open = card.querySelector(".rewording textarea");
  if (open) return open.focus();

  const headline = card.querySelector(".headline");
  const editor = Object.assign(document.createElement("div"), { className: "rewording actions" });
  const box = Object.assign(document.createElement("textarea"), { lang: headline.firstElementChild.lang, rows: 2, ariaLabel: button.dataset.label });
  const save = Object.assign(document.createElement("button"), { className: "primary", textContent: button.dataset.save });
  const cancel = Object.assign(document.createElement("button"), { className: "quiet", textContent: button.dataset.cancel });
  box.value = box.defaultValue = headline.querySelector(".source").textContent;
  editor.append(box, save, cancel);
  headline.after(editor);
  box.focus();

  save.onclick = onSave;
  cancel.onclick = () => {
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

// The message with these edits and every open rewording in it, so that checking again loses none of them.
export function withRewordings(text, locate, edits = []) {
  for (const box of document.querySelectorAll(".rewording textarea")) {
    if (box.value === box.defaultValue) continue;
    const [start, end] = locate(box.closest(".sentence").dataset.span) ?? [];
    // If the same sentence was also changed another way, keep both for the writer to choose.
    if (start === undefined || edits.some((edit) => edit.start < end && start < edit.end)) text += `\n${box.value}`;
    else edits.push({ start, end, text: box.value });
    box.parentElement.remove();
  }
  for (const edit of edits.sort((one, other) => other.start - one.start)) {
    text = text.slice(0, edit.start) + edit.text + text.slice(edit.end);
  }
  return text;
}
