// Paints the underlines behind the text box. The box itself is never touched, so an IME is never disturbed.
export function paintUnderlines(layer, text, spans, draw = (piece) => [piece]) {
  const pieces = document.createDocumentFragment();
  let position = 0;
  for (const [start, end, url, verdict] of spans) {
    const mark = document.createElement("mark");
    mark.append(...draw(text.slice(start, end)));
    mark.dataset.url = url;
    mark.className = verdict;
    pieces.append(...draw(text.slice(position, start)), mark);
    position = end;
  }
  pieces.append(...draw(text.slice(position)));
  layer.replaceChildren(pieces);
}
