"""Other spellings of a word, and entries that share a sense with it (the paper's first step)."""

import re
from collections.abc import Iterator

from detection.lexicon.definitions import Definitions
from detection.lexicon.dictionary import Dictionary
from detection.lexicon.jmdict import Entry, Sense
from detection.rewrites.edit import Edit
from detection.rewrites.english import stems
from detection.rewrites.terms import Term, cited, plays

SENSES = 3
GLOSSES = 4
MOST_A_TERM = 4
LEAST_CONFIDENCE = 0.5
POLYSEMY = 0.03  # for each other sense that either word has
_KATAKANA = re.compile("[ァ-ヺー・]+")
_VOICES = {"transitive", "intransitive"}


def synonyms(term: Term, dictionary: Dictionary) -> Iterator[Edit]:
    for word in _mates(dictionary.own, term):
        if new := cited(word, term.role):
            yield from term.edit(new, "synonym", 1.0)
    if term.entries:
        yield from _variants(term)
        yield from sorted(_same_sense(term, dictionary), key=lambda edit: -edit.confidence)[:MOST_A_TERM]


def _variants(term: Term) -> Iterator[Edit]:
    """The usual spelling. Of two words written alike, the rarer is told apart by its reading: 最中 as もなか."""
    likeliest, *homographs = term.entries
    options = [
        (likeliest.headword, likeliest, 0.85),
        *((spelling, likeliest, 0.7) for spelling in likeliest.spellings[:1]),
    ]
    if term.role == "noun":
        options += [(entry.readings[-1], entry, 0.5) for entry in homographs if term.headword in entry.spellings]
    for word, entry, confidence in options:
        if not term.is_phrase and (new := cited(word, term.role)):
            glosses = tuple(gloss for sense in entry.senses[:SENSES] for gloss in sense.glosses)
            yield from term.edit(new, "synonym", confidence, glosses)


def _same_sense(term: Term, dictionary: Dictionary) -> Iterator[Edit]:
    """One dictionary alone often errs, so a word's confidence grows with the evidence for it."""
    grouped, in_wordnet = _mates(dictionary.groups, term), _mates(dictionary.wordnet, term)
    listed = [entry for word in grouped for entry in dictionary.jmdict.entries(word)[:1]]
    for rank, sense in enumerate(term.senses()[:SENSES]):
        glossed = [entry for gloss in sense.glosses[:GLOSSES] for entry in dictionary.jmdict.glossed_as(gloss)]
        for entry in dict.fromkeys([*glossed, *listed]):
            new = cited(entry.headword, term.role)
            if not new or entry in term.entries or not _can_replace(entry, sense, term):
                continue
            names = {entry.headword, *entry.spellings}
            evidence = _agreement(sense, entry.senses[0]) + 0.15 * entry.is_common + 0.15 * term.is_phrase
            evidence += 0.25 * bool(names & set(grouped)) + 0.15 * bool(names & set(in_wordnet)) - 0.15 * rank
            evidence -= POLYSEMY * min(len(term.senses()) + len(entry.senses) - 2, 6)
            if evidence >= LEAST_CONFIDENCE:
                yield from term.edit(
                    new, "headword" if term.is_phrase else "synonym", min(evidence, 0.9), sense.glosses
                )


def _can_replace(entry: Entry, sense: Sense, term: Term) -> bool:
    """Only by its main sense, since that is how a reader and an engine will take it."""
    theirs = entry.senses[0]
    # One who is in a state may have a name: 耳が聞こえない is 聾者だ.
    names_person = term.is_phrase and term.role == "adjective" and theirs.glosses[0].endswith(" person")
    if not (theirs.is_neutral and (plays(theirs, term.role) or names_person)) or "expression" in theirs.parts_of_speech:
        return False
    if _KATAKANA.match(entry.headword) and not _KATAKANA.match(term.headword):
        return False  # a loanword has the gloss of the native word but a narrower use: フィッシュ is no 魚
    ours, voices = sense.parts_of_speech & _VOICES, theirs.parts_of_speech & _VOICES
    return (entry.is_common or term.is_phrase) and not (ours and voices and ours.isdisjoint(voices))


def _agreement(ours: Sense, theirs: Sense) -> float:
    """Up to 0.5: for sharing the leading gloss of either, and for the share of all their glosses."""
    here, there = ([stems(gloss) for gloss in sense.glosses] for sense in (ours, theirs))
    shared = set(here) & set(there) - {frozenset()}
    return 0.125 * ((here[0] in shared) + (there[0] in shared)) + 0.5 * len(shared) / (len(here) + len(there))


def _mates(source: Definitions | None, term: Term) -> list[str]:
    if not source:
        return []
    senses = {sense for name in (term.headword, term.citation) for sense in source.senses(name)}
    return sorted({entry for sense in senses for entry in source.entries(sense)} - {term.headword, term.citation})
