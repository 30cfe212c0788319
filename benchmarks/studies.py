"""The pages of a study, small and at its largest, with scripts as participants and raters.

    python -m benchmarks.studies --home ~/.orikaeshi

Times are processor time, in one process. The sign-in page's shows what any page costs on this machine.
"""

import argparse
import io
import re
import statistics
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from benchmarks import scratch_site
from benchmarks.scratch_site import browser
from benchmarks.timings import Table, duration, timed

if TYPE_CHECKING:
    from revision.accounts.models import User
    from revision.studies.models import Study

REPEATS, SYSTEMS = 15, 4


def seconds(action: Callable[[], Any], repeats: int = REPEATS) -> float:
    return statistics.median(timed(action)[1] for _ in range(repeats))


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
    found = {"Read a table of outputs": seconds(lambda: materials.set_from_file(study, table, "outputs.tsv"), 1)}
    found["Launch its grading, in a worker"] = seconds(lambda: prepare(study), 1)
    link = links.personal_path(enrolment.invite(study, "rater")[0])
    found["Grade, and load the next"] = seconds(stepper(link, "held", action="grade", value=4))
    client = browser(owner)
    return found | {"The experimenter's page": seconds(lambda: client.get(f"/studies/{study.pk}/"))}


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
        "Consent, which assigns the sentences": seconds(lambda: browser().post(paths.pop(), {"action": "consent"})),
        "Answer, and load the next": seconds(step),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, required=True, help="a data folder with the models installed")
    scratch_site.set_up(parser.parse_args().home)
    from revision.accounts.models import User

    owner = User.objects.create_user("benchmark")
    with Table("Step") as table:
        for sentences, rows in ((20, 25), (1000, 2500)):
            table.column = f"{sentences:,} sentences, or {rows * SYSTEMS:,} outputs"
            found = {"The sign-in page": seconds(lambda: browser().get("/accounts/login/"))}
            for name, taken in (found | revising(owner, sentences) | grading(owner, rows)).items():
                table.put(name, duration(taken))


if __name__ == "__main__":
    main()
