// Number fields take what a Japanese keyboard types, such as ０．７. Browsers drop such characters from a field of the
// type "number", so each becomes a text field, and a hidden twin of the old type checks its limits.
const twins = new WeakMap();

function read(field) {
  const plain = field.value.normalize("NFKC").replace("。", ".").replace(/[ー−]/, "-").trim();
  if (plain !== field.value) field.value = plain;
  const twin = twins.get(field);
  if (!twin) return;
  twin.value = plain;
  field.setCustomValidity(plain && !twin.value ? document.body.dataset.notANumber : twin.validationMessage);
}

function convertAll() {
  for (const field of document.querySelectorAll("input[type=number]")) {
    twins.set(field, field.cloneNode());
    Object.assign(field, { type: "text", inputMode: "decimal" });
  }
}

for (const name of ["input", "compositionend"]) {
  document.addEventListener(name, ({ target, isComposing }) => !isComposing && target.inputMode === "decimal" && read(target), true);
}
document.addEventListener("htmx:afterSettle", convertAll);
convertAll();
