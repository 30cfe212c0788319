// The check page's two language menus. Only the right one is sent: each of its options names an engine and a source too.
const [source, route, example] = ["source", "route", "example"].map((id) => document.getElementById(id));
let chosen = route.selectedOptions[0].dataset;

function show() {
  for (const option of route.options) option.hidden = option.disabled = option.dataset.source !== source.value;
  for (const id of ["message", "underlines"]) document.getElementById(id).lang = source.value;
  for (const note of route.form.querySelectorAll(".leaves")) note.hidden = note.dataset.route !== route.value;
  example.dataset.text = source.selectedOptions[0].dataset.example;
}

function followRoute() {
  if (route.value) {
    chosen = route.selectedOptions[0].dataset;
    source.value = chosen.source;
  }
  show();
}

// Another engine might send the text to another server, so only the writer may choose one.
function followSource() {
  const own = [...route.options].filter(({ dataset }) => dataset.engine === chosen.engine && dataset.source === source.value);
  const into = (target) => own.find(({ dataset }) => dataset.target === target);
  route.value = (into(chosen.target) ?? into(chosen.source) ?? own[0])?.value ?? "";
  followRoute();
}

source.addEventListener("input", followSource);
route.addEventListener("input", followRoute);
followRoute();
