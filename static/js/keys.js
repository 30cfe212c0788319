// Safari ends a composition before its keydown, and marks that key only by the code 229.
export function belongsToIme(event) {
  return event.isComposing || event.keyCode === 229;
}

export function isTyping(event) {
  return event.target.matches("textarea, select, input:not([type=checkbox])");
}
