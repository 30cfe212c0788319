"""Tagged sentence pairs from LibreOffice's help, whose translations align by paragraph id."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from lxml import html

from translation.markup.fragments import parse
from translation.markup.segment import Segment, Tag, escaped
from translation.text.scripts import KANA, KANJI

Pair = tuple[Segment, Segment]

ORIGINAL = "en-US"
VISIBLE_CLASSES = {"emph", "menuitem", "literal", "input", "keycode", "widget"}
LENGTHS = range(15, 220)
# Its Japanese translators set tags off with spaces, which would give their places away.
_TELLTALE_SPACE = re.compile(rf"(?<=[{KANA}{KANJI}ー、。」])(</\w+>)? (<\w+>)?(?=[{KANA}{KANJI}「、。])")


def paragraphs(folder: Path, language: str, every: int = 1) -> dict[tuple[str, str], Segment]:
    """Read one language's paragraphs, by file and id. `folder` is the one that holds `en-US/`, `ja/` and so on."""
    found = {}
    for file in sorted((folder / ORIGINAL).glob("text/**/*.html"))[::every]:
        name = file.relative_to(folder / ORIGINAL)
        for paragraph in html.fromstring((folder / language / name).read_text("utf-8")).iterfind(".//p[@id]"):
            if all(each.tag == "a" or each.get("class") in VISIBLE_CLASSES for each in paragraph.iterdescendants()):
                fragment = _TELLTALE_SPACE.sub(r"\1\2", " ".join(_fragment(paragraph).split()))
                found[str(name), paragraph.get("id", "")] = parse(fragment)
    return found


def translated(originals: dict[tuple[str, str], Segment], others: dict[tuple[str, str], Segment]) -> list[Pair]:
    """Return the distinct pairs with the same tags on both sides, or none on either."""
    pairs = {
        original.text: (original, other)
        for key, original in originals.items()
        if (other := others.get(key)) and other.text != original.text and len(original.text) in LENGTHS
        if Counter(tag.markup for tag in original.tags) == Counter(tag.markup for tag in other.tags)
    }
    return list(pairs.values())


def with_terms_tagged(pairs: Sequence[Pair]) -> Iterator[Pair]:
    """Tag the words of the help's labels in running text, as a glossary would.

    The help itself tags little but capitalised labels.
    """
    terms: dict[str, set[str]] = {}
    for pair in pairs:
        if len(pair[0].tags) == 2:
            term, rendering = (side.elements[0].span.of(side.text).strip().lower() for side in pair)
            if term.isalpha() and rendering and term != rendering:
                terms.setdefault(term, set()).add(rendering)
    uses: Counter[str] = Counter()
    for original, other in pairs:
        words = [] if original.tags else [word for word in re.findall(r"\w+", original.text) if word in terms]
        for word in sorted(words, key=uses.__getitem__):
            source = _tagged(original.text, word)
            target = next(filter(None, (_tagged(other.text, each) for each in sorted(terms[word]))), None)
            if source and target and uses[word] < 3:
                uses[word] += 1
                yield source, target
                break


def _tagged(text: str, term: str) -> Segment | None:
    found = list(re.finditer(rf"(?<![A-zÀ-ÿァ-ー]){re.escape(term)}(?![A-zÀ-ÿァ-ー])", text))
    if len(found) != 1:
        return None
    return Segment(text, (Tag(found[0].start(), "<term>", "open"), Tag(found[0].end(), "</term>", "close")))


def _fragment(element: Any) -> str:
    fragment = escaped(element.text or "")
    for child in element:
        name, content = child.get("class") if child.tag == "span" else "a", _fragment(child)
        fragment += (f"<{name}>{content}</{name}>" if content.strip() else content) + escaped(child.tail or "")
    return fragment
