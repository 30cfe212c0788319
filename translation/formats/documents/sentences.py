"""The sentences of any kind of document, and their translations with the chips in place."""

from collections.abc import Sequence

from translation.formats.documents.base import Passage, TaggedSentence
from translation.formats.documents.segmented import sentence_spans
from translation.markup import chips
from translation.markup.methods import METHODS, MarkupTranslator
from translation.markup.segment import Segment
from translation.text.message import find_sentences
from translation.text.protected import Protector

LONGEST_SEGMENT = 1000


def sentences_in(
    passage: Passage, protector: Protector, language: str, longest: int = LONGEST_SEGMENT
) -> list[TaggedSentence]:
    """Their spans are in the passage's text. A segment of TMX or XLIFF is split only if it is longer than `longest`."""
    if passage.split:
        return passage.split(protector)
    if passage.codes is None:
        return [TaggedSentence(each.span, each.text, []) for each in find_sentences(passage.text, protector, language)]
    return [
        TaggedSentence(
            span,
            text := span.of(passage.text),
            [code for code in passage.codes if code.chip in text or code.kind == "extra"],
        )
        for span in sentence_spans(passage, language, longest)
    ]


def translated_with_chips(
    carrier: MarkupTranslator, sources: Sequence[tuple[str, Sequence[chips.Code]]], method: str = METHODS[0]
) -> list[str]:
    """Each source is a text and its codes, as `chips.for_translation` gives them."""
    segments = [chips.to_segment(text, codes) if codes else Segment(text) for text, codes in sources]
    placed = zip(carrier.translate(segments, method), sources, strict=True)
    return [chips.parted(chips.from_segment(segment, codes), codes) for segment, (_, codes) in placed]


def without_engine(text: str, protector: Protector, language: str) -> str:
    """Translate the terms of a text with chips that has nothing else to translate. No chip can stay inside a term."""
    words = chips.plain(text)
    terms = [span for span in protector.find(words) if protector.glossary_of(span.of(words), language)]
    whole, position = "", 0
    for offset, chip in chips.placed_chips(text):
        offset = next((span.end for span in terms if span.start < offset < span.end), offset)
        whole, position = whole + words[position:offset] + chip, offset
    return protector.without_engine(whole + words[position:], language)
