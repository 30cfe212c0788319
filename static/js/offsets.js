// The server counts code points in the checked text; the text box counts UTF-16 units in whatever it holds now.

// Returns a function that moves a checked span to the current text, or gives null if an edit has touched it.
export function spanMapper(checked, current) {
  const units = [0];
  for (const character of checked) units.push(units.at(-1) + character.length);
  const shorter = Math.min(checked.length, current.length);
  let before = 0;
  while (before < shorter && checked[before] === current[before]) before++;
  let after = 0;
  while (after < shorter - before && checked.at(-1 - after) === current.at(-1 - after)) after++;

  const shift = current.length - checked.length;
  return (span) => {
    const [start, end] = span.split(" ").map((offset) => units[offset]);
    if (end <= before) return [start, end];
    return start >= checked.length - after ? [start + shift, end + shift] : null;
  };
}
