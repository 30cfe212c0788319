"""The pages of a study, small and at its largest, with scripts as participants and raters.

    python -m benchmarks.studies --home ~/.orikaeshi

Times are the CPU's, in one process. Each is also given as a multiple of the sign-in page's, from the same run.
"""

import argparse
import io
import re
import statistics
import time
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from benchmarks import scratch_site

if TYPE_CHECKING:
    from revision.accounts.models import User
    from revision.studies.models import Study

REPEATS, SYSTEMS = 15, 4


def milliseconds(action: Callable[[], Any], repeats: int = REPEATS) -> float:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        action()
        times.append(1000 * (time.process_time() - start))
    return statistics.median(times)


def browser() -> Any:
    from django.test import Client

    return Client(headers={"host": "localhost"})


def prepare(study: "Study") -> None:
    from revision.jobs import turns
    from revision.studies import stages

    stages.launch(study)
    while study.is_active:
        turns.take_here(study)


def stepper(link: str, field: str, **fields: Any) -> Callable[[], None]:
    """Submits the page that is open, and loads the next."""
    client = browser()
    pages = [client.post(link, {"action": "consent"}, follow=True).text]
    if field == "position":
        pages.append(client.post(link, {"action": "begin"}, follow=True).text)

    def step() -> None:
        [value] = re.findall(rf'name="{field}" value="(\d+)"', pages[-1])
        pages.append(client.post(link, {field: value, **fields}, follow=True).text)

    return step


def grading(owner: "User", rows: int) -> dict[str, float]:
    from revision.studies import enrolment, links
    from revision.studies.design import drafts, materials

    study = drafts.create(owner, name="Benchmark", preset="systems", is_scripted=True, check_every=0)
    lines = [["source", *(f"system {n}" for n in range(SYSTEMS))]]
    lines += [[f"Sentence {row}", *(f"Phrase {row}, version {n}" for n in range(SYSTEMS))] for row in range(rows)]
    table = io.BytesIO("\n".join(map("\t".join, lines)).encode())
    found = {"read the table": milliseconds(lambda: materials.set_from_file(study, table, "outputs.tsv"), 1)}
    found["launch and deal (worker)"] = milliseconds(lambda: prepare(study), 1)
    link = links.personal_path(enrolment.invite(study, "rater")[0])
    found["grade, and load the next"] = milliseconds(stepper(link, "held", action="grade", value=4))
    (client := browser()).force_login(owner)
    return found | {"the experimenter's page": milliseconds(lambda: client.get(f"/studies/{study.pk}/"))}


def revising(owner: "User", sentences: int) -> dict[str, float]:
    from revision.studies import enrolment, links, stages
    from revision.studies.design import drafts, materials
    from revision.studies.models import Study

    study = drafts.create(owner, name="Benchmark", conditions=["unaided"], is_scripted=True, slots=REPEATS + 1)
    materials.set_typed(study, [f"第{n}会議室を予約しました。" for n in range(sentences)])
    stages.launch(study)
    study.row.update(stage=Study.Stage.REVISING)  # an unaided page needs nothing of the engine
    paths = [links.personal_path(guest) for guest in enrolment.invite(study, "participant", REPEATS + 1)]
    step = stepper(paths.pop(), "position", action="answer", text="会議室を取りました。")
    return {
        "consent, which assigns all": milliseconds(lambda: browser().post(paths.pop(), {"action": "consent"})),
        "answer, and load the next": milliseconds(step),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, required=True, help="a data folder with the models installed")
    scratch_site.set_up(parser.parse_args().home)
    from revision.accounts.models import User

    owner = User.objects.create_user("benchmark")
    peer = milliseconds(lambda: browser().get("/accounts/login/"))
    print(f"the sign-in page: {peer:.1f} ms")
    for title, run, sizes in (("sentences", revising, (20, 1000)), (f"rows of {SYSTEMS} systems", grading, (25, 2500))):
        for size in sizes:
            for name, taken in run(owner, size).items():
                print(f"{size:,} {title}, {name}: {taken:,.0f} ms ({taken / peer:,.0f}x)")


if __name__ == "__main__":
    main()
