// Every box of a form that is posted keeps a draft until it is saved. docs/contributing.md gives the attributes.
import { loadDraft, removeDraft, storeDraft } from "./draft_store.js";

const TEXT = "textarea, input:not([type]), input:is([type=text], [type=number], [type=email], [type=date])";
const CHOICE = "select:not([multiple]), input:is([type=checkbox], [type=radio])";
const COMPANION = "[data-goes-with-draft]";
const NEVER = "[readonly], [autocomplete=username], [data-no-draft], [data-no-draft] *";

// For each box: the name of its draft, what the server has (`saved`), and what it had when the typing began (`base`).
const states = new Map();
const boxes = () => [...states.keys()].filter((box) => box.isConnected || !states.delete(box));
const boxesOf = (form) => boxes().filter((box) => box.form === form);

const isTick = (box) => box.matches("[type=checkbox], [type=radio]");
const valueOf = (box) => (isTick(box) ? box.checked : box.value);

function servedValueOf(box) {
  if (box.options) return ([...box.options].find((option) => option.defaultSelected) ?? box.options[0])?.value;
  return isTick(box) ? box.defaultChecked : box.defaultValue;
}

function fill(box, value) {
  box[isTick(box) ? "checked" : "value"] = value;
}

function nameOf(box) {
  const action = new URL(box.form.getAttribute("action") ?? "", location.href).pathname;
  const scope = box.closest("[data-draft-scope]")?.dataset.draftScope;
  return JSON.stringify([location.pathname, action, scope, box.id || box.name, isTick(box) && box.value]);
}

export const labelOf = (box) => (box.ariaLabel || box.labels[0]?.textContent || box.placeholder || box.name).trim();

// The boxes of this page that hold typing which the server does not have.
export const unsavedBoxes = () => boxes().filter((box) => box.matches(TEXT) && states.get(box).isDraft);

// Call it after a script has changed a box, unless the script sends an input event.
export function keepDrafts(form) {
  const changed = boxesOf(form).filter((box) => valueOf(box) !== states.get(box).saved);
  for (const box of boxesOf(form)) {
    const [state, value] = [states.get(box), valueOf(box)];
    const isDraft = changed.includes(box) || (changed.length > 0 && box.matches(COMPANION));
    if (isDraft && (value !== state.kept || !state.isDraft)) storeDraft(state.name, { value, base: state.base });
    else if (!isDraft && state.isDraft) removeDraft(state.name);
    Object.assign(state, { kept: value, isDraft });
  }
  if (!changed.length) removeNotices(form);
}

// These drafts go when the server's receipt names this submission.
export function sendDrafts(form, others, submission) {
  for (const box of [...boxesOf(form), ...others.filter((other) => states.has(other))]) {
    keepDrafts(box.form);
    const { name, base, isDraft } = states.get(box);
    if (isDraft) storeDraft(name, { value: valueOf(box), base, submission });
  }
}

// For a form that a script saves: take a snapshot as it is sent, and pass that to `markSaved` once the server has it.
export const snapshot = (form) => new Map(boxesOf(form).map((box) => [box, valueOf(box)]));

export function markSaved(form, values = snapshot(form)) {
  for (const [box, saved] of values) {
    if (states.get(box)?.isDraft) removeDraft(states.get(box).name);
    states.set(box, { name: nameOf(box), saved, base: saved, kept: saved }); // the page may have a new address
  }
  removeNotices(form);
  keepDrafts(form);
}

export function discardDrafts(chosen) {
  for (const box of chosen) if (states.has(box)) fill(box, states.get(box).saved);
  for (const box of chosen) box.dispatchEvent(new Event("input", { bubbles: true }));
}

function removeNotices(form) {
  for (const notice of form.querySelectorAll(".draft-notice")) notice.remove();
}

function addNotice(form, template, actions) {
  const notice = document.getElementById(template).content.firstElementChild.cloneNode(true);
  for (const button of notice.querySelectorAll("button")) {
    button.onclick = () => {
      actions[button.dataset.does]();
      notice.remove();
    };
  }
  form.prepend(notice);
  return notice;
}

function showConflict(box) {
  const state = states.get(box);
  const keep = () => {
    Object.assign(state, { base: state.saved, kept: null });
    keepDrafts(box.form);
  };
  const notice = addNotice(box.form, "draft-conflict", { keep, discard: () => discardDrafts([box]) });
  notice.querySelector("b").textContent = labelOf(box);
  notice.querySelector("blockquote").textContent = [...(box.options ?? [])].find(({ value }) => value === state.saved)?.text ?? state.saved;
}

// Returns whether the box was given a draft.
function restore(box) {
  const [name, served] = [nameOf(box), servedValueOf(box)];
  const state = { name, saved: served, base: served, kept: served };
  const draft = loadDraft(name);
  states.set(box, state);
  // A choice that is no longer offered becomes the empty one, if there is one, and never another.
  if (draft && box.options) draft.value = [draft.value, ""].find((value) => [...box.options].some((option) => option.value === value));
  if (draft?.value === undefined) return false;
  const kept = { base: draft.base, kept: draft.value, isDraft: true };
  if (draft.value !== served) {
    Object.assign(state, kept);
    fill(box, draft.value);
    return true;
  }
  // A refused form comes back with what was typed, which is still not saved.
  if ("answersPost" in document.body.dataset) Object.assign(state, kept, { saved: draft.base });
  else removeDraft(name);
  return false;
}

function restoreForm(form) {
  const fields = [...form.elements].filter((box) => box.matches(`${TEXT}, ${CHOICE}`) && !box.matches(NEVER));
  if (!fields.some((box) => box.matches(TEXT))) return; // a form of choices alone shows what is saved
  const restored = fields.filter((box) => !states.has(box) && restore(box));
  const conflicts = restored.filter((box) => !box.matches(COMPANION) && states.get(box).base !== states.get(box).saved);
  if (restored.length > conflicts.length && !form.querySelector(".draft-notice")) {
    addNotice(form, "draft-restored", { discard: () => discardDrafts(boxesOf(form)) });
  }
  conflicts.forEach(showConflict);
  for (const box of restored) {
    for (let fold = box; (fold = fold.parentElement.closest("details")); ) fold.open = true;
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

const restoreAll = () => document.querySelectorAll("form[method=post], form[hx-post]").forEach(restoreForm);

document.addEventListener("input", ({ target }) => target.form && keepDrafts(target.form));
document.addEventListener("reset", ({ target }) => setTimeout(keepDrafts, 0, target));
document.addEventListener("click", ({ target }) => {
  const ids = target.closest("[data-discards]")?.dataset.discards.split(" ") ?? [];
  discardDrafts(ids.map((id) => document.getElementById(id)).filter(Boolean));
});
document.addEventListener("htmx:afterSettle", restoreAll);

// A page that answered a POST takes the address of the page that sent it, which can be reloaded and come back to.
// Drafts are named by that address, so this comes first.
if ("answersPost" in document.body.dataset) history.replaceState(null, "", document.body.dataset.answersPost);
restoreAll();
