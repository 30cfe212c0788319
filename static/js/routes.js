// The check page's two language menus. Only the right one is sent: each of its options names a source too.
const [source, route, example] = ["source", "route", "example"].map((id) => document.getElementById(id));

function show() {
  for (const option of route.options) option.hidden = option.disabled = option.dataset.source !== source.value;
  if (route.selectedOptions[0].disabled) route.value = [...route.options].find((option) => !option.disabled).value;
  for (const id of ["message", "underlines"]) document.getElementById(id).lang = source.value;
  for (const note of route.form.querySelectorAll(".leaves")) note.hidden = note.dataset.route !== route.value;
  example.dataset.text = source.selectedOptions[0].dataset.example;
}

source.value = route.selectedOptions[0].dataset.source;
for (const menu of [source, route]) menu.addEventListener("input", show);
show();
