import io
import json

import pytest
from django.core.management import CommandError, call_command

from tests.translation.formats.office import docx, paragraph
from tests.translation.formats.office import run as word_run
from tests.translation.formats.paragraphs import texts
from translation.markup.chips import chips_in, plain

CONTRACT = {
    "text", "translation", "back_translation", "c_measure", "score", "flagged", "parts", "cover_score",
    "engine_segments", "signature",
}  # fmt: skip


@pytest.fixture
def run(tmp_path):
    def run_on(command, content, *options, name="input.txt", encoding="utf-8"):
        (file := tmp_path / name).write_bytes(content.encode(encoding))
        call_command(command, str(file), *options, stdout=(output := io.StringIO()), stderr=io.StringIO())
        return output.getvalue().splitlines()

    return run_on


@pytest.fixture
def analyze(run):
    return lambda content, *options, **file: list(map(json.loads, run("analyze", content, "--json", *options, **file)))


def test_text_is_split_into_sentences_in_order(analyze):
    results = analyze("雨が降った。傘を\r\n買った。\r\n")
    assert [result["text"] for result in results] == ["雨が降った。", "傘を買った。"]
    assert all(result.keys() >= CONTRACT for result in results)


def test_each_row_of_an_excel_csv_is_one_unit_with_its_own_translation(analyze):
    table = "Source,Translation\r\n①髙島屋に行った。雨だった。,\r\n本を読んだ。,I read a book.\r\n"
    first, second = analyze(table, name="rows.csv", encoding="cp932")
    assert (first["text"], second["translation"]) == ("①髙島屋に行った。雨だった。", "I read a book.")


def test_stored_translations_are_used_unless_refused(analyze):
    counts = [analyze("雨が降った。", *options)[0]["engine_segments"] for options in ([], [], ["--no-cache"])]
    assert counts[0] == counts[2] > counts[1] == 0


def test_the_threshold_decides_and_is_in_the_signature(analyze):
    sentence = "猫の手も借りたいほど忙しい。"
    [lenient], [strict] = (analyze(sentence, "--measure", "paper", "--threshold", value) for value in ("0", "1"))
    assert not lenient["flagged"] and strict["flagged"]
    assert lenient["signature"] != strict["signature"]


def test_the_plain_printout_has_figure_1s_blocks(run):
    lines = run("analyze", "猫の手も借りたいほど忙しい。", "--measure", "paper", "--table", "--threshold", "1")
    assert "⟦" in lines[0]
    assert all(any(block in line for line in lines) for block in ("Subtrees", "Partial translation", "Check!"))


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("", [], "nothing to check"),
        ("Hello.", [], "no Japanese"),
        ("猫です。", ["--engine", "nonesuch"], "no engine named nonesuch"),
        ("猫です。", ["--threshold", "nan"], "between 0 and 1"),
        ("猫です。", ["--terms", "absent.txt"], "Cannot read absent.txt"),
    ],
)
def test_a_mistake_is_one_line(run, content, options, message):
    with pytest.raises(CommandError, match=message):
        run("analyze", content, *options)


def test_translate_gives_a_line_for_each_line_or_row(run):
    pair = ["--from", "ja", "--to", "en"]
    lines = run("translate", "私は本を読んだ。\r\n\r\nhttps://a.example\n", *pair)
    assert "book" in lines[0] and lines[1:] == ["", "https://a.example"]
    assert len(run("translate", 'source\r\n"一行目。\n二行目。"\r\n猫\r\n', *pair, name="rows.tsv")) == 2


def test_a_file_is_read_in_an_encoding_that_fits_its_language(analyze):
    [result] = analyze("That’s the price.", "--from", "en", "--measure", "paper", encoding="cp1252")
    assert result["text"] == "That’s the price."


def test_questions_are_printed_and_their_readings_are_translated_only_with_suggest(run, analyze):
    text = "領収書は結構です。"
    for options in ([], ["--suggest"]):
        [question] = analyze(text, *options)[0]["questions"]
        assert (question["start"], question["end"], question["kind"]) == (4, 8, "yes_or_no")
        assert ["translation" in reading for reading in question["readings"]] == [bool(options)] * 2
    assert any("I decline: 領収書は必要ありません。" in line for line in run("analyze", text))


def test_suggestions_are_printed_and_change_the_translation(run, analyze):
    idioms = "彼は手のひらを返した。父は匙を投げた。"
    offered = [(result, each) for result in analyze(idioms, "--suggest") for each in result["suggestions"]]
    assert offered and all(each["translation"] != result["translation"] for result, each in offered)
    assert any(offered[0][1]["text"] in line for line in run("analyze", idioms, "--suggest"))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.docx", docx(paragraph("今日は", word_run("雨", "<w:b/>"), "です。"))),
        ("a.html", "<p>今日は<b>雨</b>です。</p>".encode("cp932")),
        ("a.md", "# 今日は**雨**です。\n".encode()),
        ("a.txt", "> 今日は雨です。\n".encode()),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else value,
)
def test_a_document_is_analysed_and_translated_in_its_own_format(tmp_path, name, content):
    (file := tmp_path / name).write_bytes(content)
    call_command("analyze", str(file), "--json", stdout=(printed := io.StringIO()), stderr=io.StringIO())
    analysis = json.loads(printed.getvalue())
    options = "--from", "ja", "--to", "en", "--output", str(out := tmp_path / f"en-{name}")
    call_command("translate", str(file), *options, stderr=io.StringIO())
    [translation] = texts(out.read_bytes(), name, "en")
    assert (analysis["text"], plain(translation)) == ("今日は雨です。", analysis["translation"])
    assert chips_in(translation) == chips_in(texts(content, name)[0])


def test_a_table_or_a_bilingual_file_gains_a_translation_and_keeps_those_that_it_has(run, tmp_path):
    options = "--from", "ja", "--to", "en", "--output", str(out := tmp_path / "out")
    run("translate", "原文\n雨です。\nOK\n", *options, name="a.csv")
    header, rain, other = out.read_text().splitlines()
    assert (header, other) == ("原文,en", "OK,OK") and "rain" in rain
    units = '<trans-unit id="1"><source>雨です。</source></trans-unit>'
    units += '<trans-unit id="2"><source>猫です。</source><target>Mine</target></trans-unit>'
    xliff = f'<xliff><file source-language="ja" target-language="en"><body>{units}</body></file></xliff>'
    run("translate", xliff, *options, name="a.xlf")
    assert "rain" in out.read_text() and "<target>Mine</target>" in out.read_text()


@pytest.mark.parametrize(
    ("name", "content", "output", "message"),
    [
        ("a.md", "雨です。", "a.md", "is the file that is being translated"),
        ("a.md", "雨です。", "nowhere/b.md", "a folder that exists"),
        ("a.md", "It rains.", "b.md", "has no text in ja"),
        ("a.pdf", "%PDF-1.7", "b.pdf", "is a PDF"),
        ("a.docx", "PK", "", "Add --output"),
    ],
)
def test_a_document_that_cannot_be_translated_leaves_no_file(run, tmp_path, name, content, output, message):
    options = ["--output", str(tmp_path / output)] if output else []
    with pytest.raises(CommandError, match=message):
        run("translate", content, "--from", "ja", "--to", "en", *options, name=name)
    assert [(each.name, each.read_text()) for each in tmp_path.glob("?.*")] == [(name, content)]
