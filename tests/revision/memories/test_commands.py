import io
import json

import pytest
from django.core.management import CommandError, call_command

from tests.translation.formats.tmx.support import read, tmx, tu

MAIN = ["--memory", "main"]
JA_EN = [*MAIN, "--from", "ja", "--to", "en"]


def run(*arguments):
    call_command(*arguments, stdout=(output := io.StringIO()), stderr=io.StringIO())
    return output.getvalue()


@pytest.fixture(autouse=True)
def report(_site, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    units = tu(ja="申請書を出します。", en="Q &amp; A"), tu(ja="<hi>保存</hi>する", en="<hi>Save</hi>")
    (tmp_path / "a.tmx").write_text(tmx(*units), encoding="utf-8")
    return run("tm_import", "a.tmx", *MAIN)


@pytest.fixture
def search(tmp_path):
    def search_for(queries, *options, encoding="utf-8"):
        (tmp_path / "queries.txt").write_bytes(queries.encode(encoding))
        return run("tm_search", "queries.txt", *JA_EN, *options)

    return search_for


def test_import_reports_and_export_gives_the_file_back(report, tmp_path):
    assert report == "Read 2 units into main: 2 added, 0 replaced, 0 unchanged. Languages: en, ja.\n"
    assert read(run("tm_export", *MAIN)) == read((tmp_path / "a.tmx").read_bytes())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
def test_search_prints_an_object_for_each_line(search, encoding):
    lines = search("申請書を出しました。\r\n\r\n保存する", "--json", encoding=encoding).splitlines()
    assert list(map(json.loads, lines)) == [
        {
            "query": "申請書を出しました。",
            "matches": [{"source": "申請書を出します。", "target": "Q & A", "score": 80}],
        },
        {"query": "", "matches": []},
        {"query": "保存する", "matches": [{"source": "保存する", "target": "Save", "score": 99}]},
    ]


def test_search_shows_differences_and_takes_markup(search):
    assert "80%  申請書を出しま[-す-]{+した+}。" in search("申請書を出しました。")
    [match] = json.loads(search("<hi>保存</hi>する", "--json", "--markup", "--details"))["matches"]
    assert (match["target"], match["score"]) == ("<hi>Save</hi>", 100)
    assert match["differences"] == [{"kind": "kept", "text": "保存する"}]


def test_units_and_memories_are_managed_by_command():
    unit = ["--unit", run("tm_add", "申請", "request", *JA_EN).strip()]
    run("tm_edit", "application", *MAIN, *unit, "--language", "en")
    matches = json.loads(run("tm_concordance", "申請", *JA_EN, "--json"))["matches"]
    assert [match["target"] for match in matches] == ["application", "Q & A"]
    run("tm_delete", *MAIN, *unit)
    run("tm_reindex", *MAIN)
    assert run("tm_list") == "main\t2\ten ja\n"
    run("tm_delete", *MAIN, "--all")
    assert run("tm_list") == ""
    run("tm_restore", *MAIN)
    assert run("tm_list") == "main\t2\ten ja\n"
    run("tm_undo", *MAIN)
    assert run("tm_list") == "main\t0\t\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["tm_import", "absent.tmx", *MAIN], "Cannot read absent.tmx"),
        (["tm_import", "a.tmx", "--memory", " "], "name must be"),
        (["tm_import", "a.tmx", *MAIN, "--require", "de", "fr"], "It has en, ja"),
        (["tm_export", "--memory", "other"], "no memory named other"),
        (["tm_search", "a.tmx", *MAIN, "--from", "de", "--to", "en"], "nothing in de. It has en, ja"),
        (["tm_search", "a.tmx", *JA_EN, "--threshold", "101"], "between 0 and 100"),
        (["tm_search", "a.tmx", *JA_EN, "--limit", "0"], "1 or more"),
        (["tm_search", "a.tmx", *JA_EN, "--markup"], "a.tmx, line 1: The markup is not well-formed"),
        (["tm_concordance", " ", *JA_EN], "word or phrase"),
        (["tm_add", "猫", "", *JA_EN], "is empty"),
        (["tm_add", "猫", "cat", *MAIN, "--from", "Japanese", "--to", "en"], "not a language tag"),
        (["tm_delete", *MAIN, "--unit", "9" * 30], "has no unit"),
    ],
)
def test_a_mistake_is_one_line(arguments, message):
    with pytest.raises(CommandError, match=message):
        run(*arguments)


@pytest.mark.parametrize("settling", [["--any-languages"], ["--require", "de", "es"]])
def test_a_file_with_none_of_the_memorys_languages_needs_an_option_but_one_that_adds_a_language_does_not(
    tmp_path, settling
):
    (tmp_path / "b.tmx").write_text(tmx(tu(de="Katze", es="gato")), encoding="utf-8")
    (tmp_path / "c.tmx").write_text(tmx(tu(ja="猫", fr="chat")), encoding="utf-8")
    with pytest.raises(CommandError, match=r"has de, es, and the memory has en, ja\..*--any-languages"):
        run("tm_import", "b.tmx", *MAIN)
    assert run("tm_list") == "main\t2\ten ja\n"
    assert "1 added" in run("tm_import", "c.tmx", *MAIN)
    assert "1 added" in run("tm_import", "b.tmx", *MAIN, *settling)
