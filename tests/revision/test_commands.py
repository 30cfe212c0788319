import io
import json

import pytest
from django.core.management import CommandError, call_command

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
    assert len(run("translate", 'source\n"一行目。\n二行目。"\n猫\n', *pair, name="rows.tsv")) == 2


def test_suggestions_are_printed_and_beat_the_original(run, analyze):
    idioms = "彼は手のひらを返した。父は匙を投げた。"
    offered = [(result, each) for result in analyze(idioms, "--suggest") for each in result["suggestions"]]
    assert offered and all(each["score"] > result["score"] for result, each in offered)
    assert any(offered[0][1]["text"] in line for line in run("analyze", idioms, "--suggest"))
