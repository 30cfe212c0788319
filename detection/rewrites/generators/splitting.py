"""Ending a sentence where one of its clauses ends."""

import re
from collections.abc import Iterator

from detection.rewrites.edit import Edit, each_and_all
from detection.rewrites.mood import Mood, mood_of
from detection.rewrites.original import Original
from detection.rewrites.predicates import finished
from translation.text.spans import Span
from translation.text.words import Lexeme

CONFIDENCE = 0.85
SHORTEST_CLAUSE = 5  # characters
_HESITATIONS = ("ああ", "ねえ", "あの", "さあ", "えー")
# The particle that links a clause to the next, and the comma after it. Either may be missing.
_LINK = re.compile(r"(けれども|けれど|けど|が|ので|から|し|て|で|)([、，]\s*|)$")
# が and けど often only open a subject, and promise no contrast.
_PREFACE = re.compile("(?:[んの](?:です|だ)|思います|思う|ません|申します|失礼です|恐縮です)$")
# Words of wish, duty or guess. They may reach back over an earlier clause, which a cut would leave as plain fact.
_MODAL = re.compile(
    "たい|べき|こと[がにをは]|必要|思|でしょう|だろう|かも|はず|ほしい|欲しい|予定|つもり|よう[にだで]|そしたら|そう[だでな]|らしい"
)
# Verbs that work as particles, as in について and を通じて. They look like the end of a clause, and are not.
_POSTPOSITION = re.compile(
    "(?:につい|に関し|に対し|によっ|により|にとっ|とし|におい|に向け|を通[じし]|に応じ|に基づ[いき]|に加え|に比べ|をめぐ[っり]|"
    "を除[いき]|含め|相[ま俟]っ|をはじめ|に[従伴][いっ]|に沿っ|にわた[っり]|に続き|を受け|に合わせ|に際し|にあた[っり])(?:まし)?$"
)


def splits(original: Original) -> list[Edit]:
    return each_and_all(original.text, _splits(original))


def _splits(original: Original) -> Iterator[Edit]:
    mood = mood_of([word.lexeme for word in original.words])
    for number, phrase in enumerate(original.tree.phrases[:-1]):
        link = _LINK.search(original.text, phrase.span.start, phrase.span.end)
        if not link or original.is_quoted(phrase.span.end) or not _is_sentence(original, phrase.span.end):
            continue
        if link[2] and _stands_alone(original, number):
            yield Edit(Span(*link.span(2)), _full_stop(phrase.span.of(original.text)), "split", CONFIDENCE)
        elif link.start() in original.starts and link[0] and (edit := _at_conjunction(original, number, link, mood)):
            yield edit


def _full_stop(phrase: str) -> str:
    return "？" if re.search(r"(?<!そうです)か\W*$", phrase) else "。"


def _is_sentence(original: Original, start: int) -> bool:
    """Tell whether the rest can be a sentence: not a bare name, or the と思う of a quotation."""
    rest = [word.lexeme for word in original.words if word.start >= start and not word.lexeme.is_punctuation]
    return bool(rest) and not rest[0].is_function and any(_is_clause_word(lexeme) for lexeme in rest)


def _is_clause_word(lexeme: Lexeme) -> bool:
    return lexeme.pos in ("動詞", "形容詞", "助動詞", "感動詞") or lexeme.subpos == "終助詞"


def _stands_alone(original: Original, number: int) -> bool:
    """Tell whether the text up to this phrase is complete.

    A comma after a finished sentence or a greeting is a full stop in all but shape.
    """
    ending = original.ending(number)
    lemmas = [word.lexeme.lemma for word in original.spoken(number)]
    if ending.pos == "感動詞":
        return ending.subpos != "フィラー" and len(ending.base) > 1 and ending.base not in _HESITATIONS
    if ending.lemma == "か":
        return lemmas[-2:][0] in ("です", "ます")  # after a plain verb it may be "whether"
    if ending.subpos == "終助詞":
        return lemmas[-2:][0] in ("です", "ます", "だ", "た", "よ")
    is_marked = not {"です", "ます", "下さる"}.isdisjoint(lemmas)
    return is_marked and ending.form.startswith(("終止形", "命令形", "意志推量形"))


def _at_conjunction(original: Original, number: int, link: re.Match[str], mood: Mood) -> Edit | None:
    index = original.starts[link.start()]
    particle, predicate = link[1], original.lexeme(index - 1)
    clause = re.split("[、，]", original.text[: link.start()])[-1]
    if clause.endswith(("ものだ", "ものです", "もんだ", "恐れ入ります", "といけない")):
        return None
    if len(clause) < SHORTEST_CLAUSE or len(original.text) - link.end() < SHORTEST_CLAUSE:
        return None
    is_sequence = particle in ("て", "で", "")
    if is_sequence:
        is_statement = not (mood.is_question or mood.is_request or mood.negations)
        if not (link[2] and is_statement and predicate.form.startswith("連用形")) or _POSTPOSITION.search(clause):
            return None
        if predicate.pos != "動詞" and predicate.lemma not in ("ます", "れる", "られる"):
            return None
    elif not predicate.form.startswith(("終止形", "連体形")) or original.lexeme(index).subpos == "格助詞":
        return None
    # In 注文の件ですが the clause only names the topic, and is no statement.
    if (
        predicate.lemma == "です"
        and original.lexeme(index - 2).subpos == "普通名詞"
        and particle.startswith(("が", "け"))
    ):
        return None
    if not _is_whole_clause(original, number, is_sequence):
        return None
    found = finished(original, index - 1, is_polite=mood.is_polite, is_past=is_sequence and mood.is_past)
    if not found:
        return None
    opener = _opener(particle, clause, mood)
    if opener and original.after(link.end()).pos == "接続詞":
        return None
    return Edit(Span(found[0].start, link.end()), f"{found[1]}。{opener}", "split", CONFIDENCE - 0.15 * is_sequence)


def _is_whole_clause(original: Original, number: int, is_sequence: bool) -> bool:
    """Tell whether the sentence can be cut here: nothing before the cut belongs to what follows it, and the clause is
    not part of a later one.
    """
    phrases = original.tree.phrases
    for earlier in range(number):
        ending = original.ending(earlier)
        if (phrases[earlier].head or 0) > number and ending.pos == "助詞" and ending.subpos != "終助詞":
            has_own_subject = "が" in original.cases(phrases[number].span)
            if ending.lemma != "は" or has_own_subject:
                return False
    next_words = original.spoken(number + 1)
    if next_words[0].lexeme.pos in ("形容詞", "形状詞") and next_words[-1].lexeme.form.startswith("連体形"):
        return False  # 若いが有能な人 is one noun phrase
    # In 調べて、報告する必要がある the first verb is as necessary as the second.
    return not is_sequence or (phrases[number].head == len(phrases) - 1 and not _MODAL.search(original.text))


def _opener(particle: str, clause: str, mood: Mood) -> str:
    if particle in ("ので", "から") and not mood.is_request:
        return "ですから、" if mood.is_polite else "だから、"
    if particle == "し":
        return "それに、"
    if particle in ("て", "で", ""):
        return "そして、"
    if mood.is_question or mood.is_request or _PREFACE.search(clause):
        return ""
    return "しかし、" if particle == "が" else "でも、"
