"""Helpers that read a document's sentences, and write it back with new ones."""

import io
import re

from translation.formats.documents import Replacement, open_document
from translation.formats.documents.sentences import sentences_in
from translation.text.protected import Protector

JAPANESE = re.compile("[ぁ-ヿ一-鿿々]+")


def opened(content, name, language="ja"):
    return open_document(io.BytesIO(content if isinstance(content, bytes) else content.encode()), name, language)


def found_in(document, language="ja"):
    passages = document.passages()
    return [(each.place, sentence) for each in passages for sentence in sentences_in(each, Protector(), language)]


def texts(content, name, language="ja"):
    return [sentence.text for _, sentence in found_in(opened(content, name, language), language)]


def replacements_for(document, new, language="ja"):
    """`new` is a function of a sentence's text, or a dictionary of the sentences that change."""
    change = new.get if isinstance(new, dict) else new
    made = [
        Replacement(at, each.span, [change(each.text)], codes=each.codes) for at, each in found_in(document, language)
    ]
    return lambda: iter(made)


def exported(content, name, new, into="en", language="ja"):
    document = opened(content, name, language)
    document.write(out := io.BytesIO(), [into], replacements_for(document, new, language))
    return out.getvalue() if isinstance(content, bytes) else out.getvalue().decode()


def outline(content, name, new=None):
    document = opened(content, name)
    return list(document.outline("en" if new else "ja", replacements_for(document, new or {})))


def stand_in(text):
    """A translation that keeps everything but the Japanese words."""
    return JAPANESE.sub("word", text)
