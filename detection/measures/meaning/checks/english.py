"""Checks for an English source. Into Japanese, the Japanese checks run on the swapped pair, and are turned round."""

import re
from collections.abc import Iterator

from detection.measures.meaning.checks.negation import (
    changed_negation,
    denials,
    english_denials,
    may_deny,
    may_deny_in_english,
    predicate,
)
from detection.measures.meaning.checks.numbers import MONTHS, changed_numbers, unmatched_amounts
from detection.measures.meaning.comparison import Comparison
from detection.measures.meaning.passages import Worded
from detection.measures.meaning.romaji import sound
from detection.measures.reasons import Finding
from translation.text.any_words import NAME
from translation.text.scripts import script_of
from translation.text.spans import Span
from translation.text.words import Word

SHORTEST_COPY = 4  # letters; "kg" and "pdf" are the same in any language
_PLAIN_DENIAL = re.compile(
    r"n['’]t\b|\b(?:no(?:t|ne|thing|body|where|r)?|cannot|never|neither|without|hardly|rarely|only|yet|still|few|little"
    r"|sorry|afraid|hard|difficult|(?:un(?!der|i[toqv])|dis|fail|lack|avoid|stop|refrain|miss)\w*|impossible|\w+less)\b",
    re.IGNORECASE,
)
_TITLE = re.compile(r"\b(?:Mrs?|Ms|Dr|Prof)\.? $")


def copied_words(comparison: Comparison) -> Iterator[Finding]:
    """Find an ordinary word left in Latin letters, for a reader of another script."""
    if script_of(comparison.target) not in ("", "LATIN"):
        left = set(re.findall(rf"(?<![A-Za-z])[a-z]{{{SHORTEST_COPY},}}", comparison.translation.prose))
        for word, span in zip(comparison.source.content, comparison.source.spans, strict=True):
            if word.lexeme.base in left:
                yield Finding("untranslated", word.lexeme.base, span)


def mirrored_numbers(comparison: Comparison) -> Iterator[Finding]:
    mirror, source = comparison.mirror, comparison.source
    if not mirror or not (findings := list(changed_numbers(mirror))):
        return
    # The amount that the writer wrote is more use to them than the one that it became.
    ours = [amount.span for amount in unmatched_amounts(mirror)[1]]
    if findings[0].code == "date" and findings[0].word.endswith("月"):
        ours = [Span(*month.span()) for pattern in MONTHS if (month := pattern.search(source.prose))] or ours
    if ours:
        yield from (Finding(findings[0].code, span.of(source.text), span) for span in ours)
    else:
        yield from (Finding(code, word, comparison.anchor(span.start)) for code, word, span in findings)


def changed_english_names(comparison: Comparison) -> Iterator[Finding]:
    """A name counts as changed if another has appeared. One with a title may also just be gone."""
    source = comparison.source
    seen = f"{comparison.translation.prose} {comparison.back.prose}".casefold()
    for word, span, row in zip(source.content, source.spans, comparison.links, strict=True):
        is_missing = word.lexeme.subpos == NAME and not row.any() and word.lexeme.base.casefold() not in seen
        if is_missing and (_has_stray_name(comparison) or _is_dropped_with_title(comparison, span)):
            yield Finding("name", word.lexeme.base, span)


def changed_english_negation(comparison: Comparison) -> Iterator[Finding]:
    yield from list(_mirrored_negation(comparison)) or _negation_on_return(comparison)


def _mirrored_negation(comparison: Comparison) -> Iterator[Finding]:
    source = comparison.source
    for code, word, span in changed_negation(comparison.mirror) if comparison.mirror else ():
        if code == "negation_lost":
            yield Finding("negation_gained", word, comparison.anchor(span.start))
        elif ours := english_denials(source):
            yield _lost(source, next((each for each in ours if each.of(source.prose) == word), ours[0]))


def _negation_on_return(comparison: Comparison) -> Iterator[Finding]:
    """The fault may be the way back's. So a Japanese translation must bear it out, or else the denied word be there."""
    source, back, mirror = comparison.source, comparison.back, comparison.mirror
    for denier, other in ((source, back), (back, source)):
        if _PLAIN_DENIAL.search(other.prose) or (not mirror and may_deny_in_english(other)):
            continue
        for denial in english_denials(denier)[:1]:
            denied = {word.lexeme.lemma for word in _after(denier, denial)}
            twins = [Span(word.start, word.end) for word in other.content if word.lexeme.lemma in denied]
            if denier is source and (not may_deny(mirror.source) if mirror else twins):
                yield _lost(source, denial)
            elif denier is back and mirror:
                for negation, before in list(denials(mirror.source))[:1]:
                    span = predicate(mirror.source, before, negation)
                    yield Finding("negation_gained", span.of(mirror.source.text), comparison.anchor(span.start))
            elif denier is back and twins:
                yield Finding("negation_gained", denial.of(back.text), twins[0])


def _lost(source: Worded, denial: Span) -> Finding:
    """Report a lost negation, with the word that it denies."""
    span = Span(denial.start, max((word.end for word in _after(source, denial)), default=denial.end))
    return Finding("negation_lost", span.of(source.text), span)


def _after(passage: Worded, denial: Span) -> list[Word]:
    return [word for word in passage.content if word.start >= denial.end][:1]


def _has_stray_name(comparison: Comparison) -> bool:
    if mirror := comparison.mirror:
        words = zip(mirror.source.content, mirror.links, strict=True)
        return any(word.lexeme.subpos == NAME and not row.any() and sound(word.lexeme.lemma) for word, row in words)
    known = {word.lexeme.lemma for word in comparison.source.content}
    return any(word.lexeme.subpos == NAME and word.lexeme.lemma not in known for word in comparison.back.content)


def _is_dropped_with_title(comparison: Comparison, span: Span) -> bool:
    return bool(_TITLE.search(comparison.source.prose, max(span.start - 6, 0), span.start))
