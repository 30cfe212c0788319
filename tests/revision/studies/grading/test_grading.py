from collections import Counter
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from revision.projects import trash
from revision.projects.models import Document, Project, Sentence
from revision.studies.models import Card, Grade, Item, Judgement, Output, Rater, Study
from tests.revision.projects.conftest import Team, get, post
from tests.revision.studies.conftest import SENTENCES, translate
from tests.revision.studies.scripts import ScriptedRater

WORDS = ["apple", "bridge", "cloud", "dog", "egg", "fish", "grass", "hill"]
TABLE = "id,source,Alpha,Beta\n" + "".join(f"{n},{w}?,{w} {w}!,{w.upper()}\n" for n, w in enumerate(WORDS))


def systems(lab, table=TABLE, **design):
    made = lab("systems", **design)
    assert made.upload(table).status_code == 200
    made.do("launch")
    return made


def careful(source, translation):
    return 4 if source[:-1] in translation.lower() else 1


def test_each_card_gets_k_raters_in_orders_of_their_own_who_never_learn_the_system(lab):
    grading = systems(lab, "\n".join(TABLE.splitlines()[:5]), raters_an_item=2)
    raters = [grading.rater() for _ in range(3)]
    held = Grade.objects.get(rater__pseudonym="scripted-R003").card
    seen = [rater.finish() for rater in raters]
    assert all(len(cards) == len(set(cards)) for cards in seen)
    counts = Counter(card for cards in seen for card in cards)
    assert len(counts) == 8 and set(counts.values()) == {2}
    assert seen[2] == [(held.item.text, held.translation)]
    assert seen[0] != sorted(seen[0]) and seen[0][:4] != seen[1][:4]
    assert not any(name in page for rater in raters for page in rater.received for name in ("Alpha", "Beta"))
    assert Counter(Judgement.objects.values_list("output__system", flat=True)) == {"Alpha": 8, "Beta": 8}
    assert raters[0].code == grading.study.rater_completion_code
    assert "nothing left" in grading.visitor("rater").send("consent").says and Rater.objects.count() == 3


def test_identical_outputs_are_graded_once_and_a_changed_meaning_is_not_acceptable(lab):
    running = lab(slots=3).launched(["猫を見ました。"])
    for revision in ("猫を見ました。", "猫を見ましたね。", "ね猫を見ました。"):
        running.participant().begin().finish(lambda sentence, revision=revision: revision)
    running.do("start-grading")
    rater = running.rater()
    assert "ね" not in rater.received[-1] and rater.translation == translate("猫を見ました。", "ja", "en")
    held = rater.values_of("held")[0]
    assert set(rater.grade(3).revisions.values()) == {"猫を見ましたね。", "ね猫を見ました。"}
    rater.grade(1)  # too late: they have seen the revisions
    assert "each revision" in rater.send("meaning", held=held).says and not Judgement.objects.exists()
    assert rater.judge(lambda revision: revision.startswith("猫")).code
    assert Grade.objects.get().value == 3
    assert list(
        Judgement.objects.order_by("output").values_list("output__version", "kept_meaning", "is_acceptable")
    ) == [
        ("original", None, True),
        ("revised", None, True),
        ("revised", True, True),
        ("revised", False, False),
    ]
    assert all(None not in scores for scores in Output.objects.values_list("meaning_score", "c_measure"))


def test_nobody_grades_their_own_work_whether_known_by_name_by_browser_or_by_prolific(lab):
    running, prolific = lab(slots=3, raters_an_item=3).launched(SENTENCES[:1]), "?PROLIFIC_PID=p1&SESSION_ID="
    authors = {"私": running.participant(), "僕": running.visitor(), "俺": running.visitor(query=prolific + "1")}
    for word, author in authors.items():
        author.begin().finish(word.__add__)
    running.do("start-grading")
    raters = [
        running.rater(same_as="scripted-P001"),
        running.visitor("rater", client=authors["僕"].client).send("consent"),
        running.visitor("rater", prolific + "2").send("consent"),
    ]
    for word, rater in zip(authors, raters, strict=True):
        others = {translate(each + SENTENCES[0], "ja", "en") for each in ["", *authors] if each != word}
        assert {translation for _, translation in rater.finish()} == others


def test_a_careless_rater_is_excluded_by_the_rule_fixed_at_launch_and_their_cards_go_to_others(lab):
    grading = systems(lab, "\n".join(TABLE.splitlines()[:5]), check_every=3, failures_allowed=0)
    assert set(Card.objects.values_list("attention", flat=True)) == {"", "mismatch", "instructed"}
    assert grading.change(failures_allowed=5).status_code == 409
    careless = grading.rater()
    assert len(careless.finish(lambda source, translation: 5)) <= 3 and careless.code
    assert (grading.progress()["excluded"], grading.progress()["grades"]) == (1, 0)
    grading.rater().finish(careful)
    listed = get(grading.owner, f"{grading.path}/raters")["results"]
    assert [(each["state"], each["checks_failed"]) for each in listed] == [("excluded", 1), ("finished", 0)]
    assert listed[1]["done"] == grading.progress()["grades"] == 8 and listed[1]["checks_passed"] >= 2
    assert not Judgement.objects.exclude(grade__card__attention="").exists()


@pytest.mark.parametrize("table", ["source,A\napple?,apple!\n", "\n".join(TABLE.splitlines()[:3])])
def test_however_small_the_study_one_who_always_gives_one_grade_is_excluded(lab, table):
    grading = systems(lab, table, check_every=15)
    for habit in range(1, 6):
        rater = grading.rater()
        while rater.text_of("source"):
            rater.grade(habit)
    grading.rater().finish(careful)
    assert list(Rater.objects.values_list("state", flat=True)) == ["excluded"] * 5 + ["finished"]
    assert Rater.objects.last().checks_passed == 4


def test_an_experimenter_excludes_a_rater_for_a_reason_and_sees_the_results_both_ways(lab):
    grading = systems(lab, "source,A\none,uno\ntwo,dos\n", raters_an_item=2)
    grading.rater().finish(lambda source, translation: 5)
    grading.rater().finish(lambda source, translation: 1)
    careless = f"raters/{Rater.objects.last().pk}"

    def shares():
        found = get(grading.owner, f"{grading.path}/results")
        return [each and each["groups"][0]["acceptable"]["value"] for each in (found, found["with_excluded"])]

    assert shares() == [0.5, None] and "nothing left" in grading.visitor("rater").says
    assert grading.attempt(f"{careless}/exclude", reason=" ").status_code == 400
    grading.owner.post(f"/{grading.path}/{careless}/exclude/", {"reason": "Gave <1> to all"})
    assert shares() == [1, 0.5] and "I agree" in grading.visitor("rater").says
    assert "Gave &lt;1&gt; to all" in grading.owner.get(f"/results/{grading.id}/").text
    assert b"Gave <1> to all" in grading.owner.get(f"/results/{grading.id}/raters.csv").getvalue()
    assert grading.do(f"{careless}/readmit")["state"] == "finished" and shares() == [0.5, None]


def test_raters_have_their_own_consent_text_and_their_pages_can_be_previewed(lab):
    draft = lab(consent="For revisers.", rater_consent="For raters.")
    draft.do("sentences", sentences=SENTENCES[:2])
    rater = ScriptedRater(Client(), draft.do("preview", as_rater=True)["link"])
    assert "For raters." in rater.says and "For revisers." not in rater.says
    assert len(rater.send("consent").finish()) == 3 and rater.code == "PREVIEW"
    assert any("keep its meaning" in page for page in rater.received)
    assert draft.progress()["raters"] == 0


def test_a_card_left_in_a_hand_goes_to_another_and_is_not_graded_twice(lab):
    grading = systems(lab, "source,A\none,uno\ntwo,dos\n")
    absent, present = grading.rater(), grading.rater()
    assert len(present.finish()) == 1 and "Grade some more" not in present.says
    Grade.objects.update(handed_at=timezone.now() - timedelta(hours=1))
    assert "Grade some more" in present.look().says
    assert len(present.send("more").finish()) == 1
    assert "no longer yours" in absent.grade(2).says and Judgement.objects.count() == 2


def test_a_raters_share_can_be_limited_and_withdrawal_returns_it(lab):
    grading = systems(lab, cards_a_rater=2)
    rater = grading.rater()
    assert "Graded 0 of up to 2" in rater.says and len(rater.finish()) == 2
    rater.withdraw()
    assert not Grade.objects.exists() and not Rater.objects.exists()
    late = grading.rater()
    grading.do("close")
    assert "has closed" in late.grade(4).says and not Judgement.objects.exists()


def test_four_grades_and_markup_errors_where_there_are_tags(lab):
    table = "source\treference\tMT\nPress <b>OK</b>.\tAppuyez sur <b>OK</b>.\t<b>Appuyez</b> sur OK.\nNo.\t\t\n"
    grading = lab("du")
    grading.upload(table, "du.tsv")
    grading.do("launch")
    rater = grading.rater()
    assert "Choose a grade" in rater.grade(5).says
    for _ in range(2):
        is_tagged = rater.translation == "<b>Appuyez</b> sur OK."
        assert rater.values_of("markup") == ["misplaced", "broken", "reference_only"] * is_tagged
        assert "Excellent" in rater.says and is_tagged != ("is empty" in rater.says)
        assert rater.page.xpath("//*[@id='translation-graded']/code/text()") == ["<b>", "</b>"] * is_tagged
        rater.grade(3 if is_tagged else 2, markup=["misplaced", "invented"])
    rows = Judgement.objects.order_by("output").values_list("grade__markup_errors", "is_acceptable")
    assert list(rows) == [(["misplaced"], True), (None, False)]


def test_systems_may_come_a_row_each_and_are_scored_by_the_back_translation(lab):
    right, wrong = translate("猫を見ました。", "ja", "en"), translate("雨だ。", "ja", "en")
    rows = [
        f"猫を見ました。,Right,{right}",
        f"雨だ。,Mute,{wrong}",
        f"猫を見ました。,Wrong,{wrong}",
        "猫を見ました。,Mute,",
    ]
    systems(lab, "\n".join(["source,system,translation", *rows]), engine="deepl")
    scores = dict(Output.objects.filter(item__number=1).values_list("system", "c_measure"))
    assert Item.objects.count() == 2 and scores["Right"] == 1 and scores["Wrong"] < 0.5 and scores["Mute"] is None
    assert Output.objects.get(system="Wrong").translation == wrong


FAULTY = [
    ("source,id\na,1\n", "1 to 20 systems"),
    ("source,A\n", "no sentences"),
    ("source,A\na,b\n,c\n", "row 3 has no source"),
    ("source,A,a\na,b,c\n", "two columns"),
    ("source,system,translation\na,,b\n", "row 2 names no system"),
    ("source,A\na," + "b" * 5000, "longer than"),
]


def test_a_faulty_table_is_refused_with_its_cause_and_changes_nothing(lab):
    draft = lab("systems")
    draft.upload(TABLE)
    for table, reason in FAULTY:
        assert reason in draft.upload(table).json()["detail"] and Output.objects.count() == 16


def test_columns_that_are_not_systems_can_be_left_out(lab):
    draft = lab("systems")
    assert "no system named gamma" in draft.upload(TABLE, systems="Alpha, Gamma").json()["detail"]
    draft.upload(TABLE, systems="beta")
    assert set(Output.objects.values_list("system", flat=True)) == {"Beta"}


def test_a_column_that_may_not_be_a_system_is_asked_about_and_those_taken_are_named(lab):
    draft = lab("systems")
    for name, cell in {"genre": "news", "Ref2": "{w}s", "コメント": "{w}", "todo": "{first}"}.items():
        rows = (f"{w}?,{w}!,{cell.format(n=n, w=w, first='' if n else w)}\n" for n, w in enumerate(WORDS))
        table = f"source,Alpha,{name}\n" + "".join(rows)
        assert f"may not be translations: {name}. Name" in draft.upload(table).json()["detail"]
    assert draft.upload(table, systems="Alpha, todo").json()["systems"] == ["Alpha", "todo"]
    assert "<b>Alpha, todo</b>" in draft.owner.get(f"/{draft.path}/").text


def test_a_repeated_row_or_revision_is_not_fresh_evidence(lab, work):
    draft = lab("systems")
    draft.upload("source,A\n" + "one,uno\ntwo,dos\n" * 10 + "one,un\n")
    assert list(Output.objects.order_by("pk").values_list("translation", flat=True)) == ["uno", "dos", "un"]
    team = Team(work)
    team.add("鯖です。\n" * 3)
    for sentence, text in zip(Sentence.objects.all(), ["魚です。", "魚です。", "鮭です。"], strict=True):
        post(team.owner, f"sentences/{sentence.pk}/revisions", text=text, base=sentence.revision)
    sample = lab("sample", owner=team.owner)
    sample.do("sample", project=team.id, language="en")
    revised = sample.study.outputs.filter(version="revised")
    assert sorted(revised.values_list("text", flat=True)) == [
        "魚です。",
        "鮭です。",
    ]


def test_a_projects_sample_pairs_before_with_after_and_goes_when_the_project_does(lab, work):
    team = Team(work)
    team.add()
    reviser, sample = team.member("reviser"), lab("sample", owner=team.owner)
    assert "Nobody has revised" in sample.attempt("sample", project=team.id, language="en").json()["detail"]
    queue = team.queue()
    for client, sentence in ((reviser, queue[0]), (team.owner, queue[1])):
        response = post(client, f"sentences/{sentence['id']}/revisions", text="実は" + sentence["text"], base=0)
        assert response.status_code < 300, response.text
    assert lab("sample", owner=reviser).attempt("sample", project=team.id, language="en").status_code == 403
    sample.do("sample", project=team.id, language="en")
    sample.do("launch")
    pair = Output.objects.filter(reviser=reviser.user).order_by("version")
    assert [(each.version, each.translation) for each in pair] == [
        ("original", translate(queue[0]["text"], "ja", "en")),
        ("revised", translate("実は" + queue[0]["text"], "ja", "en")),
    ]
    signed_in = ScriptedRater(reviser, sample.described()["open_links"]["rater"]).send("consent")
    assert [source for source, _ in signed_in.finish()] == [queue[1]["text"]] * 2

    outsider = sample.rater()
    team.owner.delete(f"/api/{team.path}/")
    assert "has closed" in outsider.look().says and Client().get(outsider.link).status_code == 200
    assert team.owner.get(f"/{sample.path}/").status_code == 404
    Project.objects.update(deleted_at=timezone.now() - timedelta(days=30))
    trash.empty()
    assert not Study.objects.filter(pk=sample.id).exists() and not Document.objects.exists()
