"""The subject or object that Japanese leaves out and English needs. Only the writer knows it, so these are choices."""

from collections.abc import Iterator, Sequence

from detection.lexicon.jmdict import JMdict
from detection.rewrites.edit import Edit
from detection.rewrites.mood import mood_of
from detection.rewrites.passage import Passage
from detection.rewrites.suggestion import Origin
from detection.rewrites.word_lists import WORDS
from translation.text.spans import Span
from translation.text.words import Lexeme

CONFIDENCE = 0.7
SUBJECTS = ("私は", "私たちは", "あなたは", "彼は", "彼女は", "彼らは")
OBJECTS = ("それを", "これを", "それらを")
_IMPERSONAL = {"れる", "られる", "願う", "済む", "御座る", "失礼", "良い", "欲しい", "ば"}
_TOPIC_MARKS = {"は", "が", "も", "って", "こそ", "なんて"}


def omissions(passage: Passage, jmdict: JMdict) -> Iterator[Edit]:
    root = _main_predicate(passage)
    held = [word.lexeme for word in passage.spoken(root)]
    verb = _verb(held)
    predicate = [word.lexeme for word in passage.words if word.start >= passage.tree.phrases[root].span.start]
    if not verb or any(lexeme.lemma in _IMPERSONAL for lexeme in predicate):
        return
    is_transitive = any("transitive" in entry.senses[0].parts_of_speech for entry in jmdict.entries(verb.base)[:1])
    is_transitive |= verb.lemma in WORDS["transitive_nouns"]
    span = passage.tree.phrases[root].span
    dependents, cases = passage.dependents(span), passage.cases(span)
    if any(_is_bare_argument(passage.ending(number)) for number in dependents):
        return
    mood = mood_of([word.lexeme for word in passage.words])
    start = _clause_start(passage, dependents)
    has_subject = cases & _TOPIC_MARKS or any(word.lexeme.lemma in ("は", "私", "僕", "俺") for word in passage.words)
    is_favour = any(lexeme.lemma in ("呉れる", "貰う", "頂く") for lexeme in held)
    is_personal = is_transitive or verb.lemma in WORDS["personal_intransitives"]
    if is_personal and not (has_subject or mood.is_request or is_favour):
        # A question is most often about the listener, and a statement about the speaker.
        subjects = sorted(SUBJECTS, key=lambda subject: mood.is_question and subject != "あなたは")
        yield from _choices(start, subjects, "subject")
    has_object = any(word.lexeme.lemma in ("を", "は") for word in passage.words) or cases - {"に", "で", "から", "て"}
    is_about = "ついて" in passage.text or any(passage.ending(number).lemma == "か" for number in dependents)
    if is_transitive and not (has_object or is_about) and verb.lemma not in WORDS["complete_without_object"]:
        yield from _choices(span.start, OBJECTS, "object")


def _main_predicate(passage: Passage) -> int:
    """Find the last phrase, or the verb that a trailing ください or います belongs to."""
    root = len(passage.tree) - 1
    while root and passage.ending(root - 1).lemma == "て" and passage.spoken(root)[0].lexeme.subpos == "非自立可能":
        root -= 1
    return root


def _verb(held: Sequence[Lexeme]) -> Lexeme | None:
    held = [lexeme for lexeme in held if lexeme.pos != "接頭辞"]
    if held and held[0].pos == "動詞":
        return held[0]
    return held[0] if len(held) > 1 and held[0].pos == "名詞" and held[1].lemma in ("為る", "致す") else None


def _is_bare_argument(ending: Lexeme) -> bool:
    """Tell whether a phrase is an argument whose particle was dropped, as the subject's is in 俺、行くよ.

    A word of time is no argument.
    """
    return ending.pos in ("代名詞", "名詞") and not ending.lemma.endswith(tuple("日週月年今朝夜晩後前時回度近分間"))


def _clause_start(passage: Passage, dependents: Sequence[int]) -> int:
    """Find where the main clause starts, after any greeting, name or earlier clause."""
    ends = [
        passage.tree.phrases[number].span.end
        for number in ([0, *dependents] if dependents else [])
        if passage.before(passage.tree.phrases[number].span.end).is_punctuation
        or passage.ending(number).pos in ("接続詞", "感動詞")
    ]
    return max(ends, default=passage.words[0].start)


def _choices(offset: int, options: Sequence[str], origin: Origin) -> Iterator[Edit]:
    for place, option in enumerate(options):
        yield Edit(Span(offset, offset), option, origin, CONFIDENCE, choice=place)
