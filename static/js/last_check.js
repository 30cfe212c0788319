// From every other page, the menu's Check leads back to the check that was open.
import { loadDraft, removeDraft, storeDraft } from "./draft_store.js";

const NAME = "last check";
const link = document.getElementById("to-check");

export function rememberCheck() {
  if (location.pathname === link.pathname) removeDraft(NAME);
  else storeDraft(NAME, { value: location.pathname });
}

if (link?.ariaCurrent) rememberCheck();
else if (link) link.href = loadDraft(NAME)?.value ?? link.href;
