// Where drafts are kept: in this browser, under their person's name. A tab prefers its own draft, so two tabs on one
// page do not mix. The copy that all tabs share outlives a closed tab.
const PREFIX = "orikaeshi-draft ";
const KEPT_MS = 30 * 24 * 3600 * 1000;
const mine = `${PREFIX}${document.body.dataset.person} `;
const stores = [sessionStorage, localStorage];

const read = (store, key) => JSON.parse(store.getItem(key));

export const loadDraft = (name) => read(sessionStorage, mine + name) ?? read(localStorage, mine + name);

export function storeDraft(name, draft) {
  try {
    for (const store of stores) store.setItem(mine + name, JSON.stringify({ ...draft, at: Date.now() }));
  } catch (error) {
    if (error.name !== "QuotaExceededError") throw error;
    removeDraft(name); // an older draft would come back as if it were the latest
  }
}

export function removeDraft(name) {
  const own = loadDraft(name);
  for (const store of stores) if (read(store, mine + name)?.value === own?.value) store.removeItem(mine + name);
}

function removeWhere(isGone) {
  for (const store of stores) {
    for (const key of Object.keys(store)) if (key.startsWith(PREFIX) && isGone(read(store, key), key)) store.removeItem(key);
  }
}

export const eraseDrafts = () => removeWhere((draft, key) => key.startsWith(mine));

// The server's receipt names the last submission that it saved.
const receipt = document.cookie.match(/(?:^|; )orikaeshi_saved=(\w+)/)?.[1];
removeWhere((draft) => (receipt && draft.submission === receipt) || Date.now() - draft.at > KEPT_MS);
