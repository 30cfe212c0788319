from hypothesis import given
from hypothesis import strategies as st

from tests.translation.markup.support import fragments
from translation.markup.fragments import parse
from translation.markup.halves import tagged_chunks
from translation.markup.tokenisation import TOKENISATIONS

PARTIAL = TOKENISATIONS["partial"]


def cut(fragment, most, tokenisation=PARTIAL):
    found = tagged_chunks(tokenisation.encode(fragment), tokenisation, lambda line: len(line.split()) <= most)
    return [(tokenisation.decode(line), has_words) for line, has_words in found]


def test_a_line_that_fits_stays_whole_though_it_has_two_sentences():
    assert cut("<b>Stop. Go</b> on.", 20) == [("<b>Stop. Go</b> on.", True)]


def test_a_long_line_is_cut_outside_its_pairs():
    assert cut("Now <b>stop. Then go</b> on. Then rest.", 10) == [
        ("Now <b>stop. Then go</b> on.", True),
        ("Then rest.", True),
    ]


def test_a_pair_round_everything_does_not_go_to_the_engine():
    assert cut("<p>Stop here. Go on.</p>", 4) == [
        ("<p>", False),
        ("Stop here.", True),
        ("Go on.", True),
        ("</p>", False),
    ]


@given(fragments, st.integers(1, 30), st.sampled_from(list(TOKENISATIONS.values())))
def test_nothing_is_lost_and_no_tag_is_cut(fragment, most, tokenisation):
    segment = parse(fragment)
    parts = cut(segment.xml, most, tokenisation)
    assert "".join("".join(part for part, _ in parts).split()) == "".join(segment.xml.split())
    assert not any(parse(part).strays for part, has_words in parts if has_words)
