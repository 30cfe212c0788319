// Editing one sentence where it is shown.
import { belongsToIme } from "./keys.js";

export function openRewording(card, button, onSave) {
  const open = card.querySelector(".rewording textarea");
  if (open) return open.focus();

  const headline = card.querySelector(".headline");
  const editor = Object.assign(document.createElement("div"), { className: "rewording actions" });
  const box = Object.assign(document.createElement("textarea"), { lang: "ja", rows: 2, ariaLabel: button.dataset.label });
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

// The message with every open rewording in it, so that checking again loses none of them.
export function withRewordings(text, locate) {
  for (const box of [...document.querySelectorAll(".rewording textarea")].reverse()) {
    if (box.value === box.defaultValue) continue;
    // If the same sentence was also changed in the message, keep both for the writer to choose.
    const [start, end] = locate(box.closest(".sentence").dataset.span) ?? [];
    text = start === undefined ? `${text}\n${box.value}` : text.slice(0, start) + box.value + text.slice(end);
    box.parentElement.remove();
  }
  return text;
}
