// The server counts code points in the checked text; the text box counts UTF-16 units in whatever it holds now.

// Sentences, and the line breaks between them. They are compared whole, so that a new sentence is not taken for part of an old one.
const piecesOf = (text) => text.match(/[^\n。！？.!?]+[。！？.!?]*|[^]/g) ?? [];
const MOST_CELLS = 4_000_000; // of the table that compares two texts: 8 MB

// Yields the places of the pieces that both lists have, in order: their longest common subsequence.
function* sharedPieces(old, now) {
  const numbers = new Map([...old, ...now].map((piece, number) => [piece, number]));
  const [a, b] = [old, now].map((pieces) => pieces.map((piece) => numbers.get(piece)));
  let [start, rows, columns] = [0, a.length, b.length];
  for (; start < rows && start < columns && a[start] === b[start]; start++) yield [start, start];
  while (rows > start && columns > start && a[rows - 1] === b[columns - 1]) rows--, columns--;

  const width = columns - start + 1;
  if ((rows - start + 1) * width <= MOST_CELLS) {
    const longest = new Uint16Array((rows - start + 1) * width);
    const cell = (i, j) => (i - start) * width + j - start;
    for (let i = rows - 1; i >= start; i--) {
      for (let j = columns - 1; j >= start; j--) {
        longest[cell(i, j)] = a[i] === b[j] ? longest[cell(i + 1, j + 1)] + 1 : Math.max(longest[cell(i + 1, j)], longest[cell(i, j + 1)]);
      }
    }
    for (let [i, j] = [start, start]; i < rows && j < columns; ) {
      if (a[i] === b[j]) yield [i++, j++];
      else if (longest[cell(i + 1, j)] >= longest[cell(i, j + 1)]) i++;
      else j++;
    }
  }
  while (rows < a.length) yield [rows++, columns++];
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
