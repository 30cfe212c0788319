"""Other spellings of a word, and entries that share a sense with it (the paper's first step)."""

import re
from collections.abc import Iterator

from detection.lexicon.definitions import Definitions
from detection.lexicon.dictionary import Dictionary
from detection.rewrites.edit import Edit
from detection.rewrites.english import stems
from detection.rewrites.suggestion import Origin
from detection.rewrites.terms import JapaneseTerm, cited, plays
from translation.text.jmdict import Entry, Sense
from translation.text.scripts import is_japanese
from translation.text.spans import Span

SENSES = 3
GLOSSES = 4
MOST_A_TERM = 4
LEAST_CONFIDENCE = 0.5
LEAST_FAMILIARITY = 0.8
POLYSEMY = 0.03  # for each other sense of the new word, and twice that for the old
_KATAKANA = re.compile("[ァ-ヺー・]+")
_VOICES = {"transitive", "intransitive"}


def own_synonyms(term: JapaneseTerm, dictionary: Dictionary) -> Iterator[Edit]:
    """Offer the entries that the user gave the same definition. They need no further evidence."""
    for word in _mates(dictionary.own, term):
        if new := cited(word, term.role):
            yield from term.edit(new, "synonym", 1.0)


def synonyms(term: JapaneseTerm, dictionary: Dictionary) -> list[Edit]:
    return (
        sorted(_same_sense(term, dictionary), key=lambda edit: -edit.confidence)[:MOST_A_TERM] if term.entries else []
    )


def variants(term: JapaneseTerm) -> Iterator[Edit]:
    """Offer the usual spelling. Of two words written alike, the rarer is told apart by its reading: 最中 as もなか."""
    if term.is_phrase or not term.entries:
        return
    likeliest, *homographs = term.entries
    # A word in kana may be any of its homophones.
    is_certain = term.headword in likeliest.spellings or not any(entry.is_common for entry in homographs)
    is_auxiliary = term.headword.endswith(("てくる", "ていく", "でくる", "でいく"))  # rightly in kana
    if (
        is_certain
        and not is_auxiliary
        and is_japanese(likeliest.headword)
        and likeliest.senses[0].is_neutral
        and (usual := cited(likeliest.headword, term.role))
    ):
        yield from term.edit(usual, "synonym", 0.85)
    if term.role == "noun" and len(term.headword) > 1:
        known = {stems(gloss) for sense in likeliest.senses for gloss in sense.glosses}
        for entry in homographs:
            sense = entry.senses[0]
            if entry.headword == term.headword and sense.is_neutral and stems(sense.glosses[0]) not in known:
                yield from term.edit(entry.readings[0], "synonym", 0.4, sense.glosses)


def _same_sense(term: JapaneseTerm, dictionary: Dictionary) -> Iterator[Edit]:
    """Offer words of the same sense.

    One dictionary alone often errs, so a word's confidence grows with the evidence for it.
    """
    grouped, in_wordnet = _mates(dictionary.groups, term), _mates(dictionary.wordnet, term)
    listed = [entry for word in grouped for entry in dictionary.jmdict.entries(word)[:1]]
    origin: Origin = "headword" if term.is_phrase else "synonym"
    senses = term.senses()
    other_senses = 0 if term.is_phrase else 2 * (len(senses) - 1)
    # A familiar word has more uses, in more of which a near synonym is wrong.
    least = LEAST_CONFIDENCE + 0.3 * term.entries[0].familiarity * (not term.is_phrase)
    for rank, sense in enumerate(senses[:SENSES]):
        glossed = [entry for gloss in sense.glosses[:GLOSSES] for entry in dictionary.jmdict.glossed_as(gloss)]
        for entry in dict.fromkeys([*glossed, *listed]):
            new = cited(entry.headword, term.role)
            if not new or entry in term.entries or not _can_replace(entry, sense, term):
                continue
            names = {entry.headword, *entry.spellings}
            evidence = _agreement(sense, entry.senses[0]) + 0.1 * entry.familiarity + 0.2 * term.is_phrase
            evidence += 0.25 * bool(names & set(grouped)) + 0.15 * bool(names & set(in_wordnet))
            evidence -= 0.15 * rank + POLYSEMY * min(other_senses + len(entry.senses) - 1, 8)
            if evidence >= least:
                yield from term.edit(new, origin, min(evidence, 0.85), sense.glosses)


def _can_replace(entry: Entry, sense: Sense, term: JapaneseTerm) -> bool:
    """Tell whether an entry can replace the term.

    Only its main sense counts, since that is how a reader and an engine will take it.
    """
    theirs = entry.senses[0]
    # One who is in a state may have a name: 耳が聞こえない is 聾者だ.
    names_person = term.is_phrase and term.role == "adjective" and theirs.glosses[0].endswith(" person")
    if not (theirs.is_neutral and (plays(theirs, term.role) or names_person)) or "expression" in theirs.parts_of_speech:
        return False
    if _KATAKANA.match(entry.headword) or (_KATAKANA.fullmatch(term.headword) and term.entries[0].is_common):
        return False  # a loanword shares its gloss with native words of other uses: プログラム is not always 番組
    if entry.readings[0] in term.entries[0].readings:
        return False  # 棲む is 住む, spelt so as to narrow it
    # A rarer word is no easier to translate, and seldom keeps the company that the commoner one does.
    if not term.is_phrase and entry.familiarity < max(term.entries[0].familiarity - 0.2, LEAST_FAMILIARITY):
        return False
    return term.role != "verb" or _takes_same_cases(term, sense, theirs)


def _takes_same_cases(term: JapaneseTerm, ours: Sense, theirs: Sense) -> bool:
    """Tell whether two senses take the same particles.

    JMdict marks no noun with する as transitive, so there the sentence's own particles decide.
    """
    here, there = ours.parts_of_speech & _VOICES, theirs.parts_of_speech & _VOICES
    if not there:
        return term.is_phrase or here != {"intransitive"}
    has_object = "を" in term.original.cases(Span(term.start, term.start + len(term.headword)))
    return not there.isdisjoint(here or {"transitive" if has_object else "intransitive"})


def _agreement(ours: Sense, theirs: Sense) -> float:
    """Give two senses up to 0.5, for sharing the leading gloss of either and for the share of all their glosses."""
    here, there = ([stems(gloss) for gloss in sense.glosses] for sense in (ours, theirs))
    shared = set(here) & set(there) - {frozenset()}
    return 0.125 * ((here[0] in shared) + (there[0] in shared)) + 0.5 * len(shared) / (len(here) + len(there))


def _mates(source: Definitions | None, term: JapaneseTerm) -> list[str]:
    if not source:
        return []
    senses = {sense for name in (term.headword, term.citation) for sense in source.senses(name)}
    return sorted({entry for sense in senses for entry in source.entries(sense)} - {term.headword, term.citation})
