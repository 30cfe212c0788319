// The server counts code points in the checked text; the text box counts UTF-16 units in whatever it holds now.

// Sentences, and the line breaks between them. They are compared whole, so that a new sentence is not taken for part of an old one.
const piecesOf = (text) => text.match(/[^\n。！？.!?]+[。！？.!?]*|[^]/g) ?? [];
const MOST_CELLS = 1_000_000; // of the table that compares two lists

// The places of the pieces that both lists have, in order: their longest common subsequence.
function commonSubsequence(a, b) {
  const longest = Array.from({ length: a.length + 1 }, () => new Uint16Array(b.length + 1));
  for (let i = a.length - 1; i >= 0; i--) {
    for (let j = b.length - 1; j >= 0; j--) {
      longest[i][j] = a[i] === b[j] ? longest[i + 1][j + 1] + 1 : Math.max(longest[i + 1][j], longest[i][j + 1]);
    }
  }
  const shared = [];
  for (let [i, j] = [0, 0]; i < a.length && j < b.length; ) {
    if (a[i] === b[j]) shared.push([i++, j++]);
    else if (longest[i + 1][j] >= longest[i][j + 1]) i++;
    else j++;
  }
  return shared;
}

// The same for lists of any length. Long ones are cut at a sentence that each has once, and compared by halves.
function sharedPieces(old, now) {
  const shorter = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === now[head]) head++;
  while (tail < shorter - head && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  const [a, b] = [old, now].map((pieces) => pieces.slice(head, pieces.length - tail));
  const run = (length, i, j) => Array.from({ length }, (_, step) => [i + step, j + step]);
  const moved = (pairs, i, j) => pairs.map(([x, y]) => [x + i, y + j]);

  let middle = [];
  if (a.length * b.length <= MOST_CELLS) middle = commonSubsequence(a, b);
  else {
    const isOnceIn = (list, piece) => list.includes(piece) && list.indexOf(piece) === list.lastIndexOf(piece);
    const i = a.findIndex((piece, place) => place >= a.length / 2 && isOnceIn(b, piece) && isOnceIn(a, piece));
    const j = b.indexOf(a[i]);
    if (i >= 0) middle = [...sharedPieces(a.slice(0, i), b.slice(0, j)), ...moved(sharedPieces(a.slice(i), b.slice(j)), i, j)];
  }
  return [...run(head, 0, 0), ...moved(middle, head, head), ...run(tail, old.length - tail, now.length - tail)];
}

// The stretches of the old text that are still there, each with how far it has moved.
function keptStretches(old, now) {
  const pieces = [old, now].map(piecesOf);
  const [oldStarts, nowStarts] = pieces.map((list) => {
    let at = 0;
    return [0, ...list.map((piece) => (at += piece.length))];
  });
  const kept = [{ start: 0, end: 0, shift: 0 }];
  const keep = (start, end, shift) => {
    if (kept.at(-1).end === start && kept.at(-1).shift === shift) kept.at(-1).end = end;
    else kept.push({ start, end, shift });
  };
  for (const [i, j] of [...sharedPieces(...pieces), pieces.map((list) => list.length)]) {
    // What has changed since the last shared piece may still begin and end as it did.
    const { end: from, shift } = kept.at(-1);
    const [to, nextShift] = [oldStarts[i], nowStarts[j] - oldStarts[i]];
    const room = Math.min(to - from, to + nextShift - from - shift);
    let [head, tail] = [0, 0];
    while (head < room && old[from + head] === now[from + shift + head]) head++;
    while (tail < room - head && old[to - 1 - tail] === now[to + nextShift - 1 - tail]) tail++;
    keep(from, from + head, shift);
    keep(to - tail, oldStarts[i + 1] ?? to, nextShift);
  }
  return kept;
}

// Returns a function that moves a range of the old text to the new one, or gives null if an edit has touched it.
export function rangeMapper(old, now) {
  const kept = old === now ? [{ start: 0, end: old.length, shift: 0 }] : keptStretches(old, now);
  return ([start, end]) => {
    const stretch = kept.find((each) => each.start <= start && end <= each.end);
    return stretch ? [start + stretch.shift, end + stretch.shift] : null;
  };
}

// The same for a span as the server writes it: two counts of code points, with a space between.
export function spanMapper(checked, current) {
  const units = [0];
  for (const character of checked) units.push(units.at(-1) + character.length);
  const move = rangeMapper(checked, current);
  return (span) => move(span.split(" ").map((offset) => units[offset]));
}
