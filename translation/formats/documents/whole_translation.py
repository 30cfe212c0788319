"""A whole document goes through an engine, and is written back in its own format."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import IO

from translation.formats.documents import Document, Passage, Replacement, languages_written
from translation.formats.documents.base import TaggedSentence
from translation.formats.documents.sentences import sentences_in, translated_with_chips
from translation.markup import chips
from translation.markup.methods import METHODS, MarkupTranslator
from translation.text.scripts import is_written_in
from translation.text.spans import Span

SENTENCES_AT_ONCE = 250
Watcher = Callable[[Sequence[int]], Iterable[int]]


def translate_document(
    document: Document,
    name: str,
    out: IO[bytes],
    carrier: MarkupTranslator,
    method: str = METHODS[0],
    watched: Watcher = iter,
) -> int:
    """Returns how many sentences were translated. `watched` wraps the batches, as a progress bar does.

    A sentence in another language is left as it is, and so is a translation that a bilingual file already has.
    """
    source, target, protector = carrier.source, carrier.target, carrier.translator.protector
    found = [(passage, each) for passage in document.passages() for each in sentences_in(passage, protector, source)]
    found = [(passage, each) for passage, each in found if not passage.given_in(target)]
    sources = [chips.for_translation(sentence.text, sentence.codes) for _, sentence in found]
    texts = [text for text, _ in sources]
    wanted = [at for at, (_, each) in enumerate(found) if is_written_in(protector.prose(each.plain), source)]
    carrier = replace(carrier, translator=carrier.translator.among([each.plain for _, each in found]))
    for start in watched(range(0, len(wanted), SENTENCES_AT_ONCE)):
        batch = wanted[start : start + SENTENCES_AT_ONCE]
        for at, text in zip(batch, translated_with_chips(carrier, [sources[at] for at in batch], method), strict=True):
            texts[at] = text
    languages = languages_written(name, document.is_table, source, [target])
    document.write(
        out,
        languages,
        lambda: (_replacement(*each, text, len(languages)) for each, text in zip(found, texts, strict=True)),
    )
    return len(wanted)


def _replacement(passage: Passage, sentence: TaggedSentence, text: str, languages: int) -> Replacement:
    span, kept = Span(*(passage.offset + each for each in sentence.span)), [None] * (languages - 1)
    return Replacement(passage.place, span, [*kept, text], [*kept, "machine"], sentence.codes)
