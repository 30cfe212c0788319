"""The lifecycle that every kind of job shares, tried on checks, documents and chores."""

import io
import random
from datetime import timedelta

import pytest
from django.apps import apps
from django.utils import timezone
from django.utils.module_loading import import_string

from revision.checks.models import Check
from revision.jobs import files, lifecycle, pacing, presence, turns
from revision.jobs.faults import FaultError, ReleasedError
from revision.jobs.models import Chore, Job, StoredPart, Turn
from revision.jobs.queues import BULK, CHECKS
from revision.projects import configuration
from revision.projects.documents import portions, uploads
from tests.revision.conftest import submit

steps = []


def next_step():
    steps.pop(0)()


def chore(*to_do):
    """A job that calls one of these each time that it is tried."""
    steps[:] = to_do
    lifecycle.do_later(next_step)
    return Chore.objects.latest("pk")


def refuse():
    raise FaultError("unreachable", "Nobody answers.")


def die(queue=CHECKS):
    turns.claim_next(queue).row.update(worker="dead")
    lifecycle.recover()


def job_of(claim):
    return lifecycle.job_of(claim.turn).get()


@pytest.fixture
def member(writer):
    return configuration.create(writer.user, name="Mail", source="ja", engines={"en": "builtin"})


def test_people_are_served_in_turn_and_each_gets_two_turns_at_once(writer, colleague):
    for client, texts in ((writer, "雨雪風"), (colleague, "山")):
        for text in texts:
            submit(client, f"{text}だ。")
    assert {job_of(turns.claim_next(CHECKS)).text for _ in range(2)} == {"雨だ。", "山だ。"}
    assert job_of(turns.claim_next(CHECKS)).text == "雪だ。"
    assert turns.claim_next(CHECKS) is None
    lifecycle.stop(Check.objects.filter(text="雨だ。"))
    assert job_of(turns.claim_next(CHECKS)).text == "風だ。"


def test_every_kind_of_job_names_a_function_and_a_queue():
    for kind in (model for model in apps.get_models() if issubclass(model, Job)):
        assert callable(import_string(kind.WORK)) and kind.QUEUE in (CHECKS, BULK)


def test_a_turn_is_claimed_once(writer):
    submit(writer, "雨だ。")
    assert turns.claim(Turn.objects.all()) and not turns.claim(Turn.objects.all())


def test_a_turn_from_before_a_stop_is_void_even_if_the_job_has_been_resumed(writer, work):
    submit(writer, "雨だ。")
    stale = turns.claim_next(CHECKS)
    lifecycle.stop(Check.objects.all())
    lifecycle.resume(check := Check.objects.get())
    turns.take(stale)
    assert check.row.values_list("state", "version").get() == ("queued", 0)
    assert work() == 1 and Check.objects.get().state == "done" and not Turn.objects.exists()


def test_a_job_whose_worker_died_is_tried_once_more_and_then_fails_until_it_is_retried(writer, work):
    url = submit(writer, "雨だ。").json()["url"]
    die()
    assert writer.get(url).json()["problem"] is None
    die()
    assert writer.get(url).json()["problem"]["code"] == "interrupted" and work() == 0
    writer.post(url + "retry/")
    work()
    assert writer.get(url).json()["state"] == "done"


def test_two_jobs_that_died_together_are_not_tried_together_again(writer, colleague):
    for client in (writer, colleague):
        submit(client, "雨だ。")
        turns.claim_next(CHECKS)
    Turn.objects.update(worker="dead")
    lifecycle.recover()
    assert turns.claim_next(CHECKS) and not turns.claim_next(CHECKS)


def test_a_worker_that_is_shut_down_blames_no_job(writer):
    submit(writer, "雨だ。")
    turns.claim_next(CHECKS)
    presence.leave()
    assert not turns.claim_next(CHECKS).turn.was_interrupted


def test_an_active_job_with_no_turn_gets_one(writer, work):
    submit(writer, "雨だ。")
    Turn.objects.all().delete()
    for _ in range(2):
        lifecycle.requeue()
    assert work() == 1 and Check.objects.get().state == "done"


def test_a_fault_is_retried_after_each_pause_and_then_reported(work):
    job = chore(refuse, refuse, refuse, refuse, lambda: None)
    for pause in Chore.RETRY_AFTER:
        assert work() == 1 and job.row.get().is_active
        assert Turn.objects.get().due_at > timezone.now() + timedelta(seconds=pause / 2)
        Turn.objects.update(due_at=timezone.now())
    assert work() == 1 and lifecycle.problem_of(job.row.get()).detail == "Nobody answers."
    lifecycle.resume(job)
    assert work() == 1 and not job.row.exists()


def test_the_turn_of_a_deleted_job_is_dropped(work):
    chore(pytest.fail).delete()
    assert work() == 1 and not Turn.objects.exists()


@pytest.mark.parametrize("end", [lifecycle.stop, lambda rows: rows.delete()])
def test_long_work_ends_at_the_next_slice_once_it_is_unwanted(work, monkeypatch, end):
    monkeypatch.setattr(pacing, "CONFIRM_SECONDS", 0)
    done = []

    def long_work():
        with pytest.raises(ReleasedError):
            for some in pacing.slices(["猫" * 600] * 5, len):
                done.extend(some)
                end(Chore.objects.all())

    chore(long_work)
    work()
    assert len(done) == 1


def test_slices_hold_every_item_once_and_a_small_call_is_not_cut(work):
    lengths, found = random.Random(0).choices(range(3000), k=200), []
    chore(lambda: found.extend(list(pacing.slices(items, int)) for items in (lengths, [5, 0, 80])))
    work()
    assert sorted(item for some in found[0] for item in some) == sorted(lengths)
    assert len(found[0]) > 1 == len(found[1])


def test_a_document_is_dealt_by_size_and_survives_a_death_in_each_portion(member, work, monkeypatch):
    monkeypatch.setattr(portions, "CHARACTERS_A_PORTION", 10)
    document = uploads.paste(member, "雨だ。\n雪だ。\n風だ。\n昨日は友達と長い映画を見た。\n山だ。")
    uploads.accept(member, document)
    cursors = []
    while document.is_active:
        die(BULK)
        work(1)
        document.refresh_from_db()
        cursors.append(document.cursor)
    assert (cursors, document.state) == ([0, 3, 4, 5], "done")


def test_a_stored_file_comes_back_whole_and_goes_with_its_job(member):
    data = random.Random(0).randbytes(files.PART_BYTES + 1)
    document = uploads.paste(member, "雨だ。")
    files.erase(document)
    with files.storing(io.BytesIO(data)) as document.file:
        document.save()
    with files.opened(document) as file:
        assert file.read() == data and StoredPart.objects.count() == 2
    member.project.scope.delete()
    assert not StoredPart.objects.exists()
