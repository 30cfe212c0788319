import io
import json

import pytest
from django.core.management import CommandError, call_command

from revision.accounts.models import User
from revision.clients.lint.files import File
from tests.translation.formats.office import docx, paragraph
from translation.text.protected import Protector
from translation.text.spans import Span

ASKED, FAILING = "明日は結構です。", "彼は鰯と鯵を釣りに行った。"
XLIFF = """<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">
<file source-language="ja" target-language="en" datatype="plaintext" original="a"><body>
<trans-unit id="1"><source>雨だ。</source><note>明日は</note></trans-unit>
<trans-unit id="2">
<source>A&amp;Bの<g id="1">明日</g>は|結構です。</source></trans-unit></body></file></xliff>"""


@pytest.fixture
def lint(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        output, errors, status = io.StringIO(), io.StringIO(), 0
        try:
            call_command("lint", *arguments, stdout=output, stderr=errors)
        except SystemExit as ended:
            status = ended.code
        except CommandError as error:
            status = error.returncode
        return status, output.getvalue(), errors.getvalue()

    return run


@pytest.mark.parametrize(
    ("name", "marked", "encoding"),
    [
        ("a.txt", "雨だ。\r\n\r\n> 😀明日は\r\n\r\n　雨だ。明日は|結構です。\r\n", "utf_8_sig"),
        ("a.rst", "雨だ。\n\nそれでは、明日は、\n  |結構です。\n", "cp932"),
        (
            "a.md",
            "---\ntitle: 結構です。\n---\n```\n明日は結構です。\n```\n\n- **明日**は、\n  [|結構](http://a.example)です。\n",
            "utf_8",
        ),
        ("a.md", "*明日*は|結構です。\n\n    明日は結構です。\n", "utf_16"),
        ("a.md", "a ¦ b\n--¦--\n雨だ。 ¦ 雨だ。**とても**|結構です。\n", "utf_8"),
        ("a.html", "<!-- 結構です -->\n<p>雨だ。</p><p>A&amp;Bは<img\nalt='雨だ'>\n<b>|結構</b>です。</p>", "utf_8"),
        ("a.csv", 'id,source\n1,"雨だ。\n""雪""だ。"\n2,"""明日""は|結構です。"\n', "cp932"),
        ("a.xlf", XLIFF, "utf_8"),
    ],
)
def test_words_are_found_at_their_line_and_column_whatever_the_markup(tmp_path, name, marked, encoding):
    lines = marked[: marked.index("|")].split("\n")
    (path := tmp_path / name).write_bytes(marked.replace("|", "").replace("¦", "|").encode(encoding))
    file = File(str(path), "ja", Protector())
    [sentence] = [each for each in file.sentences if "結構" in each.text]
    at, column = sentence.text.index("結構"), len(lines[-1]) + 1
    assert file.locate(sentence, Span(at, at + 2)) == ((len(lines), column), (len(lines), column + 2))


def test_the_three_formats_agree_and_only_a_failing_sentence_sets_the_status(lint, tmp_path):
    (tmp_path / "お 知らせ.md").write_text(f"# Title\n\n{ASKED}\n")
    (tmp_path / "b.docx").write_bytes(docx(paragraph("Title") + paragraph(FAILING)))
    (tmp_path / "empty.md").write_text("")
    status, output, _ = lint("お 知らせ.md", "empty.md", "--threshold", "0")
    assert status == 0 and output.startswith("お 知らせ.md:3:4: note: ") and output.endswith(" [QUESTION_YES_OR_NO]\n")
    runs = [lint("お 知らせ.md", "b.docx", "--format", each) for each in ("text", "json", "sarif")]
    assert [status for status, _, _ in runs] == [1, 1, 1]
    lines, records, log = runs[0][1].splitlines(), json.loads(runs[1][1]), json.loads(runs[2][1])
    assert lines == ["{file}:{line}:{column}: {severity}: {message} [{rule}]".format(**each) for each in records]
    results = log["runs"][0]["results"]
    assert [(each["ruleId"], each["level"]) for each in results] == [
        (each["rule"], each["severity"]) for each in records
    ]
    place = results[0]["locations"][0]["physicalLocation"]
    assert place["region"]["startLine"] == 3 and place["artifactLocation"]["uri"].startswith("%E3%81%8A%20")
    failure = next(each for each in records if each["file"] == "b.docx" and each["severity"] == "error")
    assert failure["line"] == 2 and FAILING[failure["column"] - 1 : failure["end_column"] - 1] == failure["words"]


def test_a_sentence_that_is_called_fine_is_passed_over_until_it_changes(lint, tmp_path):
    (file := tmp_path / "a.md").write_text(f"**{FAILING}**\n")
    assert [lint("a.md")[0], lint("a.md", "--accept")[0]] == [1, 0]
    assert (tmp_path / ".orikaeshi-fine").read_text() == FAILING + "\n"
    assert lint("a.md")[:2] == (0, "")
    file.write_text("今日も" + FAILING)
    assert lint("a.md")[1]


def test_a_mistake_has_status_2_and_the_other_files_are_still_checked(lint, tmp_path):
    (tmp_path / "a.md").write_text(ASKED)
    (tmp_path / "broken.docx").write_text("not a zip")
    status, output, errors = lint("missing.md", "broken.docx", ".", "a.md")
    assert status == 2 and output.startswith("a.md:1:")
    assert "missing.md" in errors and "broken.docx" in errors
    for options in (["--engine", "none"], ["--threshold", "2"], ["--fine", "missing"], ["--from", "fr"]):
        assert lint("a.md", *options)[:2] == (2, "")


def test_token_prints_one_that_works_and_refuses_an_unknown_or_suspended_account(client, writer):
    call_command("token", "writer", stdout=(output := io.StringIO()))
    assert (
        client.get("/api/engines/", headers={"Authorization": f"Bearer {output.getvalue().strip()}"}).status_code == 200
    )
    User.objects.update(is_active=False)
    for name, reason in (("writer", "suspended"), ("nobody", "no account")):
        with pytest.raises(CommandError, match=reason):
            call_command("token", name)
