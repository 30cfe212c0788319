"""Restoring the を or が that speech drops."""

from collections.abc import Iterator

from detection.rewrites.edit import Edit
from detection.rewrites.original import Original
from detection.rewrites.word_lists import WORDS
from translation.text.jmdict import JMdict
from translation.text.spans import Span
from translation.text.words import Lexeme

CONFIDENCE = 0.75


def dropped_particles(original: Original, jmdict: JMdict) -> Iterator[Edit]:
    """Restore particles that speech drops, so that メール打つ becomes メールを打つ and 時間ない becomes 時間がない."""
    for index, word in enumerate(original.words[1:], start=1):
        noun, predicate = original.lexeme(index - 1), word.lexeme
        if noun.subpos != "普通名詞" or original.lexeme(index - 2).is_numeral or not _is_thing(noun, jmdict):
            continue
        particle = _case_of(predicate, jmdict)
        is_passive = original.lexeme(index + 1).lemma in ("れる", "られる")
        endings = ("ない", "なく") if predicate.lemma in ("有る", "無い") else (predicate.base,)
        is_compound = any(jmdict.entries(noun.base + ending) for ending in endings)
        if particle and not (is_passive or is_compound) and particle not in original.cases(Span(word.start, word.end)):
            yield Edit(Span(word.start, word.start), particle, "plain", CONFIDENCE)


def _is_thing(noun: Lexeme, jmdict: JMdict) -> bool:
    """Tell whether a noun names a thing, rather than a time or an amount, which needs no particle."""
    senses = [sense for entry in jmdict.entries(noun.base)[:1] for sense in entry.senses[:1]]
    is_adverb = any(sense.parts_of_speech & {"adverb", "copula"} for sense in senses)
    return (
        bool(senses)
        and not noun.base.startswith("一")
        and not is_adverb
        and noun.lemma not in WORDS["light_words"] + WORDS["joined_without_no"]
    )


def _case_of(predicate: Lexeme, jmdict: JMdict) -> str | None:
    if predicate.lemma in ("有る", "無い", "多い", "少ない", "高い", "欲しい", "掛かる", "足りる", "分かる"):
        return "が"
    if predicate.pos != "動詞" or predicate.lemma in WORDS["complete_without_object"]:
        return None
    voices = [entry.senses[0].parts_of_speech for entry in jmdict.entries(predicate.base)[:1]]
    return "を" if any("transitive" in voice and "intransitive" not in voice for voice in voices) else None
