"""A project's memories: matches, stand-ins, and what flows back."""

import pytest
from django.core.management import CommandError, call_command

from revision.engines.models import ConfiguredEngine
from revision.memories import catalog, units
from tests.revision.projects.conftest import get, post, sent_to
from tests.revision.projects.documents.test_tagged_documents import add, unit, xliff

CAT, FISH, DOG = "猫を見ました。", "鯖を読みました。", "犬が走ります。"


def memory_of(client, *pairs, name="Imported"):
    memory = catalog.create_memory(name, client.user)
    for source, target in pairs:
        units.add_unit(memory, units.make_unit(("ja", source), ("en-GB", target)))
    return memory


def attach(team, memory, client=None, **uses):
    return post(client or team.owner, f"{team.path}/memories", memory=memory.pk, **uses)


def held(memory):
    return {
        tuple(variant.segment for variant in each.variants): units.prop_of(each, units.ORIGIN)
        for _, each in units.list_units(memory)
    }


def sentence(team, text):
    return team.queue(q=text)[0]


def translation(team, text):
    return sentence(team, text)["translations"][0]


def correct(team, text, new):
    found = sentence(team, text)
    replaces = found["translations"][0]["correction"]
    path = f"sentences/{found['id']}/corrections"
    return post(team.owner, path, language="en", text=new, base=found["revision"], replaces=replaces)


def matches(team, text):
    return get(team.owner, f"sentences/{sentence(team, text)['id']}/matches", language="en")["results"]


def test_an_exact_match_stands_in_with_no_score_and_no_engine(team, deepl):
    attach(team, memory_of(team.owner, (FISH, "I fudged it."), ("猫を見ます。", "I see a cat.")))
    document = team.add()
    fish = sentence(team, FISH)
    [shown] = fish["translations"]
    assert (shown["text"], shown["origin"], shown["analysis"], fish["score"]) == ("I fudged it.", "memory", None, None)
    assert translation(team, CAT)["origin"] == "engine" and "I fudged it." in team.export(document, "en")
    assert CAT in sent_to(deepl) and "鯖" not in sent_to(deepl)
    page = team.owner.get(f"/projects/sentences/{fish['id']}/").text
    assert "has not been translated back" in page and "badge passed" not in page and "checks-on-load" not in page


def test_a_paid_engines_estimate_leaves_out_what_the_memory_has(team):
    ConfiguredEngine.objects.update(monthly_budget=10_000)
    attach(team, memory_of(team.owner, (FISH, "I fudged it.")))
    assert get(team.owner, f"documents/{team.add()}")["estimates"][0]["sentences"] == 2


def test_a_later_memory_reaches_all_but_approved_sentences_and_goes_stale_when_detached(team):
    team.add()
    team.act(team.owner, "approve", [sentence(team, CAT)])
    attach(team, memory := memory_of(team.owner, (FISH, "I fudged it."), (CAT, "I saw a cat.")))
    team.work()
    assert [translation(team, text)["origin"] for text in (FISH, CAT)] == ["memory", "engine"]
    team.owner.delete(f"/api/{team.path}/memories/{memory.pk}/")
    assert team.texts(show="stale") == [FISH] and matches(team, FISH) == []


def test_a_stand_in_goes_stale_with_its_unit_or_its_memory_but_not_with_one_that_only_suggests(team):
    attach(team, memory := memory_of(team.owner, (FISH, "I fudged it."), (CAT, "I saw a cat.")))
    attach(team, other := memory_of(team.owner, (DOG, "A dog runs."), name="Other"), stands_in=False)
    team.add()
    team.owner.delete(f"/api/{team.path}/memories/{other.pk}/")
    assert team.texts(show="stale") == []
    units.delete_unit(memory, matches(team, FISH)[0]["unit"])
    post(team.owner, f"{team.path}/memories/{memory.pk}/apply")
    team.work()
    assert team.texts(show="stale") == [FISH]
    team.owner.delete(f"/api/memories/{memory.pk}/")
    team.work()
    assert sorted(team.texts(show="stale")) == [CAT, FISH]
    post(team.owner, f"memories/{memory.pk}/restore")
    assert len(matches(team, CAT)) == 1


@pytest.mark.parametrize(("targets", "uses"), [(["Close", "Dismiss"], {}), (["Close"], {"stands_in": False})])
def test_rival_or_unwanted_exact_matches_are_only_offered(team, targets, uses):
    attach(team, memory_of(team.owner, *((FISH, target) for target in targets)), **uses)
    team.add()
    assert translation(team, FISH)["origin"] == "engine"
    assert sorted(match["text"] for match in matches(team, FISH)) == targets


def test_matches_show_differences_and_obey_the_threshold(team):
    attach(team, memory_of(team.owner, ("犬が歩きます。", "A dog <walks>.")))
    team.add()
    [match] = matches(team, DOG)
    assert match["score"] == 71 and {"kind": "removed", "text": "歩き"} in match["differences"]
    page = team.owner.get(f"/projects/sentences/{sentence(team, DOG)['id']}/matches/").text
    assert "<del>歩き</del><ins>走り</ins>" in page and "A dog &lt;walks&gt;." in page
    team.change(match_threshold=72)
    assert matches(team, DOG) == []


def test_discarding_a_stand_in_brings_the_engine_back_and_takes_the_approval(team):
    attach(team, memory_of(team.owner, (FISH, "I fudged it.")))
    team.add()
    team.act(team.owner, "approve", [fish := sentence(team, FISH)])
    post(team.owner, f"sentences/{fish['id']}/discard", language="en", text="I fudged it.")
    team.work()
    assert (sentence(team, FISH)["state"], sentence(team, FISH)["is_flagged"]) == ("revised", True)
    assert matches(team, FISH) == []
    post(team.owner, f"sentences/{fish['id']}/undiscard", language="en")
    team.work()
    assert len(matches(team, FISH)) == 1 and translation(team, FISH)["origin"] == "memory"


def test_corrections_and_approvals_flow_only_into_the_chosen_memory(team):
    attach(team, imported := memory_of(team.owner, (DOG, "A dog runs.")))
    team.add()
    correct(team, FISH, "Unremembered.")
    attach(team, own := memory_of(team.owner, name="Own"), is_written=True)
    for text in ("I fudged.", "I fudged it."):
        correct(team, FISH, text)
    assert held(own) == {(FISH, "I fudged it."): "corrected"} and matches(team, FISH) == []
    team.act(team.owner, "approve", team.queue())
    cat = (CAT, translation(team, CAT)["text"])
    assert held(own) == {(FISH, "I fudged it."): "corrected and approved", cat: "approved"}
    assert held(imported) == {(DOG, "A dog runs."): ""}
    later = team.add(FISH)
    assert team.export(later, "en") == "I fudged it."


def test_what_nobody_stands_behind_any_more_is_withdrawn(team):
    attach(team, own := memory_of(team.owner), is_written=True)
    team.add()
    correct(team, FISH, "I fudged it.")
    team.act(team.owner, "approve", [sentence(team, CAT)])
    assert len(held(own)) == 2
    correct(team, FISH, "")
    team.act(team.owner, "reopen", [sentence(team, CAT)])
    assert held(own) == {}


def test_only_its_owner_shares_a_memory_or_opens_it_to_writing_and_it_leaves_with_them(team):
    partner = team.member("owner", "partner")
    memory = memory_of(partner, (FISH, "I fudged it."))
    assert attach(team, memory).status_code == 404
    attach(team, memory, partner)
    assert "Only the owner" in attach(team, memory, is_written=True).text
    assert get(team.owner, f"memories/{memory.pk}")["access"] == "search"
    team.owner.delete(f"/api/{team.path}/members/{partner.user.memberships.get().pk}/")
    assert get(team.owner, "memories")["results"] == get(team.owner, f"{team.path}/memories")["results"] == []


def test_a_memory_in_other_languages_says_which(team):
    units.add_unit(memory := memory_of(team.owner), units.make_unit(("de", "Ja"), ("fr", "Oui")))
    assert "Imported has de, fr" in attach(team, memory).text


def test_the_command_attaches_and_a_project_writes_to_one_memory(team, colleague):
    def run(name, *options):
        call_command("tm_attach", "--memory", name, "--project", "Mail", *options)
        return {each["name"]: each["is_written"] for each in get(team.owner, f"{team.path}/memories")["results"]}

    for name in ("One", "Two"):
        catalog.find_or_create_memory(name)
    assert run("One", "--write") == {"One": True}
    assert run("Two", "--write") == {"One": False, "Two": True}
    assert run("Two", "--detach") == {"One": False}
    with pytest.raises(CommandError, match="does not work on Mail"):
        run(memory_of(colleague).name)


def correct_anew(team, new):
    """Add a document with the one sentence, and correct it. Returns what it was translated as."""
    [found] = team.queue(document=team.add(FISH))
    post(team.owner, f"sentences/{found['id']}/corrections", language="en", text=new, base=0)
    return found["translations"][0]["text"]


def test_each_correction_of_an_exact_match_wins_in_the_next_document(team):
    attach(team, memory_of(team.owner, (FISH, "Old")), is_written=True)
    assert [correct_anew(team, text) for text in ("Second", "Third", "Old")] == ["Old", "Second", "Third"]
    team.act(team.owner, "approve", team.queue(q="Second", within="en"))
    assert team.export(team.add(FISH), "en") == "Old" and team.texts(show="disputed") == []


def test_two_corrections_that_disagree_show_in_the_queue_until_someone_chooses(team):
    attach(team, memory_of(team.owner), is_written=True)
    team.add(FISH)
    team.add(FISH)
    for found, text in zip(team.queue(), ("One", "Two"), strict=True):
        post(team.owner, f"sentences/{found['id']}/corrections", language="en", text=text, base=0)
    team.add(FISH)
    [disputed] = team.queue(show="disputed")
    assert disputed["translations"][0]["origin"] == "engine"
    assert '<span class="badge asks">Memories disagree' in team.owner.get(f"/{team.path}/queue/").text
    post(team.owner, f"sentences/{disputed['id']}/corrections", language="en", text="One", base=0)
    assert team.export(team.add(FISH), "en") == "One" and team.texts(show="disputed") == []


def test_discarding_one_of_two_rivals_lets_the_other_stand_in(team):
    attach(team, memory_of(team.owner, (FISH, "One"), (FISH, "Two")))
    team.add()
    [disputed] = team.queue(show="disputed")
    post(team.owner, f"sentences/{disputed['id']}/discard", language="en", text="One")
    team.work()
    assert translation(team, FISH)["text"] == "Two" and team.texts(show="disputed") == []


def test_a_unit_with_a_region_beside_the_projects_language_stands_in(team):
    unit_id = units.add_unit(memory := memory_of(team.owner), units.make_unit(("ja", FISH), ("en", "color")))
    units.edit_unit(memory, unit_id, ("en-GB", "colour"))
    attach(team, memory)
    assert team.export(team.add(FISH), "en") == "color"


def test_approving_leaves_what_a_reviewer_did_to_a_unit_and_a_new_correction_does_not(team):
    attach(team, own := memory_of(team.owner), is_written=True)
    team.add()
    for text in (FISH, CAT):
        correct(team, text, "Corrected")
    (fish, _), (cat, _) = units.list_units(own)
    units.edit_unit(own, fish, ("en", "Edited"))
    units.edit_unit(own, fish, ("fr", "Modifié"))
    units.delete_unit(own, cat)
    for action in ("approve", "reopen", "approve"):
        team.act(team.owner, action, [sentence(team, FISH), sentence(team, CAT)])
        assert list(held(own)) == [(FISH, "Edited", "Modifié")]
    correct(team, FISH, "Newer")
    assert list(held(own)) == [(FISH, "Newer", "Modifié")]


def test_an_approved_stand_in_is_never_stale(team):
    attach(team, memory := memory_of(team.owner, (FISH, "I fudged it.")))
    team.add()
    team.act(team.owner, "approve", [sentence(team, FISH)])
    team.owner.delete(f"/api/{team.path}/memories/{memory.pk}/")
    assert team.texts(show="stale") == [] and not translation(team, FISH)["is_stale"]
    team.act(team.owner, "reopen", [sentence(team, FISH)])
    assert team.texts(show="stale") == [FISH]


def test_a_match_whose_tags_have_other_attributes_stands_in_with_the_documents_own(team):
    texts = ("ja", '<g id="7" ctype="bold">鯖</g>です。'), ("en", 'It is <g id="7" ctype="bold">fish</g>.')
    units.add_unit(memory := memory_of(team.owner), units.make_unit(*texts, markup=True))
    attach(team, memory)
    document = add(team, xliff(unit('<source><g id="1">鯖</g>です。</source>')))
    assert 'It is <g id="1">fish</g>.</target>' in team.export(document, "en")
