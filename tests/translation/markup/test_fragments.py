import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.translation.markup.support import FIGURE_2_ENGLISH, contents, fragments, read_by_lxml
from translation.markup.fragments import is_well_formed, parse


@given(fragments)
def test_a_fragment_is_written_back_as_it_was(fragment):
    assert parse(fragment).xml == fragment


@given(
    st.lists(
        st.sampled_from(["<b>", "</b>", "<ph>", "</ph>", '<a b="&">', "</a>", *"<>&\x0b]a", "&#0;", "<!--", "-->"])
    )
)
def test_anything_at_all_is_written_well_formed(pieces):
    written = parse("".join(pieces)).xml
    assert read_by_lxml(written).tag == "seg"


def test_native_codes_are_no_part_of_the_text():
    segment = parse(FIGURE_2_ENGLISH)
    assert segment.text == "Requirements for using IDR"
    assert [tag.markup for tag in segment.tags] == ["<ph>&lt;:imk 3&gt;</ph>", "<ph>&lt;:crmk 2&gt;</ph>"]
    assert parse('a<ph x="1">img <sub>A <hi>cat</hi></sub></ph>b').text == "ab"


@pytest.mark.parametrize("fragment", ['<ph translate="no">Orikaeshi Cloud</ph>', "<ph>Orikaeshi Cloud</ph>"])
def test_ditas_phrase_is_text(fragment):
    assert parse(fragment).text == "Orikaeshi Cloud"


@pytest.mark.parametrize(
    ("first", "last"),
    [
        ('<bpt i="1">{\\b </bpt>', '<ept i="1">}</ept>'),
        ('<bx id="1" rid="7"/>', '<ex id="2" rid="7"/>'),
        ('<sc id="1"/>', '<ec startRef="1"/>'),
        ('<ph>&lt;gui a="b"&gt;</ph>', '<it pos="end">&lt;/gui&gt;</it>'),
        ("<ut>&lt;b&gt;</ut>", "<ut>&lt;/b&gt;</ut>"),
    ],
)
def test_codes_that_begin_and_end_are_a_pair(first, last):
    assert contents(parse(f"Press {first}Save{last} now")) == [(first, "Save")]


def test_entities_and_bare_signs_are_text():
    segment = parse("a & b <= c &lt;d&gt; &#x3042;&nbsp;<![CDATA[<i>&amp;]]> ?x=1&copy=2 <field name>")
    assert (segment.text, segment.tags) == ("a & b <= c <d> あ\xa0<i>&amp; ?x=1&copy=2 <field name>", ())


@pytest.mark.parametrize(
    ("fragment", "strays"),
    [("a <b>c", ("<b>",)), ("<b><i>a</b></i>", ("<i>", "</i>")), ('<x a="1" a="2"/>', ('<x a="1" a="2"/>',))],
)
def test_broken_markup_is_named_and_kept_as_text(fragment, strays):
    segment = parse(fragment)
    assert segment.strays == strays and all(stray in segment.text for stray in strays)


def test_a_prefix_needs_no_declaration():
    assert is_well_formed('<mq:ch val="a>b"/>') and len(parse('<mq:ch val="a>b"/>').tags) == 1


def test_nesting_too_deep_to_follow_is_text():
    segment = parse("<b>" * 1200 + "a" + "</b>" * 1200)
    assert len(segment.elements) == 100 and is_well_formed(segment.xml)
