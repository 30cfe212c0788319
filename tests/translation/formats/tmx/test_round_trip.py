from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from tests.translation.formats.tmx.support import dtd_faults, read, tmx, tu, written
from translation.formats.tmx.inline import from_markup
from translation.formats.tmx.model import HEADER_DEFAULTS, Header, Unit, Variant
from translation.formats.tmx.segments import from_text, plain_text

HEADER = Header(HEADER_DEFAULTS, [], [])


def exported(segment):
    return written(HEADER, [Unit([Variant("ja", segment, {}, [])], {}, [])])


def facts(root):
    """What the file says, gathered without the reader: the segments in order, and every value and remark."""
    segments = [
        [(part.tag, part.text or "", part is not seg and part.tail) for part in seg.iter()] for seg in root.iter("seg")
    ]
    values = Counter(value for part in root.iter("header", "tu") for inner in part.iter() for value in inner.values())
    return segments, values + Counter(part.text for part in root.iter("note", "prop") if part.text)


def test_files_from_other_tools_come_out_valid_and_whole(shared):
    paths = sorted((shared / "data/tmx").glob("*/*.tmx"))
    assert paths
    for path in paths:
        content = read(path.read_bytes())
        output = written(*content)
        assert dtd_faults(shared, output) == [], path.name
        assert read(output) == content, path.name
        segments, values = facts(etree.parse(path, etree.XMLParser(remove_comments=True)).getroot())
        our_segments, our_values = facts(etree.fromstring(output.encode()))
        assert our_segments == segments and not values - our_values, path.name


def test_the_compliance_kit_gives_its_text_and_codes(shared):
    [unit] = read((shared / "data/tmx/lisa-kit/ImportTest2C.tmx").read_bytes())[1]
    seg = etree.fromstring(f"<seg>{unit.variants[0].segment}</seg>")
    assert [code.tag for code in seg.iterdescendants()] == ["it", "bpt", "ph", "sub", "hi", "ept"]
    assert plain_text(unit.variants[0].segment).split() == ["Click", "to", "start."]


@given(st.text('\x00\x0b\x1f\x85\u2028\r\n\t <>&#13;amp"\uffff𠮷'))
def test_any_text_survives(text):
    [unit] = read(exported(from_text(text)))[1]
    assert unit.variants[0].segment == from_text(text)
    assert plain_text(unit.variants[0].segment) == text


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("一行目\x0b二行目", "一行目\x0b二行目"),
        ('<g id="1">申請</g>する<bx id="2"/>', "申請する"),
        ('<bpt i="1">[</bpt><b>a<i>b</i></b><ept i="1">]</ept>', "ab"),
        ('<bpt id="1">[</bpt>a<ept id="1">]</ept><it>x</it>', "a"),
        ("H<sub>2</sub>O<ph><b>bold</b></ph><!-- a remark -->", "H2O"),
        ("<hi>a</hi><ph>x<sub>y<hi>z</hi><ph>w</ph></sub></ph>&amp;lt;", "a&lt;"),
    ],
)
def test_any_markup_exports_as_valid_tmx(shared, markup, text):
    segment = from_markup(markup, [])
    assert plain_text(segment) == text
    assert dtd_faults(shared, exported(segment)) == []
    assert read(exported(segment))[1][0].variants[0].segment == segment


def test_a_foreign_tag_is_kept_inside_a_code_of_its_own_number():
    [unit] = read(tmx(tu(ja='<bpt i="1"/><g id="a">字</g><ept i="1"/>')))[1]
    expected = '<bpt i="1"/><bpt i="2">&lt;g id="a"&gt;</bpt>字<ept i="2">&lt;/g&gt;</ept><ept i="1"/>'
    assert unit.variants[0].segment == expected
