// Unchecked typing outlives a reload or an expired sign-in, in this tab only.
const KEY = "orikaeshi-draft";

export function saveDraft(owner, draft) {
  sessionStorage.setItem(KEY, JSON.stringify({ ...draft, owner, page: location.pathname }));
}

export function loadDraft(owner) {
  const draft = JSON.parse(sessionStorage.getItem(KEY));
  return draft?.owner === owner && draft.page === location.pathname ? draft : null;
}

export function forgetDraft() {
  sessionStorage.removeItem(KEY);
}
