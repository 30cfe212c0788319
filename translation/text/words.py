"""Japanese words, by MeCab and UniDic."""

import re
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple
from unicodedata import normalize

from translation.text.furigana import furigana
from translation.text.protected import is_emoji
from translation.text.spans import Span, blanked, runs

STAND_IN = "Ж"  # both analysers take a lone foreign letter for a noun, and never join it to a neighbour
_UNANALYSABLE = re.compile(
    r"(?P<letters>[ｦ-ﾝ][ﾞﾟ]?|[ぁ-ヺ][\u3099\u309a]|[\u2f00-\u2fd5])|(?P<blank>[\x00-\x1f\x7f-\xa0\u2028\u2029])"
    r"|[\u00ad\u200b-\u200f\u2060\ufeff\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
_RUBY = re.compile("<ruby", re.IGNORECASE)
_tagger_lock = threading.Lock()


class Lexeme(NamedTuple):
    lemma: str  # the same for every inflection and spelling
    base: str  # the dictionary form, spelt as in the text
    pos: str
    subpos: str
    form: str = ""
    detail: str = ""  # UniDic's third level of class, such as 人名 (a name) or サ変可能 (a noun that takes する)
    conjugation: str = ""  # such as 上一段-ラ行

    @property
    def is_punctuation(self) -> bool:
        return self.pos in ("補助記号", "空白") or not any(map(str.isalnum, self.lemma))

    @property
    def is_numeral(self) -> bool:
        return self.subpos == "数詞"

    @property
    def is_function(self) -> bool:
        return self.pos in ("助詞", "助動詞")


class Word(NamedTuple):
    start: int
    end: int
    lexeme: Lexeme


@dataclass(frozen=True)
class Analysable:
    """A text as the analysers should see it: each protected span one noun, and no furigana or control characters."""

    original: str
    text: str
    offsets: list[int]  # where each character of `text`, and its end, lies in `original`

    @classmethod
    def of(cls, original: str, protected: Sequence[Span] = ()) -> "Analysable":
        readings = furigana(blanked(original, protected))
        if not protected and not readings and not _UNANALYSABLE.search(original):
            return cls(original, original, list(range(len(original) + 1)))
        # A reading goes with the word before it, and the tags that open a ruby with the word that they hold.
        unread = {offset for span in readings for offset in range(*span)}
        starts = {end: start + tag.start() for start, end in readings if (tag := _RUBY.search(original[start:end]))}
        characters, offsets = [], []
        position = 0
        for piece, is_protected in runs(original, protected):
            # An emoji ends a phrase as punctuation does; any other protected span is a noun.
            for offset, character in [(0, "♪" if is_emoji(piece) else STAND_IN)] if is_protected else _readable(piece):
                if (at := position + offset) not in unread:
                    characters.append(character)
                    offsets.append(starts.get(at, at))
            position += len(piece)
        return cls(original, "".join(characters), [*offsets, len(original)])


def _readable(text: str) -> list[tuple[int, str]]:
    replaced = dict(enumerate(text))
    for match in _UNANALYSABLE.finditer(text):
        replaced.update(dict.fromkeys(range(*match.span()), ""))
        replaced[match.start()] = normalize("NFKC", match[0]) if match["letters"] else " " if match["blank"] else ""
    return [(offset, character) for offset, characters in replaced.items() for character in characters]


def words(analysable: Analysable) -> list[Word]:
    """Offsets are those of the original text."""
    found = []
    position = 0
    with _tagger_lock:
        for node in _tagger()(analysable.text):
            surface = node.surface
            position = analysable.text.index(surface, position)
            start, end = analysable.offsets[position], analysable.offsets[position + len(surface)]
            position += len(surface)
            if STAND_IN in surface:
                verbatim = analysable.original[start:end]
                found.append(Word(start, end, Lexeme(verbatim, verbatim, "名詞", "保護")))
            else:
                found.append(Word(start, end, _lexeme(surface, node.feature_raw)))
    return found


def dictionary_words(text: str) -> list[Span]:
    """Return where the words lie that the dictionary has, as against those that it can only guess at."""
    analysable, found, end = Analysable.of(text), [], 0
    with _tagger_lock:
        for node in _tagger()(analysable.text):
            end = (start := analysable.text.index(node.surface, end)) + len(node.surface)
            found += [] if node.is_unk else [Span(analysable.offsets[start], analysable.offsets[end])]
    return found


@cache
def _tagger() -> Any:
    import fugashi
    import unidic_lite

    return fugashi.GenericTagger(f'-r "{unidic_lite.DICDIR}/mecabrc" -d "{unidic_lite.DICDIR}"')


@lru_cache(maxsize=100_000)
def _lexeme(surface: str, raw_features: str) -> Lexeme:
    features = raw_features.split(",", 11)
    known = len(features) > 11 and features[7]
    # UniDic tells homographs apart by a suffix, as in サイト-site.
    lemma, base = (features[7].partition("-")[0] or surface, features[10]) if known else (surface, surface)
    pos, subpos, detail, _, conjugation, form = features[:6]
    return Lexeme(normalize("NFKC", lemma).casefold(), base, pos, subpos, form, detail, conjugation)
