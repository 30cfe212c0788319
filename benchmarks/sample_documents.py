"""Japanese documents of each kind, and as long as a benchmark wants them."""

import io
import re
from collections.abc import Sequence
from copy import deepcopy
from html import escape
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree

Pair = tuple[str, str]  # Japanese, English

# What a segment of XLIFF holds. Trados numbers its tags through the file, and Okapi and memoQ keep the native code.
PLAIN, NUMBERED = "{text}", '<g id="{number}">{text}</g>'
NATIVE = '<bpt id="1">&lt;b&gt;</bpt>{text}<ept id="1">&lt;/b&gt;</ept><ph id="2">%s</ph>'
_XLIFF = (
    '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2"><file source-language="ja"><body>\n{}</body>'
)
# Each takes ten sentences.
_HTML = (
    '<h2>{}</h2>\n<p>{}<b>{}</b>{}</p>\n<ul>\n<li>{}</li>\n<li><a href="/next">{}</a></li>\n</ul>\n'
    "<table><tr><td>{}</td><td>{}</td></tr></table>\n<p>{}<br>{}</p>\n"
)
_MARKDOWN = "## {}\n\n{} **{}** {}\n\n- {}\n- [{}](/next)\n\n| {} | {} |\n|---|---|\n\n> {}\n> {}\n\n"


def xliff(pairs: Sequence[Pair], pattern: str, *, is_translated: bool) -> bytes:
    def unit(number: int, pair: Pair) -> str:
        source, target = (pattern.format(number=number, text=escape(_one_line(text))) for text in pair)
        translation = f'  <target xml:lang="en" state="translated">{target}</target>\n' if is_translated else ""
        return f'<trans-unit id="{number}">\n  <source>{source}</source>\n{translation}</trans-unit>\n'

    units = "".join(unit(number, pair) for number, pair in enumerate(pairs))
    return (_XLIFF.format(units) + "</file></xliff>").encode()


def html(sentences: Sequence[str]) -> bytes:
    body = _sections(_HTML, list(map(escape, sentences)))
    return f'<!DOCTYPE html>\n<html lang="ja"><head><meta charset="utf-8"></head><body>\n{body}</body></html>'.encode()


def markdown(sentences: Sequence[str]) -> bytes:
    return _sections(_MARKDOWN, sentences).encode()


def repeated(path: Path, times: int) -> bytes:
    """Repeat the body of a Word file, or the shapes on each slide of a PowerPoint file."""
    with ZipFile(path) as original, ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name in original.namelist():
            data = original.read(name)
            if re.fullmatch(r"word/document\.xml|ppt/slides/[^/]*\.xml", name):
                root = etree.fromstring(data)
                holder = next(root.iter("{*}body", "{*}spTree"))
                contents = [each for each in holder if not each.tag.endswith(("Pr", "extLst"))]
                end = holder.index(contents[-1]) + 1
                holder[end:end] = [deepcopy(each) for _ in range(times - 1) for each in contents]
                data = etree.tostring(root, encoding="utf-8")
            archive.writestr(name, data)
    return file.getvalue()


def _sections(pattern: str, sentences: Sequence[str]) -> str:
    return "".join(pattern.format(*sentences[start : start + 10]) for start in range(0, len(sentences) - 9, 10))


def _one_line(text: str) -> str:
    return "".join(filter(str.isprintable, text))
