// Slows down the elements that poll (hx-trigger="every …"). A quick result is seen at once, and a slow one costs
// few requests: the pause between two is a share of the time since the person last did something.
const SHARE = 1 / 8;
const LONGEST = { visible: 2000, hidden: 10000 }; // in milliseconds

const askedAt = new Map();
let actedAt = performance.now();
let refusedUntil = 0;

document.addEventListener("htmx:confirm", (event) => {
  const { elt } = event.detail;
  const now = performance.now();
  if (!elt.getAttribute("hx-trigger")?.startsWith("every")) return void (actedAt = now);
  const key = elt.id || elt.getAttribute("hx-get"); // an answer may replace the element
  const pause = Math.min((now - actedAt) * SHARE, LONGEST[document.visibilityState]);
  if (now < refusedUntil || now - askedAt.get(key) < pause) event.preventDefault();
  else askedAt.set(key, now);
});

document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  if (xhr.status === 429) refusedUntil = performance.now() + 1000 * xhr.getResponseHeader("Retry-After");
});
