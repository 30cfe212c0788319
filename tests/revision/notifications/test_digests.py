from datetime import timedelta

import pytest
from django.utils import timezone

from revision.accounts import links, standing
from revision.notifications import rounds
from revision.notifications.models import Mailbox


@pytest.fixture
def reviser(smtp, team):
    team.add()
    client = team.member("reviser")
    links.set_address(client.user, "reviser@example.org")
    return client


def assign(team, number, assignee="reviser"):
    assert team.act(team.owner, "assign", [team.queue()[number]], assignee=assignee).status_code == 200


def a_day_passes():
    Mailbox.objects.exclude(sent_at=None).update(sent_at=timezone.now() - timedelta(days=1))


def test_a_digest_counts_what_is_new_once_and_holds_no_text(smtp, team, reviser, next_round):
    next_round()
    assert not smtp.mails
    assign(team, 0)
    assign(team, 1)
    next_round()
    [mail] = smtp.mails
    assert (mail["To"], mail["Subject"]) == ("reviser@example.org", "[Orikaeshi] New in your To do: 2")
    assert "Assigned to you: 2 (2 new)" in mail.get_content()
    assert mail.get_content().isascii()
    assert reviser.get(smtp.link()).resolver_match.url_name == "to-do"
    assign(team, 2)
    next_round()
    assert len(smtp.mails) == 1
    for _ in range(2):
        a_day_passes()
        next_round()
    assert len(smtp.mails) == 2
    assert "Assigned to you: 3 (1 new)" in smtp.mails[1].get_content()


def test_what_left_and_came_back_is_news_again(smtp, team, reviser, next_round):
    for assignee in ("reviser", "owner", "reviser"):
        assign(team, 0, assignee)
        a_day_passes()
        next_round()
    assert len(smtp.mails) == 2


def test_a_dead_mail_server_loses_nothing(smtp, team, reviser, next_round, work):
    assign(team, 0)
    with smtp.down():
        next_round()
        rounds.start_due()
        assert work() == 0  # it is not tried again at once
    assert "will be tried again" in reviser.get("/accounts/mail/").text
    next_round()
    assert len(smtp.mails) == 1
    assert "will be tried again" not in reviser.get("/accounts/mail/").text


def test_none_goes_to_someone_who_turned_it_off_or_is_suspended(smtp, team, reviser, next_round):
    assign(team, 0)
    reviser.post("/accounts/mail/digest/", {"pace": "never", "language": "en"})
    next_round()
    reviser.post("/accounts/mail/digest/", {"pace": "hourly", "language": "ja"})
    standing.change(reviser.user, "suspend")
    next_round()
    assert not smtp.mails
    standing.change(reviser.user, "reinstate")
    next_round()
    assert "Assigned to you" not in smtp.mails[0].get_content()
