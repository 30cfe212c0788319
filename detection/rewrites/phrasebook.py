"""Pairs of expressions, found in a sentence whatever their inflection and spelling."""

import csv
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from detection.rewrites.edit import Edit, longest
from detection.rewrites.guards import keeps_manner
from detection.rewrites.honorifics import in_honorific
from detection.rewrites.original import Original, Stretch
from detection.rewrites.substitution import substitute
from detection.rewrites.suggestion import Origin
from detection.syntax.inflection import kind_of, lexemes_of
from translation.text.jmdict import JMdict
from translation.text.spans import Span
from translation.text.words import Analysable, Word, words

TABLES = Path(__file__).parent


class Phrasebook:
    """Expressions with their plain wordings.

    An expression is filed under its words up to the anchor: the last one that inflection leaves in place.
    """

    def __init__(self, pairs: Iterable[tuple[str, str]], origin: Origin, confidence: float) -> None:
        self._origin = origin
        self._confidence = confidence
        self._filed: dict[str, list[tuple[str, Word, str]]] = defaultdict(list)
        self._nouns: dict[str, list[str]] = defaultdict(list)  # those that take する, and so also an honorific
        for old, new in pairs:
            if old.endswith("する"):
                self._nouns[old.removesuffix("する")].append(new)
            held = words(Analysable.of(f"{old}。"))[:-1]
            anchors = [word for word in held if not word.lexeme.is_function and word.lexeme.lemma != "無い"] or held
            if anchors:
                anchor = anchors[-1]
                lemmas = _lemmas([word for word in held if word.end <= anchor.end])
                for key in {old[: anchor.start] + anchor.lexeme.base, old[: anchor.end], *lemmas}:
                    self._filed[key].append((old, anchor, new))

    def edits(self, original: Original, jmdict: JMdict) -> list[Edit]:
        """Offer the plain wording of each expression in the sentence. Of overlapping ones, only the longest counts."""
        return longest(self._matches(original, jmdict))

    def _matches(self, original: Original, jmdict: JMdict) -> Iterator[Edit]:
        for stretch in original.stretches:
            for new, found in self._substitutions(original, stretch, jmdict):
                if found and not ("を" in original.cases(found[0]) and _takes_no_object(new, jmdict)):
                    edit = Edit(*found, self._origin, self._confidence)
                    if keeps_manner(original.text, edit.applied_to(original.text)):
                        yield edit

    def _substitutions(
        self, original: Original, stretch: Stretch, jmdict: JMdict
    ) -> Iterator[tuple[str, tuple[Span, str] | None]]:
        for new in self._nouns.get(stretch.span.of(original.text), ()):
            yield new, in_honorific(original, stretch.span, new)
        for key in [*spellings(stretch, jmdict), *_lemmas(original.words[stretch.first : stretch.last + 1])]:
            for old, anchor, new in self._filed.get(key, ()):
                yield new, substitute(original, stretch.span.start, _respelt(old, anchor, stretch), new)


@cache
def phrasebook(folder: str, origin: Origin, confidence: float) -> Phrasebook:
    """Read a phrasebook from the tables of `expression` and `plain` in a folder of this package."""
    pairs = []
    for path in sorted((TABLES / folder).glob("*.tsv")):
        for row in csv.DictReader(path.read_text(encoding="utf-8").splitlines(), delimiter="\t"):
            pairs += [(row["expression"], plain) for plain in row["plain"].split("/")]
    return Phrasebook(pairs, origin, confidence)


def spellings(stretch: Stretch, jmdict: JMdict) -> list[str]:
    """List the spellings that a stretch may be filed under, such as 手のひらを返す for 手のひらをかえす."""
    if not stretch.lead.endswith(tuple("をがにも")) or not all("ぁ" <= letter <= "ゖ" for letter in stretch.base):
        return [stretch.citation]
    with_kanji = (spelling for entry in jmdict.entries(stretch.base) for spelling in entry.spellings)
    return [stretch.citation, *(stretch.lead + spelling for spelling in with_kanji)]


def _takes_no_object(citation: str, jmdict: JMdict) -> bool:
    """Tell whether this is a verb such as 終わる, which cannot replace 終了する in 会議を終了する."""
    verb = lexemes_of(f"{citation}。")[-2]
    senses = [entry.senses[0] for entry in jmdict.entries(verb.base)[:1] if verb.pos == "動詞"]
    return any("intransitive" in each.parts_of_speech and "transitive" not in each.parts_of_speech for each in senses)


def _lemmas(held: Sequence[Word]) -> list[str]:
    """Make a key that ignores spelling. One content word is too little for that: おる and いる share a lemma."""
    lexemes = [word.lexeme for word in held]
    if sum(not lexeme.is_function for lexeme in lexemes) < 2:
        return []
    return [" ".join(lexeme.base if lexeme.is_function else lexeme.lemma for lexeme in lexemes)]


def _respelt(old: str, anchor: Word, stretch: Stretch) -> str:
    """Return the expression as the sentence spells it."""
    base = anchor.lexeme.base
    if anchor.lexeme.form in ("", "*") or stretch.citation == old[: anchor.end]:
        return stretch.citation + old[anchor.end :]
    if stretch.base == base:
        return stretch.lead + old[anchor.start :]
    if kind_of(base) == "fixed" or stretch.base[-1] != base[-1]:
        return old
    return stretch.citation[:-1] + old[anchor.start + len(base) - 1 :]
