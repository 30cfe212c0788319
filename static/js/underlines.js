// Paints the underlines behind the text box. The box itself is never touched, so an IME is never disturbed.
export function paintUnderlines(layer, text, spans) {
  const pieces = document.createDocumentFragment();
  let position = 0;
  for (const [start, end, url] of spans) {
    const mark = document.createElement("mark");
    mark.textContent = text.slice(start, end);
    mark.dataset.url = url;
    pieces.append(text.slice(position, start), mark);
    position = end;
  }
  pieces.append(text.slice(position));
  layer.replaceChildren(pieces);
}
