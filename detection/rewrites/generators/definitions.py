"""A word replaced by its definition: the paper's lex-to-def knowledge."""

import re
from collections.abc import Iterator

from detection.lexicon.definitions import Definitions
from detection.lexicon.dictionary import Dictionary
from detection.rewrites.edit import Edit
from detection.rewrites.terms import JapaneseTerm, Role, cited
from detection.syntax.inflection import kind_of

MOST_SENSES = 2  # with more, a definition is too likely to be of the wrong one
# Its definitions of adverbs are not adverbs.
_WORDNET_ROLES: dict[Role, str] = {"verb": "v", "adjective": "a", "noun": "n"}
# Signs that a definition lists, hedges or talks about its word, and so could not stand in a sentence in its place.
_NOT_A_PHRASE = re.compile(
    r"[、，,（(「]|また|あるいは|もしくは|特に|など|の一種|の[1１一]つ|^[そあ]の|あなた|主に|何か|誰か|である|行為"
)


def own_definitions(term: JapaneseTerm, dictionary: Dictionary) -> Iterator[Edit]:
    if own := dictionary.own:
        for sense in sorted({*own.senses(term.headword), *own.senses(term.citation)}):
            for phrase in _phrases(own, sense, term.role):
                yield from term.edit(phrase, "definition", 1.0)


def definitions(term: JapaneseTerm, dictionary: Dictionary) -> Iterator[Edit]:
    # A common word is plainer than any definition of it.
    is_prefixed = term.original.after(term.start).pos == "接頭辞"  # JMdict does not count お酒 as common
    if (wordnet := dictionary.wordnet) and (known := term.senses()) and not (term.entries[0].is_common or is_prefixed):
        senses = [sense for sense in wordnet.senses(term.headword) if sense[-1] == _WORDNET_ROLES.get(term.role)]
        for sense in senses if len(senses) <= MOST_SENSES else []:
            for phrase in _phrases(wordnet, sense, term.role):
                if not _NOT_A_PHRASE.search(phrase) and term.headword not in phrase:
                    yield from term.edit(phrase, "definition", 0.65 - 0.1 * len(senses), known[0].glosses)


def predicate_in(definition: str) -> str:
    """Find the predicate that a definition wraps: 魚を釣る in 魚を釣ること, and 静かだ in 静かなさま."""
    bare = re.sub("(?:こと|事|さま|様子?)$", "", definition)
    bare = re.sub("な$", "だ", bare)
    return bare if kind_of(bare) != "fixed" else definition


def _phrases(source: Definitions, sense: str, role: Role) -> Iterator[str]:
    for definition in source.definitions(sense):
        if role in ("noun", "adverb"):
            phrase = cited(definition, role)
        else:
            # A definition that is only a noun may not take する.
            predicate = predicate_in(definition)
            phrase = predicate if kind_of(predicate) != "fixed" else None
        if phrase:
            yield phrase
