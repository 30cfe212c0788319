import pytest


@pytest.mark.parametrize(
    ("tab", "for_owner", "for_reviewer"),
    [
        ("", "Add the first one", "Ask an owner or a reviser"),
        ("queue/", "once a document is imported", "once a document is imported"),
        ("glossary/", "Start with the names", "An owner can add them"),
        ("glossary/?q=x", "Show all terms", "Show all terms"),
        ("memories/", "Attach one, or create one", "An owner can attach one"),
    ],
)
def test_an_empty_list_gives_a_step_that_the_member_may_take(team, tab, for_owner, for_reviewer):
    assert for_owner in team.owner.get(f"/{team.path}/{tab}").text
    assert for_reviewer in team.member("reviewer").get(f"/{team.path}/{tab}").text


def test_a_filter_that_finds_nothing_offers_the_whole_queue(team):
    team.add()
    assert f'href="/{team.path}/queue/">Show all sentences' in team.owner.get(f"/{team.path}/queue/?q=象").text
