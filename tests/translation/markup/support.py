from hypothesis import strategies as st
from lxml import etree

CODES = "<ph>&lt;:imk 3&gt;</ph><ph>&lt;:crmk 2&gt;</ph>"
FIGURE_2_ENGLISH = CODES + "Requirements for using IDR"
FIGURE_2_FRENCH = CODES + "Configuration requise pour l&apos;utilisation de l&apos;option IDR"

_WORDS = [
    "Save",
    "the",
    "file",
    "申請書を",
    "出す",
    "ファイル",
    "中文",
    "12",
    "https://a.example/b",
    "{n}",
    "😀",
    "e\u0301",
]
_MARKS = [" ", " ", "  ", "\u3000", "\u200b", "\t", ".", "、", "'", "「", "(", ")", "-"]
_ALONE = ['<x id="1"/>', "<ph>{0}</ph>", "<!-- note -->", "&amp;", "&lt;"]
_PAIRS = [("<b>", "</b>"), ('<g id="2">', "</g>"), ('<bpt i="1">[</bpt>', '<ept i="1">]</ept>')]

texts = st.lists(st.sampled_from([*_WORDS, *_MARKS, "&", "<"]), max_size=12).map("".join)


def _joined(parts):
    return st.lists(parts, max_size=5).map("".join)


def _enclosed(inner):
    return _joined(inner | st.builds(lambda pair, content: content.join(pair), st.sampled_from(_PAIRS), inner))


fragments = st.recursive(_joined(st.sampled_from(_WORDS + _MARKS + _ALONE)), _enclosed, max_leaves=8)


def read_by_lxml(fragment):
    return etree.fromstring(f"<seg>{fragment}</seg>")


def contents(segment):
    """The text inside each element, by its first tag."""
    return [(element.opening.markup, element.span.of(segment.text)) for element in segment.elements]
