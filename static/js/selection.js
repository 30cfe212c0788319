// The words that are selected within an element, and where they start in its text, in code points.
export function selectedWithin(element) {
  const selection = getSelection();
  if (selection.isCollapsed || !selection.containsNode(element, true)) return null;
  const [chosen, range] = [selection.getRangeAt(0), new Range()];
  range.selectNodeContents(element);
  if (element.contains(chosen.endContainer)) range.setEnd(chosen.endContainer, chosen.endOffset);
  const throughEnd = range.toString();
  if (element.contains(chosen.startContainer)) range.setStart(chosen.startContainer, chosen.startOffset);
  const words = range.toString().trimStart();
  return words.trim() ? { words: words.trimEnd(), start: [...throughEnd].length - [...words].length } : null;
}
