import io

import pytest

from tests.translation.formats.tmx.support import read, tmx, tu
from translation.errors import UserError
from translation.formats.tmx.model import Note
from translation.formats.tmx.reader import read_tmx

GOOD = tu(ja="申請します。①髙～", en="I apply in C:\\~.")


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("?>", ' encoding="Shift_JIS"?>').encode("cp932"),
        lambda text: text.replace("?>", ' encoding="Windows-31J"?>').encode("cp932"),
        lambda text: text.replace("?>", ' encoding="utf-16"?>'),  # as .NET writes it through a string
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\r\n " + text,
        lambda text: text.replace("xml:lang", "lang"),
        lambda text: text.replace("<tmx ", '<tmx xmlns="http://www.lisa.org/tmx14" '),
        lambda text: text.replace("申請", "<![CDATA[申]]><!-- a remark --><?tool x?>&#x8ACB;"),
    ],
)
def test_other_spellings_of_a_file_read_alike(saved):
    assert read(saved(tmx(GOOD))) == read(tmx(GOOD))


def test_a_byte_that_the_encoding_lacks_is_named_by_its_line():
    content = tmx(*[GOOD] * 1000, tu(ja="☠")).replace("?>", ' encoding="Shift_JIS"?>')
    with pytest.raises(UserError, match="line 1005: it is cut off, or not in the encoding"):
        read(content.replace("☠", "@@").encode("cp932").replace(b"@@", b"\x81\x20"))


@pytest.mark.parametrize("header", ["", 'srclang="*all*"'])
def test_every_unit_is_read_without_a_source_language(header):
    assert len(read(tmx(GOOD, tu(de="Ja", fr="Oui"), header=header))[1]) == 2


def test_units_come_before_the_file_has_been_read():
    stream = io.BytesIO(tmx(*[tu(ja=f"文{number}") for number in range(5000)]).encode())
    _, units = read_tmx(stream, "a.tmx")
    assert next(units).variants[0].segment == "文0"
    assert stream.tell() < len(stream.getvalue()) / 4
    assert [unit.variants[0].segment for unit in units] == [f"文{number}" for number in range(1, 5000)]


def test_attributes_that_tmx_lacks_become_props():
    [unit] = read(tmx(tu('tuid="1" rating="5" segtype="word"', ja='<ph id="7">x</ph>')))[1]
    assert unit.attributes == {"tuid": "1"}
    assert unit.notes == [Note.prop("x-tu-rating", "5"), Note.prop("x-tu-segtype", "word")]
    assert unit.variants[0].notes == [Note.prop("x-ph-id", "7")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (tmx(GOOD, GOOD, GOOD)[:-40], "line 7: the file is cut off"),
        (tmx(GOOD, tu(ja="A & B")), "line 6: not well-formed"),
        (tmx(GOOD, tu(ja="A&#11;B")), "line 6: not well-formed"),
        (tmx(GOOD, "<tu><tuv><seg>x</seg></tuv></tu>"), "line 6: a <tuv> has no xml:lang"),
        (tmx(GOOD, '<tu><tuv xml:lang="ja">x</tuv></tu>'), "line 6: a <tuv> has no <seg>"),
        (tmx(GOOD, '<tu><tuv xml:lang="ja"><seg/><seg/></tuv></tu>'), "line 6: a <tuv> has a second <seg>"),
        (tmx(GOOD, "<tu/>"), "line 6: a <tu> has no <tuv>"),
        (tmx(GOOD, f"<group>{GOOD}</group>"), "line 6: <group> stands where a <tu> should"),
        (tmx(GOOD, f"</body><body>{GOOD}"), "line 6: <body> stands after"),
        (tmx(tu(ja="&nbsp;"), doctype='<!DOCTYPE tmx SYSTEM "tmx14.dtd">'), "line 5: .*nbsp"),
        (tmx(tu('tuid="&id;"', ja="x"), doctype='<!DOCTYPE tmx SYSTEM "tmx14.dtd">'), "line 5: .*id"),
        ("<xliff><file><body/></file></xliff>", "line 1: this is not TMX"),
        ("<tmx><header/></tmx>", "has no <body>"),
        ("ja,en\n猫,cat\n", "this is a CSV or tab-separated table, not TMX"),
        ("PK\x03\x04,", "this is a zip archive, not TMX"),
        ("", "the file is empty"),
    ],
)
def test_a_fault_names_its_line(content, message):
    with pytest.raises(UserError, match=f"^a.tmx, .*{message}"):
        read(content)


def test_lines_are_counted_past_65535():
    with pytest.raises(UserError, match="line 70006: "):
        read(tmx(GOOD + "\n" * 70_000, "<tu><tuv><seg>x</seg></tuv></tu>"))


def test_entities_are_refused_and_no_dtd_is_fetched(tmp_path):
    (other := tmp_path / "other.dtd").write_text('<!ENTITY word "private">')
    for doctype in ('[<!ENTITY word "text">]', f'[<!ENTITY word SYSTEM "{other}">]', f'SYSTEM "{other}"'):
        with pytest.raises(UserError, match="word"):
            read(tmx(tu(ja="&word;"), doctype=f"<!DOCTYPE tmx {doctype}>"))
