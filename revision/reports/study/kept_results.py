"""A study's results, kept in the process's memory until something that they are made of changes."""

from django.core.cache import cache
from django.db.models import Count, Max
from django.utils.translation import get_language

from revision.reports.study.figures import Results
from revision.studies.models import Grade, Study

KEPT_SECONDS = 24 * 3600


def results_of(study: Study) -> Results:
    key, state = f"results:{study.pk}:{get_language()}", _state(study)  # read first, so a grade given meanwhile shows
    kept_state, found = cache.get(key, (None, None))
    if kept_state != state:
        from revision.reports.study.results import results  # SciPy is slow to import

        cache.set(key, (state, found := results(study)), KEPT_SECONDS)
    return found


def _state(study: Study) -> list[object]:
    """Sum up all that the results depend on. Grades and answers are final, so they can only come or go."""
    grades = Grade.objects.filter(rater__study=study)
    return [
        (study.created_at, study.launched_at, study.name, study.stage, study.withdrawals, len(study.amendments)),
        (study.is_scripted, study.scale, study.conditions),  # a draft's can change
        grades.aggregate(count=Count("finished_at"), latest=Max("finished_at")),
        study.outputs.aggregate(count=Count("pk"), dealt=Count("card")),
        list(study.participants.values_list("pk", "state")),
        list(study.raters.values_list("pk", "state", "exclusion_reason")),
    ]
