// Unchecked typing outlives a reload or an expired sign-in, in this tab only.
const KEY = "orikaeshi-draft";

export function saveDraft(owner, text) {
  sessionStorage.setItem(KEY, JSON.stringify({ owner, text, page: location.pathname }));
}

export function loadDraft(owner) {
  const draft = JSON.parse(sessionStorage.getItem(KEY));
  return draft?.owner === owner && draft.page === location.pathname ? draft.text : null;
}

export function forgetDraft() {
  sessionStorage.removeItem(KEY);
}
