import io
from itertools import chain

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from tests.translation.formats.tmx.support import tmx, tu
from translation.errors import UserError
from translation.formats.documents import Replacement, open_document, targets_of
from translation.formats.documents.segmented import sentence_spans
from translation.markup import chips
from translation.markup.breaches import breach_in
from translation.memory.chips import Tagging
from translation.text.spans import Span


def xliff(*units, languages='source-language="ja-JP" target-language="en-US"'):
    return (
        '<?xml version="1.0"?>\r\n<xliff version=\'1.2\' xmlns:sdl="s" xmlns:mq="m">'
        f"<file {languages}><!-- &amp; --><body>\r\n{''.join(units)}</body></file></xliff>"
    )


def unit(content, attributes=""):
    return f'<trans-unit id="1"{attributes}>{content}</trans-unit>'


def seg(mid, text):
    return f'<mrk mtype="seg" mid="{mid}">{text}</mrk>'


def opened(content, name="a.xlf", language="ja"):
    return open_document(io.BytesIO(content if isinstance(content, bytes) else content.encode()), name, language)


def texts(content, **options):
    return [passage.text for passage in opened(content, **options).passages()]


def written(document, *changes, languages=("ja", "en"), standing="machine"):
    """Each change is a passage's new source and its translations."""
    replacements = [
        Replacement(passage.place, Span(0, len(passage.text)), change, [standing] * len(change))
        for passage, change in zip(document.passages(), changes, strict=True)
    ]
    document.write(out := io.BytesIO(), languages, lambda: iter(replacements))
    return out.getvalue()


def test_every_shared_file_is_kept_byte_for_byte_and_takes_new_texts(shared):
    paths = [*(shared / "data/tmx").glob("*/*.tmx"), *(shared / "data/tmx/xliff").iterdir()]
    assert len(paths) > 50
    for path in paths:
        if path.name in ("omegat-empty.tmx", "omegat-zh-ja.tmx"):  # they have no English
            continue
        passages = list((document := opened(data := path.read_bytes(), path.name, "en")).passages())
        assert written(document, *([None] for _ in passages), languages=["en"]) == data, path.name
        language = next(chain((tag for passage in passages for tag in passage.given), targets_of(document)), "fr")
        new = [(f"新&{each.text}", f"訳<{chips.for_translation(each.text, each.codes)[0]}") for each in passages]
        etree.fromstring(result := written(document, *new, languages=["en", language]))
        again = opened(result, path.name, "en").passages()
        assert [(each.text, each.given[language].text) for each in again] == new, path.name


LEAVES = ["文", "a b", " ", "\n", "&lt;", "‹1›", '<x ctype="lb"/>', "<ph id='>'>&lt;b<sub>x</sub></ph>", "<mq:ch/>"]
HALVES = [f'<{name} rid="{pair}">x</{name}>' for name in ("bpt", "ept") for pair in (1, 2)]
PAIRS = ["<g>{}</g>", *(f'<mrk mtype="{kind}">{{}}</mrk>' for kind in ("x-sdl-added", "x-sdl-deleted", "protected"))]
CONTENT = st.recursive(
    st.sampled_from(LEAVES + HALVES),
    lambda inner: st.builds(str.format, st.sampled_from(PAIRS), inner) | st.lists(inner, min_size=2).map("".join),
    max_leaves=15,
)


@given(CONTENT)
def test_any_segment_is_written_back_as_it_was_and_can_enter_a_memory(content):
    document = opened(file := xliff(unit(f"<source>{content}文{content}</source>")))
    [passage] = document.passages()
    assert breach_in(passage.text, passage.codes) is None
    assert written(document, [passage.text], languages=["ja"]).decode() == file
    tagging = Tagging(passage.text, passage.codes)
    assert etree.fromstring(f"<seg>{tagging.source}</seg>").find(".//g") is None


def test_trados_segments_are_revised_in_both_sources_and_a_locked_one_is_left():
    def file(first, target, status):
        defined = f'<sdl:seg-defs><sdl:seg id="1 a"{status}/><sdl:seg id="2" locked="true"/></sdl:seg-defs>'
        segmented = f'<g id="1">{seg("1_x0020_a", first)} {seg(2, "固定。")}</g>'
        targets = f'<g id="1">{target} {seg(2, "Fixed.")}</g>'
        source = f'<source><g id="1">{first} 固定。</g></source><seg-source>{segmented}</seg-source>'
        return xliff(unit(f"{source}<target>{targets}</target>{defined}"))

    before = file('<g id="2">保存</g>する。', '<mrk mtype="seg" mid="1_x0020_a"/>', ' percent="75"')
    after = file('<g id="2">保存</g>します。', seg("1_x0020_a", '<g id="2">Save</g>.'), ' conf="Draft" origin="mt"')
    assert texts(before) == ["‹1›保存‹/1›する。"]
    assert written(opened(before), ["‹1›保存‹/1›します。", "‹1›Save‹/1›."]).decode() == after


def test_a_missing_target_is_made_with_the_segments_and_says_who_translated_it():
    source = f"<source>一。二。</source><seg-source>{seg(1, '一。')}{seg(2, '二。')}</seg-source>"
    document = opened(xliff(unit(source), languages='source-language="ja"'))
    target = f'<target state="signed-off">{seg(1, "One.")} {seg(2, "Two.")}</target>'
    expected = xliff(unit(source + target), languages='source-language="ja" target-language="en"')
    assert written(document, [None, "One."], [None, "Two."], standing="approved").decode() == expected


def test_what_is_locked_or_not_for_translation_is_not_read():
    source = "<source>文。</source>"
    locked = [unit(source, attributes) for attributes in (' translate="no"', ' mq:locked="locked"')]
    grouped = f'<group translate="no">{unit(source)}</group>'
    protected = unit('<source><mrk mtype="protected">OK</mrk>を押す</source><alt-trans><source>別</source></alt-trans>')
    assert texts(xliff(*locked, grouped, protected)) == ["‹1/›を押す"]


def test_tracked_changes_are_read_as_accepted_kept_in_the_source_and_left_out_of_the_target():
    deleted, added = (
        '<mrk mtype="x-mq-tc" mq:tctype="del">古い</mrk>',
        '<mrk mtype="x-mq-tc" mq:tctype="ins">新しい</mrk>',
    )
    document = opened(xliff(unit(f"<source>{deleted}{added}本</source><target/>", ' mq:status="NotStarted"')))
    assert [chips.plain(passage.text) for passage in document.passages()] == ["新しい本"]
    expected = unit(
        f"<source>{deleted}{added}書籍</source><target>A new book</target>", ' mq:status="MachineTranslated"'
    )
    assert written(document, ["‹1/›‹2›新しい‹/2›書籍", "A new book"]).decode() == xliff(expected)


def test_a_files_own_translations_are_told_from_an_engines_and_from_copies():
    targets = ["<target>Text</target>", '<target state-qualifier="mt-suggestion">Text</target>', "<target>文</target>"]
    content = xliff(*(unit(f"<source>文</source>{target}") for target in targets))
    found = [passage.given for passage in opened(content).passages()]
    assert found == [{"en-US": ("Text", False)}, {"en-US": ("Text", True)}, {}]
    with pytest.raises(UserError, match="is for translation into en-US, so it cannot hold fr"):
        written(opened(content), *[[None, "Texte"]] * 3, languages=["ja", "fr"])


def test_xliff_2_is_translated_by_segment_except_where_that_is_turned_off():
    def file(language, state, target):
        return (
            f'<xliff version="2.0" srcLang="ja"{language}><file><unit id="1">'
            '<ignorable><source><sm id="m" translate="no"/></source></ignorable><segment><source>一</source></segment>'
            '<ignorable><source><em startRef="m"/></source></ignorable>'
            f'<segment{state}>\n <source><pc id="1">二</pc><ph id="2"/></source>{target}</segment>'
            "</unit></file></xliff>"
        )

    expected = file(' trgLang="en"', ' state="translated"', '\n <target><ph id="2"/><pc id="1">Two</pc></target>')
    assert written(opened(file("", "", "")), [None, "‹2/›‹1›Two‹/1›"], standing="corrected").decode() == expected


def test_line_breaks_and_text_like_a_chip_stay_as_they_were():
    source = '<source> one<x id="1" ctype="lb"/>two\n three ‹1›\n</source>'
    document = opened(content := xliff(unit(source), languages='source-language="en"'), language="en")
    [text] = [passage.text for passage in document.passages()]
    assert (text, chips.plain(text)) == ("one‹1/› two‹2/› three ‹3/›", "one two three ")
    assert written(document, [text], languages=["en"]).decode() == content


@pytest.mark.parametrize(
    ("declared", "encoding"), [("UTF-16", "utf-16"), ("Shift_JIS", "cp932"), ("UTF-8", "utf-8-sig")]
)
def test_tmx_gains_a_variant_for_each_language_in_its_own_encoding(declared, encoding):
    def file(variants):
        return f'<?xml version="1.0" encoding="{declared}"?><tmx><body><tu>{variants}</tu></body></tmx>'.encode(
            encoding
        )

    source = '<tuv lang="JA-JP"><seg><ph>Name</ph>髙い</seg></tuv>'
    added = '<tuv lang="en" changeid="MT!"><seg>High<ph>Name</ph></seg></tuv>'
    assert written(opened(file(source), "a.tmx"), [None, "High‹1/›"]) == file(source + added)


def test_only_a_segment_that_is_too_long_is_split_and_never_inside_a_pair():
    [passage] = opened(xliff(unit("<source><g id='1'>一。<g id='2'>二。三。</g>四。</g></source>"))).passages()
    assert sentence_spans(passage, "ja", 100) == [(0, len(passage.text))]
    assert [span.of(passage.text) for span in sentence_spans(passage, "ja", 5)] == ["一。", "‹2›二。三。‹/2›", "四。"]


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.xlf", xliff(unit("<source>文</source>"))[:-30], "line 3: the file is cut off"),
        ("a.xlf", xliff(unit("<source>A & B</source>")), "line 3: not well-formed"),
        ("a.xlf", "ja\ten\n猫\tcat\n", "a CSV or tab-separated table, not XLIFF"),
        ("a.xlf", b"PK\x03\x04\xff\0", "a zip archive, not XLIFF"),
        ("a.xlf", '<!DOCTYPE xliff [<!ENTITY a "b">]><xliff>&a;</xliff>', "declares the entity a"),
        ("a.xlf", '<!DOCTYPE xliff SYSTEM "absent.dtd"><xliff>&nbsp;</xliff>', "entity nbsp is not defined"),
        ("a.xlf", xliff(unit(f"<source>{'<g>' * 99}文{'</g>' * 99}</source>")), "nested more than 100 deep"),
        ("a.xlf", '<?xml version="1.0" encoding="nonsense"?><xliff/>', "not in the encoding"),
        ("a.xlf", tmx(tu(ja="文")), "not XLIFF"),
        ("a.xlf", "", "the file is empty"),
        ("a.xlf", xliff(unit("<source>Ja</source>"), languages='source-language="de" target-language="fr"'), "de → fr"),
        ("a.tmx", tmx(tu(de="Ja", fr="Oui")), "nothing in ja. It has de, fr"),
    ],
)
def test_a_fault_is_named(name, content, reason):
    with pytest.raises(UserError, match=reason):
        texts(content, name=name)


def test_of_two_regional_variants_the_source_is_the_one_that_the_file_names():
    variants = {"en-GB": "Colour", "en-US": "Color"}
    content = tmx(tu(**variants), tu('srclang="en-gb"', **variants), header='srclang="EN-us"')
    assert texts(content, name="a.tmx", language="en") == ["Color", "Colour"]
    assert texts(content, name="a.tmx", language="en-GB") == ["Colour", "Colour"]


def test_memoq_codes_that_tracked_changes_renumbered_still_find_their_chips(shared):
    passages = opened((shared / "data/tmx/xliff/memoq-changetracking.mqxliff").read_bytes(), language="en").passages()
    assert [passage.given["ja"].text for passage in passages][-2:] == [
        "WITH ‹2›TAGS‹/2›, ‹1›PARAGRAPH‹/1› #3.",
        "‹1›ABRACADABRA‹/1› #4 with ‹2›TAGS‹/2›.",
    ]


@pytest.mark.parametrize(
    ("before", "standings", "after"),
    [
        ("new", ["approved", "approved"], "signed-off"),
        ("new", ["approved", None], "new"),
        ("new", ["corrected", None], "new"),
        ("final", ["corrected", None], "translated"),
    ],
)
def test_a_unit_rises_in_status_only_with_all_its_segments(before, standings, after):
    def file(state):
        source, target = seg(1, "一。") + seg(2, "二。"), f"{seg(1, 'One.')} {seg(2, 'Two.')}"
        return xliff(unit(f'<seg-source>{source}</seg-source><target state="{state}">{target}</target>'))

    document = opened(file(before))
    replacements = [
        Replacement(passage.place, Span(0, 2), [None, "One." if standing == "corrected" else None], [None, standing])
        for passage, standing in zip(document.passages(), standings, strict=True)
    ]
    document.write(out := io.BytesIO(), ["ja", "en"], lambda: iter(replacements))
    assert out.getvalue().decode() == file(after)
