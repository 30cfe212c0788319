// Shows trouble where the person is looking: a banner that stays on screen, and each new error scrolled into view.
const banner = document.getElementById("offline");
const noAnswer = banner.textContent;

export function showTrouble(message) {
  banner.textContent = message || (navigator.onLine ? noAnswer : banner.dataset.noNetwork);
  banner.hidden = false;
}

export function hideTrouble() {
  banner.hidden = true;
}

addEventListener("offline", () => showTrouble());
addEventListener("online", hideTrouble);
banner.addEventListener("click", hideTrouble);
document.addEventListener("htmx:beforeOnLoad", hideTrouble);
document.addEventListener("htmx:sendError", () => showTrouble());
document.addEventListener("htmx:responseError", ({ detail: { xhr } }) => {
  showTrouble(new DOMParser().parseFromString(xhr.responseText, "text/html").getElementById("reason")?.textContent);
});

const errors = () => [...document.querySelectorAll("main :is(.notice.problem, .errorlist)")].filter((error) => error.offsetParent);
let seen = "answersPost" in document.body.dataset ? [] : errors().map((error) => error.textContent);

// Polling sends the same error again and again, and the page moves only the first time.
function revealNewError() {
  errors().find((error) => !seen.includes(error.textContent))?.scrollIntoView({ block: "nearest" });
  seen = errors().map((error) => error.textContent);
}

document.addEventListener("htmx:beforeRequest", ({ detail }) => detail.requestConfig.triggeringEvent?.isTrusted && (seen = []));
document.addEventListener("htmx:afterSettle", revealNewError);
addEventListener("load", revealNewError);
