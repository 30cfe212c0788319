"""The paper's three steps for English: synonyms, a word by its definition, and a phrase by the word that it defines."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from detection.flagging import overlap
from detection.lexicon.definitions import Definitions, defining_lemmas
from detection.lexicon.dictionary import Dictionary
from detection.rewrites.edit import Edit
from detection.rewrites.original import Original
from detection.rewrites.other_languages.substitution import Role, substitute
from detection.rewrites.other_languages.word_counts import uses
from detection.rewrites.suggestion import Origin
from translation.text.any_words import LIGHT, NAME, words_in
from translation.text.english import ENGLISH
from translation.text.spans import Span
from translation.text.words import Word

LONGEST_TERM = 6  # words
MOST_A_TERM = 4
LEAST_SHARE = 0.12  # of the senses in JMdict with the old gloss, those that have the new one too
COMMON = 150  # uses in the parallel text; a common word is plainer than any definition of it
FAMILIAR = 500
MOST_SENSES = 2  # with more, a definition is too likely to be of the wrong one
_PARTS = {"NN": "n", "NNS": "n", "JJ": "a", "RB": "r", **dict.fromkeys(["VB", "VBD", "VBG", "VBN", "VBP", "VBZ"], "v")}
_ROLES: dict[str, Role] = {"n": "noun", "v": "verb"}
_ARTICLE = re.compile("^(?:an?|the|to) ")
_NOT_A_PHRASE = re.compile(
    r"[,:`'\"]|\b(?:or|and|any|some\w*|one\w*|you\w*|etc|especially|usually|used|act|state|quality|relating|having"
    r"|characterized|marked|manner|certain|particular|kind|type|as)\b"
)


@dataclass(frozen=True)
class EnglishTerm:
    original: Original
    words: Sequence[Word]
    part: str  # of speech, by WordNet's letter

    @property
    def span(self) -> Span:
        return Span(self.words[0].start, self.words[-1].end)

    @property
    def citation(self) -> str:
        head = self.words[0 if self.part == "v" else -1]
        text = self.original.text
        return (text[self.span.start : head.start] + head.lexeme.base + text[head.end : self.span.end]).lower()

    def senses(self, source: Definitions) -> list[str]:
        return [sense for sense in source.senses(self.citation) if sense.endswith(f"-{self.part}")]

    def edit(self, new: str, origin: Origin, confidence: float) -> Iterator[Edit]:
        if found := substitute(self.original, self.words, new, _ROLES.get(self.part, "fixed")):
            yield Edit(*found, origin, confidence)


def from_dictionaries(original: Original, dictionary: Dictionary, idioms: Sequence[Span]) -> Iterator[Edit]:
    terms = list(_terms(original))
    for term in terms if dictionary.own else ():
        yield from _from_own(term, dictionary)
    if wordnet := dictionary.english:
        came_back = {word.lexeme.lemma for word in words_in(original.analysis["back_translation"], (), "en")}
        # A word inside an idiom or a compound has no meaning of its own.
        compounds = [term.span for term in terms if len(term.words) > 1 and term.senses(wordnet)]
        for term in terms:
            wholes = [*idioms, *(span for span in compounds if span != term.span)]
            is_inside = any(overlap(whole, term.span) for whole in wholes)
            # A word that came back is not the trouble, and replacing it could only do harm.
            if not is_inside and not defining_lemmas(word.lexeme for word in term.words) <= came_back:
                yield from sorted(_synonyms(term, wordnet, dictionary), key=lambda it: -it.confidence)[:MOST_A_TERM]
                yield from _definitions(term, wordnet)
                yield from _headwords(term, wordnet)


def _terms(original: Original) -> Iterator[EnglishTerm]:
    """Yield every run of words near an underline that could be an entry or a definition."""
    for first, opening in enumerate(original.words):
        if opening.lexeme.is_function or original.is_quoted(opening.start):
            continue
        for last in range(first, min(first + LONGEST_TERM, len(original.words))):
            words, lexeme = original.words[first : last + 1], original.words[last].lexeme
            if lexeme.is_punctuation or lexeme.is_numeral or lexeme.subpos in (NAME, "保護"):
                break
            part = "v" if _PARTS.get(opening.lexeme.form) == "v" else _PARTS.get(lexeme.form)
            is_slight = last == first and (lexeme.subpos == LIGHT or lexeme.base in ENGLISH["calendar"])
            if part and not is_slight and original.is_in_focus(Span(opening.start, words[-1].end)):
                yield EnglishTerm(original, words, part)


def _from_own(term: EnglishTerm, dictionary: Dictionary) -> Iterator[Edit]:
    """Offer the entries of the user's own dictionary, which need no further evidence."""
    assert dictionary.own is not None
    for sense in dictionary.own.senses(term.citation):
        for entry in dictionary.own.entries(sense):
            yield from term.edit(entry, "synonym", 1.0)
        for definition in dictionary.own.definitions(sense):
            yield from term.edit(_ARTICLE.sub("", definition.rstrip(".")), "definition", 1.0)


def _synonyms(term: EnglishTerm, wordnet: Definitions, dictionary: Dictionary) -> Iterator[Edit]:
    """Offer WordNet's synonyms.

    A synset may be of a rare sense. Two words that gloss the same Japanese words are alike in a usual one.
    """
    senses = term.senses(wordnet)
    mates = {entry for sense in senses for entry in wordnet.entries(sense)} - {term.citation}
    lead = "to " * (term.part == "v")
    glossed = dictionary.jmdict.glosses_beside(lead + term.citation) if mates else []
    together = Counter(gloss.removeprefix(lead) for sense in glossed for gloss in sense)
    # A familiar word has more uses, in more of which a near synonym is wrong.
    least = LEAST_SHARE * (2 if uses(term.citation) >= FAMILIAR else 1)
    for mate in sorted(mates):
        share = together[mate] / (len(glossed) + 1) if glossed or len(senses) > 1 else LEAST_SHARE
        # A rarer word is no easier to translate.
        if share >= least and uses(mate) > uses(term.citation) / 2 and _fits(term, mate):
            yield from term.edit(mate, "synonym", min(0.5 + share, 0.8))


def _definitions(term: EnglishTerm, wordnet: Definitions) -> Iterator[Edit]:
    senses = term.senses(wordnet)
    if len(senses) <= MOST_SENSES and uses(term.citation) < COMMON:
        for definition in (text for sense in senses for text in wordnet.definitions(sense)):
            phrase = _ARTICLE.sub("", definition)
            # The longer it is, the more harm a definition of the wrong sense does.
            is_usable = not _NOT_A_PHRASE.search(phrase) and len(senses) * len(phrase.split()) <= LONGEST_TERM
            if is_usable and uses(phrase) > uses(term.citation) and _fits(term, phrase):
                yield from term.edit(phrase, "definition", 0.65 - 0.1 * len(senses))


def _headwords(term: EnglishTerm, wordnet: Definitions) -> Iterator[Edit]:
    """Offer a word in place of a phrase, only where its definition says just what the phrase does."""
    lexemes = [word.lexeme for word in term.words]
    for sense in wordnet.senses_defined_with(defining_lemmas(lexemes)) if len(lexemes) > 1 else ():
        wordings = (words_in(_ARTICLE.sub("", text), (), "en") for text in wordnet.definitions(sense))
        is_same = [lexeme.lemma for lexeme in lexemes] in ([word.lexeme.lemma for word in it] for it in wordings)
        if is_same and sense.endswith(f"-{term.part}"):
            for entry in wordnet.entries(sense):
                # In a word with many senses, this one is unlikely to be what a reader thinks of.
                if " " not in entry and uses(entry) >= COMMON / 5 and len(wordnet.senses(entry)) <= 2 * MOST_SENSES:
                    yield from term.edit(entry, "headword", 0.7)


def _fits(term: EnglishTerm, new: str) -> bool:
    """Tell whether a replacement can stand here.

    A long phrase cannot go before a noun, or between a verb and its object.
    """
    after = term.original.after(term.span.end)
    parts = new.split()
    if term.part == "v":
        if after.form in ("IN", "TO", "RP") and after.lemma not in ("by", "at", "in", "if", "that"):
            return False  # another verb may well take another preposition
        has_object = after.form.startswith(("DT", "PRP", "NN", "JJ", "CD"))
        return len(parts) == 1 or not has_object or (parts[-1] in ENGLISH["prepositions"] and after.form != "PRP")
    return len(parts) <= 2 or after.pos not in ("名詞", "形容詞")
