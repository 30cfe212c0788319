// A public link's key follows the # of its address, where no log or Referer can get it. It is sent once, in a body.
const form = document.getElementById("open-link");

async function open() {
  const body = new FormData(form);
  body.set("key", location.hash.slice(1));
  const response = await fetch(form.action, { method: "POST", body }).catch(() => null);
  if (response?.status === 204) return location.reload();
  document.getElementById({ 403: "no-cookies", 404: "closed" }[response?.status] ?? "offline").hidden = false;
}

if (form) {
  open();
  addEventListener("hashchange", open);
} else {
  // On every page the address is the whole link, so that a reader can pass it on.
  const { key } = document.querySelector("[data-key]").dataset;
  addEventListener("load", () => history.replaceState(null, "", `#${key}`));
}
