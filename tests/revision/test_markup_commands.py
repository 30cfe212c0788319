import io
import json

import pytest
from django.core.management import CommandError, call_command

from tests.translation.markup.support import FIGURE_2_ENGLISH, FIGURE_2_FRENCH, read_by_lxml
from translation.markup.methods import METHODS

TEST_SET = [
    "source\treference\ttranslation",
    "Press <b>OK</b> now.\tAppuyez sur <b>OK</b> maintenant.\tAppuyez sur <b>OK</b> maintenant.",
    "Open the menu.\tOuvrez le <i>menu</i>.\tOuvrez le menu.",
]


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run_with(command, **files):
        for name, lines in files.items():
            (tmp_path / name).write_text("".join(f"{line}\n" for line in lines), "utf-8")
        call_command(*command.split(), stdout=(output := io.StringIO()), stderr=(notices := io.StringIO()))
        return output.getvalue().splitlines(), notices.getvalue()

    return run_with


def test_a_translation_column_needs_no_engine_for_the_pair(run):
    table = ["source\ttranslation", "See <b>R&amp;D</b> below.\tVoir R&amp;D ci-dessous.", "<x/>\t"]
    lines, notices = run("translate rows --from en --to fr --markup project", rows=table)
    assert lines == ["Voir <b>R&amp;D</b> ci-dessous.", "<x/>"]
    assert "install meaning" in notices


@pytest.mark.parametrize("method", METHODS)
def test_each_method_gives_a_fragment_for_each_line(run, method):
    lines, notices = run(f"translate text --from ja --to en --markup {method}", text=["<b>本</b>を読む。", "", "<i>猫"])
    assert [read_by_lxml(line).tag for line in lines] == ["seg"] * 3 and lines[1] == ""
    assert "Segment 3: <i> is unpaired" in notices
    assert (len(read_by_lxml(lines[0]).findall("b")) == 1) != ("Segment 1: the engine did not keep" in notices)


def test_systems_are_evaluated_side_by_side(run):
    weak = ["Appuyez sur OK maintenant.", "Ouvrez le menu."]
    [line], _ = run("evaluate rows weak --column translation --to fr --json", rows=TEST_SET, weak=weak)
    result = json.loads(line)
    tagged, plain = result["with_markup"], result["without_markup"]
    assert list(tagged["weak"]) == ["BLEU", "NIST", "METEOR", "TER", "chrF"]
    assert tagged["weak"]["BLEU"]["score"] < tagged["translation"]["BLEU"]["score"]
    assert plain["weak"]["BLEU"] == {"score": pytest.approx(100), "p_value": None}
    assert "significance needs 30 segments" in result["signature"]
    assert result["errors"]["weak"] == {"misplaced": [], "broken": [1], "reference_only": [2]}


def test_the_printout_has_the_papers_tables(run):
    text = "\n".join(run("evaluate rows --to fr", rows=TEST_SET)[0])
    assert all(title in text for title in ("With markup", "Without markup", "Type 3", "1 (50.0%)", "Mean length"))


def test_a_corpus_alone_is_described(run):
    rows = ["source\treference", f"{FIGURE_2_ENGLISH}\t{FIGURE_2_FRENCH}", "word " * 101 + "\tmot"]
    corpus = json.loads(run("evaluate rows --to fr --json", rows=rows)[0][0])["corpus"]
    assert corpus["source"]["complete"] == {"tokens": 137, "mean": 68.5, "percent_long": 50}
    assert [each["tokens"] for each in corpus["reference"].values()] == [48, 24, 12]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("rows short", "short has 1 translations for 2 references"),
        ("rows absent", "Cannot read absent"),
        ("rows --column nonesuch", "no system named nonesuch"),
        ("short", "needs a header row"),
        ("empty", "no segments"),
    ],
)
def test_a_mistake_is_one_line(run, arguments, message):
    with pytest.raises(CommandError, match=message):
        run(f"evaluate {arguments} --to fr", rows=TEST_SET, short=["Un."], empty=TEST_SET[:1])
