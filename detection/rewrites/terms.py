"""The words and idioms around an underline that a dictionary may have something for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from detection.rewrites.edit import Edit
from detection.rewrites.original import Original, Stretch
from detection.rewrites.phrasebook import spellings
from detection.rewrites.substitution import substitute
from detection.rewrites.suggestion import Origin
from detection.rewrites.word_lists import WORDS
from detection.syntax.inflection import kind_of, lexemes_of
from translation.text.jmdict import Entry, JMdict, Sense
from translation.text.scripts import is_japanese
from translation.text.spans import Span

Role = Literal["verb", "adjective", "noun", "adverb"]

_ROLES: dict[Role, set[str]] = {
    "verb": {"verb", "suru"},
    "adjective": {"adjective", "copula"},
    "noun": {"noun"},
    "adverb": {"adverb"},
}


@dataclass(frozen=True)
class JapaneseTerm:
    original: Original
    start: int
    headword: str  # as a dictionary files it: 専念
    citation: str  # as it inflects: 専念する
    role: Role
    phrases: range
    is_phrase: bool  # of words joined by a particle
    entries: tuple[Entry, ...]

    def senses(self) -> list[Sense]:
        """Return the senses of the term's likeliest entry that fit its role here."""
        senses = [sense for entry in self.entries[:1] for sense in entry.senses if plays(sense, self.role)]
        is_adverb = self.original.after(self.start).pos == "副詞"
        if is_adverb and self.original.text.startswith(f"{self.citation}の", self.start):
            return [sense for sense in senses if "no" in sense.parts_of_speech]  # 大抵の is "most", not "usually"
        return senses

    def edit(self, new: str, origin: Origin, confidence: float, glosses: tuple[str, ...] = ()) -> Iterator[Edit]:
        """Yield the edit that puts `new` in the term's place, or nothing if it cannot stand there."""
        if new != self.citation and (found := substitute(self.original, self.start, self.citation, new)):
            yield Edit(*found, origin, confidence, glosses)


def terms(original: Original, jmdict: JMdict, idioms: Sequence[Span]) -> Iterator[JapaneseTerm]:
    """Yield every word and phrase that could be an entry. A word inside an idiom has no meaning of its own."""
    listed = [each.span for each in original.stretches if _is_listed(original, each, jmdict)]
    for stretch in original.stretches:
        span = stretch.span
        # JMdict may have other equivalents for an idiom that the glossary has too.
        wholes = [whole for whole in listed if whole != span] + ([] if span in listed else list(idioms))
        if any(whole.start <= span.start and span.end <= whole.end for whole in wholes):
            continue
        if original.is_in_focus(span) and (term := _term(original, stretch, jmdict)):
            yield term


def _is_listed(original: Original, stretch: Stretch, jmdict: JMdict) -> bool:
    """Tell whether JMdict has these words as one entry. It also lists words with endings, which are no idioms."""
    held = [word.lexeme for word in original.words[stretch.first : stretch.last + 1]]
    if len(held) < 2 or (
        not held[0].is_function and all(each.is_function or each.lemma == "為る" for each in held[1:])
    ):
        return False
    options = [*spellings(stretch, jmdict), stretch.span.of(original.text)]
    return any(not lexeme.is_function for lexeme in held) and any(map(jmdict.entries, options))


def plays(sense: Sense, role: Role) -> bool:
    return not sense.parts_of_speech.isdisjoint(_ROLES[role])


def cited(word: str, role: Role) -> str | None:
    """Put a headword or definition in the form that takes this role: 専念 as a verb is 専念する."""
    if not any(map(str.isalnum, word)):
        return None
    kind = kind_of(word)
    if role in ("noun", "adverb"):
        is_noun = lexemes_of(word)[-1].pos in ("名詞", "接尾辞")
        return word if kind == "fixed" and (is_noun or role == "adverb") else None
    if kind != "fixed":
        return word if role == "adjective" or kind == "verb" else None
    if lexemes_of(word)[-1].pos not in ("名詞", "形状詞", "接尾辞", "副詞"):
        return None
    return word + ("する" if role == "verb" else "だ")


def _term(original: Original, stretch: Stretch, jmdict: JMdict) -> JapaneseTerm | None:
    held = [word.lexeme for word in original.words[stretch.first : stretch.last + 1]]
    first, last, after = held[0], held[-1], original.lexeme(stretch.last + 1)
    if first.is_function or first.pos in ("接尾辞", "代名詞") or first.lemma in WORDS["light_words"]:
        return None
    if not is_japanese(stretch.citation) or original.is_quoted(stretch.span.start):
        return None
    if any(lexeme.is_numeral or lexeme.subpos == "固有名詞" for lexeme in held):
        return None
    is_phrase = any(lexeme.subpos in ("格助詞", "係助詞") for lexeme in held)
    if not is_phrase and (first.subpos == "非自立可能" or last.pos == "助動詞" or last.lemma == "為る"):
        return None
    if (after.pos in ("名詞", "接尾辞") and last.pos == "名詞") or after.pos == last.pos == "動詞":
        return None  # the first half of a compound
    citation = stretch.citation
    role: Role
    if last.pos == "動詞":
        role = "verb"
    elif last.pos == "形容詞" or last.lemma in ("ない", "ず", "たい"):
        role = "adjective"
    elif last.pos in ("名詞", "副詞") and after.lemma in ("為る", "出来る"):
        role, citation = "verb", f"{citation}する"
    elif last.pos == "形状詞" and last.subpos == "一般":
        role, citation = "adjective", f"{citation}だ"
    elif last.pos in ("名詞", "接尾辞", "副詞"):
        role = "adverb" if last.pos == "副詞" and after.lemma != "の" else "noun"
    else:
        return None
    headword, entries = stretch.citation, []
    for spelling in spellings(stretch, jmdict):
        if entries := [each for each in jmdict.entries(spelling) if any(plays(sense, role) for sense in each.senses)]:
            headword = spelling
            break
    if len(held) == 1:
        entries.sort(key=lambda entry: last.lemma not in (*entry.spellings, entry.headword))
    return JapaneseTerm(
        original,
        stretch.span.start,
        headword,
        citation,
        role,
        original.phrases_in(stretch.span),
        is_phrase,
        tuple(entries),
    )
