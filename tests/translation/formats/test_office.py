import re
import shutil
import subprocess
from collections import Counter

import pytest
from lxml import etree

from tests.translation.formats.office import (
    PREFIXES,
    docx,
    drawn,
    field,
    paragraph,
    parts_of,
    pptx,
    run,
    shape,
    text_box,
)
from tests.translation.formats.paragraphs import JAPANESE, exported, opened, outline, stand_in, texts
from translation.errors import UserError
from translation.formats.documents.office import package

BOLD = "<w:b/>"
WHO = 'w:id="9" w:author="A"'
RUBY = f"<w:ruby><w:rubyPr/><w:rt>{run('ねこ')}</w:rt><w:rubyBase>{run('猫')}</w:rubyBase></w:ruby>"
STYLES = """<w:docDefaults><w:rPrDefault><w:rPr><w:sz w:val="21"/></w:rPr></w:rPrDefault></w:docDefaults>
<w:style w:type="paragraph" w:styleId="1"><w:name w:val="heading 1"/><w:rPr><w:b/></w:rPr></w:style>
<w:style w:type="character" w:styleId="a3"><w:name w:val="Hyperlink"/><w:rPr><w:u w:val="single"/></w:rPr></w:style>"""
HEADING = '<w:pStyle w:val="1"/>'
LINK = '<w:hyperlink r:id="web">' + run("資料", '<w:rStyle w:val="a3"/>') + "</w:hyperlink>"
NUMBERING = """<w:abstractNum w:abstractNumId="0">
<w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="japaneseCounting"/><w:lvlText w:val="第%1章"/></w:lvl>
<w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="aiueoFullWidth"/><w:lvlText w:val="%2"/></w:lvl>
</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>"""
ITEM = '<w:numPr><w:ilvl w:val="{}"/><w:numId w:val="1"/></w:numPr>'
TRACKED = (
    paragraph(
        "会議は", f"<w:del {WHO}>{run('<w:delText>月曜</w:delText>')}</w:del>", f"<w:ins {WHO}>{run('火曜')}</w:ins>"
    )
    + paragraph("場所は", properties=f"<w:rPr><w:del {WHO}/></w:rPr>")
    + paragraph("本社です。")
    + f"<w:tbl><w:tr><w:trPr><w:del {WHO}/></w:trPr><w:tc>{paragraph('消えた行')}</w:tc></w:tr>"
    + f"<w:tr><w:tc>{paragraph('残る行')}</w:tc><w:tc><w:p/></w:tc></w:tr></w:tbl>"
)
EVERYTHING = docx(
    paragraph(
        '<w:hyperlink w:anchor="_Toc1">'
        + run("1")
        + run("<w:tab/>")
        + run("概要")
        + run("<w:tab/>")
        + field("PAGEREF _Toc1", "3")
        + "</w:hyperlink>"
    )
    + paragraph(
        '<w:bookmarkStart w:id="1" w:name="_Toc1"/>',
        "概要",
        '<w:bookmarkEnd w:id="1"/>',
        properties=HEADING + ITEM.format(0),
    )
    + paragraph(
        LINK, "を読む", run('<w:footnoteReference w:id="1"/>'), "こと。", text_box("枠の中"), properties=ITEM.format(1)
    )
    + paragraph(
        "・",
        run(RUBY),
        "です。",
        '<w:commentRangeStart w:id="0"/>',
        "犬",
        '<w:commentRangeEnd w:id="0"/>',
        run('<w:commentReference w:id="0"/>'),
        "です。",
    )
    + '<w:sdt><w:sdtPr><w:dataBinding w:xpath="/a" w:storeItemID="b"/></w:sdtPr>'
    + f"<w:sdtContent>{paragraph('題名')}</w:sdtContent></w:sdt>"
    + TRACKED
    + '<w:p/><w:sectPr><w:headerReference w:type="default" r:id="header"/></w:sectPr>',
    styles=STYLES,
    numbering=NUMBERING,
    header=paragraph("社外秘"),
    footnotes=f'<w:footnote w:id="1">{paragraph(run("<w:footnoteRef/>"), " 脚注")}</w:footnote>',
    comments=f'<w:comment w:id="0" w:author="A">{paragraph("確認")}</w:comment>',
    chart=drawn("売上") + "<c:strCache><c:pt><c:v>東京</c:v></c:pt></c:strCache>" * 2,
    diagramData=drawn("計画"),
    diagramDrawing=drawn("計画"),
)
DECK = pptx(
    shape(drawn("本文"), drawn('<a:pPr lvl="1"/>', "内訳\t金額"), placeholder="body")
    + shape(drawn("表題"), placeholder="title")
    + shape(drawn("社名"), placeholder="ftr"),
    f"<p:grpSp>{shape(drawn('図形'), description='説明')}</p:grpSp>"
    + f'<a:tbl><a:tblPr firstRow="1"/><a:tr><a:tc><a:txBody>{drawn("頭")}</a:txBody></a:tc></a:tr></a:tbl>'
    + shape(drawn("社名"), placeholder="ftr"),
    notes=shape(drawn("原稿"), placeholder="body"),
    layout=shape(drawn("クリックして入力"), placeholder="title") + shape(drawn("社外秘")),
)


def find(data, path, part="word/document.xml"):
    return etree.fromstring(parts_of(data)[part]).xpath(path, namespaces=PREFIXES)


def test_every_text_of_a_word_file_is_found_once_and_translated_everywhere():
    assert texts(EVERYTHING, "a.docx") == [
        *(
            "概要",
            "‹1›資料‹/1›を読む‹2/›こと。",
            "枠の中",
            "猫です。",
            "犬です。",
            "題名",
            "会議は火曜",
            "場所は本社です。",
        ),
        *("残る行", "脚注", "確認", "社外秘", "売上", "東京", "計画", "枠の説明", "第‹1›1‹/1›章"),
    ]
    export = exported(EVERYTHING, "a.docx", stand_in)
    assert not [name for name, xml in parts_of(export).items() if JAPANESE.search(xml.decode())]
    assert parts_of(export)["word/styles.xml"] == parts_of(EVERYTHING)["word/styles.xml"]
    assert set(find(export, "//w:r[w:t]/w:rPr/w:lang/@w:val")) == {"en-US"} and not find(
        export, "//w:r[w:t][not(*/w:lang)]"
    )
    assert find(export, "//w:lvl/*/@w:val", "word/numbering.xml") == [
        "1",
        "decimal",
        "word%1word",
        "1",
        "lowerLetter",
        "%2",
    ]
    assert not find(export, "//w:dataBinding | //w:ins | //w:del") and len(find(export, "//w:tr")) == 1
    for kept in ("bookmarkStart", "commentRangeEnd", "commentReference", "footnoteReference", "fldChar", "txbxContent"):
        assert len(find(export, f"//w:{kept}")) == len(find(EVERYTHING, f"//w:{kept}"))


def test_a_revision_changes_its_own_paragraph_and_nothing_else():
    assert parts_of(exported(EVERYTHING, "a.docx", {}, "ja")) == parts_of(EVERYTHING)
    revised = exported(EVERYTHING, "a.docx", {"猫です。": "猫でした。", "場所は本社です。": "本社で行います。"}, "ja")
    assert [name for name, xml in parts_of(revised).items() if xml != parts_of(EVERYTHING)[name]] == [
        "word/document.xml"
    ]
    old, new = ({etree.tostring(each) for each in find(data, "//w:body/*")} for data in (EVERYTHING, revised))
    assert (len(old - new), len(new - old)) == (3, 2)  # two of them were joined by a tracked change
    assert find(revised, "//w:rt//w:t/text() | //w:delText/text()") == ["ねこ", "月曜"]
    assert find(revised, "//w:commentRangeStart/following-sibling::*[1]/w:t/text()") == ["犬"]
    assert texts(revised, "a.docx")[3:8] == ["猫でした。", "犬です。", "題名", "会議は火曜", "本社で行います。"]


def test_only_a_file_with_tracked_changes_has_the_notice():
    assert opened(docx(TRACKED), "a.docx").notices == ["tracked changes"]
    assert opened(docx(paragraph("猫")), "a.docx").notices == []


@pytest.mark.parametrize(
    ("text", "properties", "is_seen"),
    [
        ("申請", '<w:rFonts w:hint="eastAsia"/><w:lang w:eastAsia="zh-TW"/><w:noProof/><w:kern w:val="0"/>', False),
        ("申請", '<w:b w:val="0"/><w:color w:val="auto"/><w:sz w:val="21"/><w:szCs w:val="40"/>', False),
        ("申請", '<w:rFonts w:ascii="Arial"/>', False),
        ("　", BOLD, False),
        ("API", '<w:rFonts w:ascii="Consolas"/>', True),
        ("申請", '<w:color w:val="FF0000"/>', True),
        ("申請", '<w:rStyle w:val="a3"/>', True),
        ("　", '<w:u w:val="single"/>', True),
    ],
)
def test_runs_are_joined_unless_they_can_be_told_apart(text, properties, is_seen):
    file = docx(
        paragraph("今日の", '<w:proofErr w:type="spellStart"/>', run(text, properties), "を見る。"), styles=STYLES
    )
    assert texts(file, "a.docx") == [f"今日の‹1›{text}‹/1›を見る。" if is_seen else f"今日の{text}を見る。"]


def test_formatting_links_and_fields_go_where_their_chips_are_put():
    small = '<w:sz w:val="16"/>'
    file = docx(
        paragraph(run("必ず", BOLD + small), LINK, run("の", small), field("REF a", "図1"), run("を見る。次。", small)),
        styles=STYLES,
    )
    source, _ = texts(file, "a.docx")
    assert source == "‹1›必ず‹/1›‹2›資料‹/2›の‹3›図1‹/3›を見る。"
    export = exported(file, "a.docx", {source: "See ‹3›Fig. 1‹/3› of ‹2›it‹/2› ‹1›now‹/1›\x0b<&>.", "次。": "Next."})
    assert "".join(find(export, "//w:t/text()")) == "See Fig. 1 of it now <&>. Next."
    assert find(export, "//w:r[*/w:b]/w:t/text() | //w:hyperlink[@r:id='web']/w:r[*/w:rStyle]/w:t/text()") == [
        "it",
        "now",
    ]
    assert find(export, "//w:r[*/@w:fldCharType='end']/preceding-sibling::*[1]/w:t/text()") == ["Fig. 1"]
    assert find(export, "//w:r[w:t][not(*/w:sz)]/w:t/text()") == ["Fig. 1", "it"]


def test_a_check_box_is_a_lone_chip():
    box = f"<w:sdt><w:sdtPr/><w:sdtContent>{run('☐')}</w:sdtContent></w:sdt>"
    export = exported(docx(paragraph("同意", box, "する")), "a.docx", {"同意‹1/›する": "‹1/› I agree"})
    assert find(export, "//w:sdtContent//w:t/text() | //w:p/w:r/w:t/text()") == ["☐", " I agree"]


def test_a_caption_keeps_its_bookmark_and_an_old_reading_is_no_word():
    marked = '<w:bookmarkStart w:id="1" w:name="_Ref1"/>', "図", field("SEQ 図", "1"), '<w:bookmarkEnd w:id="1"/>'
    file = docx(paragraph(*marked, field(r"EQ \* jc2 \o\ad(\s\up 9(ねこ),猫)"), "の絵"))
    assert texts(file, "a.docx") == ["‹1›図‹2›1‹/2›‹/1›猫の絵"]
    export = exported(file, "a.docx", lambda _: "‹1›Figure ‹2›1‹/2›‹/1› A cat")
    assert find(export, "//w:bookmarkEnd/following::w:t/text() | //w:instrText/text()") == ["SEQ 図", " A cat"]


def test_every_text_of_a_deck_is_found_in_the_order_in_which_it_is_shown():
    assert texts(DECK, "a.pptx") == ["表題", "本文", "内訳", "金額", "社名", "原稿", "図形", "頭", "説明", "社外秘"]
    export = exported(DECK, "a.pptx", stand_in)
    assert JAPANESE.findall(b"".join(parts_of(export).values()).decode()) == ["クリックして入力"]
    assert set(find(export, "//@lang", "ppt/slides/slide2.xml")) == {"en-US"}
    assert "word\tword" in "".join(find(export, "//a:t/text()", "ppt/slides/slide2.xml"))


def test_a_sentence_on_a_slide_runs_across_a_line_break_and_keeps_its_link():
    link = '<a:r><a:rPr dirty="0"><a:hlinkClick r:id="web"/></a:rPr><a:t>資料</a:t></a:r>'
    same = '<a:r><a:rPr lang="en-US" b="0"><a:latin typeface="+mn-lt"/></a:rPr><a:t>PDF</a:t></a:r>'
    deck = pptx(shape(drawn(link, "の", same, "を", "<a:br/>", "　読む。", "<a:br/>", "・次")))
    assert texts(deck, "a.pptx") == ["‹1›資料‹/1›のPDFを‹2/›読む。", "次"]
    export = exported(deck, "a.pptx", lambda text: "Read‹2/› ‹1›it‹/1›." if text != "次" else "Next")
    children = find(export, "//a:p/*", "ppt/slides/slide1.xml")
    assert [each.findtext("{*}t", "|") for each in children] == ["Read", "|", "it", ".", "|", "•", " ", "Next", "|"]
    assert children[2].find(".//{*}hlinkClick") is not None


def test_typed_bullets_and_hashtags_stay_outside_the_sentences_and_are_not_left_japanese():
    deck = pptx(shape(drawn("（ア）申請"), drawn("#契約　＃追加"), drawn("・"), drawn("ー"), drawn("１２")))
    assert texts(deck, "a.pptx") == ["申請", "契約", "追加"]
    shown = outline(exported(deck, "a.pptx", stand_in), "a.pptx")
    assert ["".join(run.text for run in block.runs) for block in shown] == ["(a) word", "#word #word", "•", "-", "12"]


def test_the_outlines_have_headings_lists_tables_and_links():
    blocks = outline(EVERYTHING, "a.docx")
    shown = [(*block.role[:2], "".join(run.text for run in block.runs)) for block in blocks]
    assert shown[:3] == [("paragraph", 0, "1 概要 3"), ("heading", 1, "概要"), ("number", 2, "資料を読むこと。")]
    assert (blocks[0].place, blocks[0].runs[1].sentence) == (blocks[1].place, 0)
    assert blocks[2].runs[0][:3] == ("資料", "https://a.example/", {"u"})
    assert [block.role.cell.column for block in blocks if block.role.cell] == [0, 1]
    assert "確認" not in str(shown) and str(shown).count("枠の中") == 1
    assert [block.role[:2] for block in outline(DECK, "a.pptx")][:4] == [
        ("heading", 2),
        ("bullet", 1),
        ("bullet", 2),
        ("aside", 0),
    ]


@pytest.mark.parametrize(
    ("name", "data", "message"),
    [
        ("a.pdf", b"%PDF-1.7", "is a PDF.*open it in Word"),
        ("a.docx", b"%PDF-1.7", "is a PDF"),
        ("a.doc", bytes.fromhex("d0cf11e0a1b11ae1"), "save it as .docx"),
        ("a.pptx", bytes.fromhex("d0cf11e0a1b11ae1"), "save it as .pptx"),
        ("a.odt", b"PK", "save it as .docx"),
        ("a.xlsx", bytes.fromhex("d0cf11e0a1b11ae1") + "EncryptedPackage".encode("utf-16-le"), "remove the password"),
        ("a.docx", EVERYTHING[:-30], "is damaged"),
        ("a.docx", b"", "is damaged"),
        ("a.docx", docx("<w:p>"), "is damaged"),
        ("a.docx", docx(" " * 11_000_000), "200 times its size. Split it"),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else value,
)
def test_a_file_that_cannot_be_read_says_what_to_do(name, data, message):
    with pytest.raises(UserError, match=message):
        opened(data, name)


def test_too_much_xml_is_refused_before_it_is_parsed(monkeypatch):
    monkeypatch.setattr(package, "MAX_XML_BYTES", 2000)
    with pytest.raises(UserError, match="MB of text and formatting"):
        opened(EVERYTHING, "a.docx")


def test_real_files_keep_their_structure_and_lose_their_japanese(shared):
    def counted(data):
        xml = b"".join(part for name, part in parts_of(data).items() if name.endswith(".xml")).decode()
        return Counter(re.findall(r"<\w+:(p|tbl|tc|drawing|pic|fldChar|hyperlink|bookmarkStart|br|tab)[ />]", xml))

    paths = sorted(shared.glob("data/office/*x"))
    assert paths
    for path in paths:
        export = exported(data := path.read_bytes(), path.name, stand_in)
        assert counted(export) == counted(data)
        assert not [text for text in texts(export, path.name) if JAPANESE.search(text)]


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed.")
def test_libreoffice_opens_an_export_and_shows_no_japanese(tmp_path):
    (tmp_path / "a.docx").write_bytes(exported(EVERYTHING, "a.docx", stand_in))
    (tmp_path / "b.pptx").write_bytes(exported(DECK, "a.pptx", stand_in))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "html", "a.docx", "b.pptx"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=120)
    for name in ("a.html", "b.html"):
        shown = "".join(etree.parse(tmp_path / name, etree.HTMLParser(encoding="utf-8")).xpath("//body//text()"))
        assert "word" in shown and not JAPANESE.search(shown)
