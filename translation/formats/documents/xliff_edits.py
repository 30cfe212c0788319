"""The changes that new sources, translations and approvals make to one unit of an XLIFF file."""

import io
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from translation.formats.documents import xliff_status
from translation.formats.documents.base import Standing
from translation.formats.documents.inline import InlineReader
from translation.formats.documents.segmented import Written, weakest
from translation.formats.documents.xliff_status import Change
from translation.formats.documents.xliff_units import Holder, Segment, marked
from translation.formats.documents.xml_file import Edit, Node, XmlFile
from translation.formats.tmx.segments import format_attributes
from translation.memory.languages import compatible
from translation.text.scripts import is_spaced

_TAG = re.compile("<[^>]*>")


def source_edits(file: XmlFile, holder: Holder, texts: Sequence[Written]) -> Iterator[Edit]:
    edits = [
        file.with_content(segment.source, segment.inline.source_xml(new.text))
        for segment, new in zip(holder.segments, texts, strict=True)
        if new.text is not None
    ]
    yield from edits
    if edits and (whole := holder.node.child("source")) and whole is not holder.source:
        # The same again, without what only a `seg-source` has.
        revised = file.between(holder.source.start, holder.source.end, edits)
        copy = XmlFile(io.BytesIO(revised.encode()), file.name)
        inline = InlineReader(copy).read(next(copy.elements("seg-source", ["seg-source"])))
        yield file.with_content(whole, inline.target_xml(inline.text))


def target_edits(file: XmlFile, holder: Holder, texts: Sequence[Sequence[Written]], language: str) -> Iterator[Edit]:
    """Yield the edits to a unit's targets and status. Each segment's texts are its source, then any translation."""
    new, changes = [], []
    for segment, (source, *translations) in zip(holder.segments, texts, strict=True):
        text, standing = translations[0] if translations else Written(None, None)
        is_revised = source.text not in (None, segment.inline.text)
        if is_revised and segment.translation and text is None and standing != "approved":
            standing = "outdated"
        changes.append(Change(standing, is_revised or text is not None))
        yield from segment.status.segment_edits(file, changes[-1])
        if text is not None:
            new.append((segment, segment.inline.target_xml(text)))
    change = Change(_standing_of(holder, changes), any(each.has_new_text for each in changes))
    yield from xliff_status.holder_edits(file, holder.node, change)
    attributes = xliff_status.target_attributes(holder.node, holder.target, change)
    if not new:
        if holder.target and attributes:
            yield file.with_attributes(holder.target, attributes)
    elif holder.target:
        if "xml:lang" in holder.target.attributes and not compatible(holder.target.get("lang"), language):
            attributes["xml:lang"] = language
        yield file.with_content(holder.target, _content(file, holder, new, language), attributes)
    else:
        tag = holder.source.tag.removesuffix(holder.source.name) + "target"
        attributes["xml:space"] = holder.source.get("space")
        start = tag + format_attributes({name: value for name, value in attributes.items() if value})
        last = holder.node.child("seg-source") or holder.source
        yield file.after(last, f"<{start}>{_content(file, holder, new, language)}</{tag}>")


def _standing_of(holder: Holder, changes: Sequence[Change]) -> Standing | None:
    """Work on some of a unit's segments can lower its status, but never raise it."""
    standing = weakest([each.standing for each in changes if each.standing])
    if standing in ("outdated", "machine", "memory") or all(each.standing for each in changes):
        return standing
    is_confirmed = all(segment.status.is_confirmed for segment in holder.segments)
    return standing if standing == "corrected" and is_confirmed else None


def _content(file: XmlFile, holder: Holder, new: Sequence[tuple[Segment, str]], language: str) -> str:
    first, xml = new[0]
    if first.source is holder.source:
        return f"{xml} " if holder.is_followed and is_spaced(language) and not xml[-1:].isspace() else xml
    # A target that lacks the segments is made after the pattern of the source.
    pattern = holder.target if holder.target and first.target else holder.source
    contents = {segment.target or segment.source: xml for segment, xml in new}
    if pattern is holder.source:  # a locked segment has no translation, and its source is not one
        left = (each for each in marked(pattern) if each not in contents and each.get("translate") != "no")
        contents |= {each: "" for each in left if InlineReader(file).read(each).words.strip()}
    edits = [file.with_content(node, xml) for node, xml in contents.items()]
    if is_spaced(language):
        edits += _spaces(file, marked(pattern), contents)
    return file.between(pattern.content_start, pattern.content_end, edits)


def _spaces(file: XmlFile, segments: Sequence[Node], contents: Mapping[Node, str]) -> Iterator[Edit]:
    """Put a space between two segments that would run together, if either is new. Japanese has none there."""

    def text(node: Node) -> str:
        return contents.get(node, file.between(node.content_start, node.content_end))

    for one, other in pairwise(segments):
        between = _TAG.sub("", file.between(one.end, other.start))
        is_apart = any(map(str.isspace, text(one)[-1:] + between + text(other)[:1]))
        if (contents.get(one) or contents.get(other)) and not is_apart:
            yield Edit(one.end, one.end, " ")
