import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client
from django.urls import reverse
from openpyxl import load_workbook

from revision.evaluations import submissions
from revision.evaluations.models import ScoredSegment, Scoring
from revision.jobs import lifecycle
from tests.revision.routes import routes

API = "/api/evaluations/"
REFERENCES = [f"Appuyez sur <b>le bouton {number}</b> pour fermer la fenêtre." for number in range(30)]
ROWS = [
    "id\tsource\treference\tZealous\tbare",
    *(
        f"{number}\tPress <b>button {number}</b> to close it.\t{text}\t{text}\t=Pressez <script> {number}"
        for number, text in enumerate(REFERENCES)
    ),
]


def file(name, lines, encoding="utf-8"):
    return SimpleUploadedFile(name, "".join(f"{line}\r\n" for line in lines).encode(encoding))


def upload(client, rows=ROWS, url=API, **fields):
    return client.post(url, {"table": file("set.tsv", rows), "language": "fr", **fields})


@pytest.fixture
def done(writer, work):
    scoring_id = upload(writer).json()["id"]
    work()
    return scoring_id


def test_the_api_gives_what_the_command_prints_a_system_at_a_time(writer, work, tmp_path):
    url = f"{API}{upload(writer).json()['id']}/"
    work(most=1)
    halfway = writer.get(url).json()
    assert (halfway["state"], list(halfway["result"]["errors"])) == ("running", ["Zealous"])
    assert writer.get(f"{url}download/").status_code == 409
    assert writer.get(f"{url}errors/?system=1&error=broken").status_code == 409
    work()
    (tmp_path / "set.tsv").write_text("\n".join(ROWS), "utf-8")
    call_command("evaluate", tmp_path / "set.tsv", "--to", "fr", "--json", stdout=(printed := io.StringIO()))
    result = writer.get(url).json()["result"]
    assert json.dumps(result) == json.dumps(json.loads(printed.getvalue()))
    assert result["with_markup"]["Zealous"]["BLEU"] == {"score": pytest.approx(100), "p_value": None}
    assert result["with_markup"]["bare"]["TER"]["p_value"] < 0.01


def test_the_pages_show_scores_significance_and_the_faulty_segments(writer, work):
    outputs = [file("out.txt", [*REFERENCES, "", ""], "utf-16"), file("out.txt", ["\0"] * 30)]
    url = upload(writer, url=reverse("evaluations:index"), columns="Bare, ", outputs=outputs, name="<i>Trial").url
    assert "Systems scored: 0 of 3" in writer.get(url).text
    work()
    page = writer.get(url).text
    assert Scoring.objects.get().systems == ["bare", "out.txt", "out.txt (2)"]
    assert page.count('aria-label="significantly better"') == 10 and "<strong>100.00</strong>" in page
    assert "30 (100.0%)" in page and "sacreBLEU" in page and "<i>Trial" not in page and "hx-get" not in page
    faults = writer.get(f"{url}errors/?system=0&error=broken").text
    assert "=Pressez &lt;script&gt; 11" in faults and "<script> " not in faults
    for query in ("system=3&error=broken", "system=0&error=other", ""):
        assert writer.get(f"{url}errors/?{query}").status_code == 404


def test_ter_counts_case_only_when_asked(writer, work):
    rows = ["source\treference\ttranslation", "Yes.\tOui\toui"]
    ids = [upload(writer, rows, **fields).json()["id"] for fields in ({}, {"cased_ter": "true"})]
    work()
    results = [writer.get(f"{API}{each}/").json()["result"] for each in ids]
    assert [each["without_markup"]["translation"]["TER"]["score"] for each in results] == [0, 100]


def test_one_segment_gives_no_verdict_of_significance(writer, work):
    url = upload(writer, ROWS[:2], reverse("evaluations:index")).url
    work()
    page = writer.get(url).text
    assert "fewer than 30 segments" in page and "▲" not in page and "▼" not in page and "p = " not in page


def test_the_workbook_has_every_figure_and_no_formula(writer, done):
    book = load_workbook(io.BytesIO(b"".join(writer.get(f"{API}{done}/download/").streaming_content)))
    assert book["scores"].max_row == 1 + 2 * 2 * 5 and book["errors"].max_row == 1 + 30
    assert (book["errors"]["E2"].value, book["errors"]["E2"].data_type) == ("=Pressez <script> 0", "s")


def test_a_failed_one_goes_on_from_the_systems_that_are_done(writer, work):
    url = f"{API}{upload(writer).json()['id']}/"
    work(most=1)
    lifecycle.fail(Scoring.objects.all(), "interrupted")
    assert work() == 0 and writer.get(url).json()["problem"]["code"] == "interrupted"
    writer.post(f"{url}retry/")
    assert work() == 1 and writer.get(url).json()["state"] == "done"


def test_deleting_one_that_is_being_scored_leaves_nothing(writer, work):
    url = f"{API}{upload(writer).json()['id']}/"
    work(most=1)
    assert writer.delete(url).status_code == 204
    work()
    assert not Scoring.objects.exists() and not ScoredSegment.objects.exists()


@pytest.mark.parametrize(
    ("rows", "fields", "message"),
    [
        (["source\tother", "a\tb"], {}, "needs a header row with these columns: source, reference"),
        (ROWS[:1], {}, "no segments"),
        (ROWS, {"columns": "absent"}, "no system named absent"),
        (ROWS, {"language": "French!"}, "not a language tag"),
        (["source\treference", "Hello.\tこんにちは。"], {"language": "jp"}, "whose tag is ja, not jp"),
        (ROWS + ROWS[1:], {}, "more than 40 rows"),
        (["source\treference\tx\tx", "a\tb\tc\td"], {}, "two columns named x"),
        (["source\treference", "a\t" + "b" * 5001], {}, "Segment 1 is longer"),
        (["source\treference\t" + "\t".join("abcdefghijklm"), "a\t" * 14 + "a"], {}, "At most 12 systems"),
    ],
)
def test_bad_input_is_refused_with_its_cause(writer, monkeypatch, rows, fields, message):
    monkeypatch.setattr(submissions, "MOST_SEGMENTS", 40)
    for url in (API, reverse("evaluations:index")):
        response = upload(writer, rows, url, **fields)
        assert response.status_code == 400 and message in response.text
    assert not Scoring.objects.exists()


def test_only_its_owner_reaches_it_by_any_route(writer, colleague, administrator, done):
    lists = {"index", "api-evaluation-list"}
    posted = {"retry", "api-evaluation-retry", "delete"}
    for name, parameters in sorted(routes("evaluations").items(), key=lambda route: route[0] == "delete"):
        url = reverse(f"evaluations:{name}", args=[done] * len(parameters)) + "?system=1&error=broken"
        method = "post" if name in posted else "get"
        stranger = getattr(Client(), method)(url)
        assert stranger.status_code in (401, 403) or stranger.url.startswith("/accounts/login/"), name
        for other in (colleague, administrator):
            if name in lists:
                assert "set.tsv" not in other.get(url).text, name
            else:
                assert {getattr(other, each)(url).status_code for each in (method, "delete")} <= {404, 405}, name
        own = getattr(writer, method)(url)
        assert own.status_code < 400 and (name not in lists or "set.tsv" in own.text), name
    assert not Scoring.objects.exists()
